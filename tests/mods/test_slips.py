"""A beginner's slip gets a message with the file, the line and the fix."""

import io
import signal
import time
import urllib.error
import urllib.request

import pytest
from PIL import Image
from support.native import NativePlayer
from support.programs import PATIENCE, ROOT, run_in, run_tests_in, wait_for

from game.components import Look, Position
from game.engine.ecs.store import MOST_SPAWNED
from game.engine.mods.problems import ModProblems
from game.engine.mods.watchdog import WARN_SECONDS
from server.testing import Sandbox
from server.testing.harness import Harness

CALM = {"eraser": {"bullets": 0}}
ON_SPAWN = "def f(e): {}\ndef setup(mod): mod.on(Spawn, f)"
SLIPS = {
    ON_SPAWN.format("world().get(e.entity, Look).color = 1"): 'Did you mean "colour"?',
    ON_SPAWN.format("world().get(e.entity, Age).born += 0.5"): "Age.born is an int",
    "def f(age: Age, dt): age.seconds += dt\ndef setup(mod): mod.add_rule(f)": "cut off",
    ON_SPAWN.format("Look(colour='blu')"): 'Did you mean "blue"?',
    ON_SPAWN.format("Look(colour=(300, 0, 0))"): "each 0 to 255",
    ON_SPAWN.format("world().has(world().rows(Look)[0], Look)"): "world().entities(rows)",
    ON_SPAWN.format("world().play_sound('a.wav')"): 'mod.add_files("a.wav")',
    ON_SPAWN.format("world().after(1, print())"): "not after(2, boom())",
    ON_SPAWN.format("Look(color=1)"): 'Did you mean "colour"?',
    ON_SPAWN.format("Look().color"): 'Did you mean "colour"?',
    ON_SPAWN.format("Look(colour=(1.0, 0.5, 0))"): "each 0 to 255",
    ON_SPAWN.format("world().team_scores['a'] = 1"): "there is no team 'a'",
    ON_SPAWN.format("world().every(1, lambda e: 0)"): "has no parameters",
    "Shape.HEART": "Shape has: BALL, ",
    "def setup(mod): on_touch(mod, Look, Look, lambda a: 0)": "takes two entities",
    "def setup(mod): make_bot(wander)": "wander()",
    "def setup(mod): mod.add_mode('a', bot=wander())": "such as make_bot(",
    "class Life(Component): hp = 3\ndef setup(mod): pass": "Write hp: int = 3",
    "def setup(mod): mod.add_mode('a', controls=Controls(buttons=('Fire')))": '("Fire",)',
    "class Wind(esper.Processor): pass\ndef setup(mod): pass": "mod.add_system(Wind)",
    "def fall(bar: Bar): pass\ndef setup(mod): pass": "mod.add_rule(fall)",
    "def setup(mod): mod.add_files('nope.png')": "nope.png is left out: it is not beside",
}
STUCK = """
import time
class Spinning(esper.Processor):
    def process(self, dt):
        while len(world().rows(Player)): {}
def setup(mod): mod.add_system(Spinning)
"""
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def problems_of(mod):
    with ModProblems() as problems, Sandbox([mod], settings=CALM, strict=False) as game:
        game.join()
        game.join("Bo")
        return problems.take()


def png(side, colour="red"):
    Image.new("RGB", (side, side), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize(("text", "fix"), SLIPS.items(), ids=range(len(SLIPS)))
def test_it_is_told_once(write, text, fix):
    [problem] = problems_of(write("slip.py", text))
    assert "/slip.py, line 2: " in problem
    # From 3.13, Python gives some of these hints itself, in its own quotes.
    assert fix in problem or fix.replace('"', "'") in problem


def test_the_examples_have_no_slip():
    assert problems_of(ROOT / "examples" / "mods") == []


@pytest.mark.parametrize("colour", ["red", " Red ", "#F00", (255, 0, 0), [255, 0, 0, 128]])
def test_a_colour_can_be_a_name_or_a_tuple(write, colour):
    body = f"Backdrop(colour={colour!r}, decor=[Decor(0, 0, 0, 1, {colour!r})])"
    with Sandbox([write("a.py", ON_SPAWN.format(f"world().backdrop = {body}"))]) as game:
        game.join()
        backdrop = game.world.backdrop
        assert Look(colour=colour).colour == backdrop.colour == backdrop.decor[0].colour == 0xFF0000


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.png", png(8)[:40], "is no PNG, JPEG, WebP or GIF"),
        ("a.wav", b"ID3", "is no WAV, MP3 or Ogg"),
        ("a.txt", b"", "must end in one of .png"),
    ],
    ids=range(3),
)
def test_a_bad_file_is_left_out(write, tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    [problem] = problems_of(write("art.py", f"def setup(mod): mod.add_files({name!r})"))
    assert cause in problem


def test_only_declared_files_are_served_and_a_saved_one_is_new(write, tmp_path, start_server):
    for name in "a.png", "private.png":
        (tmp_path / name).write_bytes(png(len(name)))
    mod = write("art.py", "def setup(mod): mod.add_files('a.png')")
    server = start_server(f"--mods={mod}", "--watch-mods")
    with NativePlayer(server) as ann:
        [old] = ann.hear("games")["files"].values()
        with DIRECT.open(f"{server.url}/files/{old}") as answer:
            assert Image.open(answer).width == 5 and "immutable" in answer.headers["Cache-Control"]
        (tmp_path / "a.png").write_bytes(png(5, "blue"))
        assert ann.hear("games")["files"]["a.png"] != old
    for path in old, "private.png", "..%2Fart.py":
        with pytest.raises(urllib.error.HTTPError, match="404"):
            DIRECT.open(f"{server.url}/files/{path}")


def test_a_flood_of_entities_stops_the_mod_and_leaves_room_for_players(write, caplog):
    text = """
        def flood(_):
            for _ in range(100_000): world().spawn(Position())
        def setup(mod): mod.on(RoundStart, flood)
    """
    with Harness([write("flood.py", text)], strict=False) as game:
        game.join().restart()
        assert len(game.world.rows(Position)) == MOST_SPAWNED  # less the storm, and with a player
        assert len(game.world.faults) == 1 and "at most 63,000 entities" in caplog.text


@pytest.mark.parametrize("body", ["pass", "time.sleep(999)"])
def test_a_system_that_never_returns_is_named_and_switched_off(write, start_server, body):
    server = start_server(f"--mods={write('spin.py', STUCK.format(body))}")
    with NativePlayer(server, "Ann") as ann:
        ann.say("join-room", code="ARENA")
        ann.say("set-admin", password=server.password)
        assert "spin.py, line 5: Spinning.process is holding" in ann.hear("mod-problem")["text"]
        assert "system Spinning" in ann.hear("mod-problem")["text"]
        assert ann.hear("board")["players"] == 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_it_can_be_stopped_even_if_the_mod_swallows_every_error(write, start_server, number):
    body = "\n            try: time.sleep(999)\n            except BaseException: pass"
    server = start_server(f"--mods={write('spin.py', STUCK.format(body))}")
    with NativePlayer(server, "Ann") as ann:
        ann.say("join-room", code="ARENA")
        wait_for(lambda: "holding the game up" in server.log)
        server.process.send_signal(number)
        assert server.process.wait(PATIENCE) == 1


def test_a_mod_that_is_stuck_in_c_is_named_when_ctrl_c_ends_it(write, start_server):
    body = "print('stuck', flush=True), __import__('re').match('(a+)+b', 'a' * 99)"
    server = start_server(f"--mods={write('spin.py', STUCK.format(body))}")
    with NativePlayer(server, "Ann") as ann:
        ann.say("join-room", code="ARENA")
        wait_for(lambda: "stuck" in server.log.splitlines())
        time.sleep(WARN_SECONDS + 0.5)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
    assert 'spin.py", line 5' in server.log and "never returned" in server.log


def test_a_mod_named_random_breaks_nothing_and_is_told_so(write, tmp_path):
    write("random.py", "import random\ndef setup(mod): random.choice('ab')")
    for package, flag in ("server", "--mode=none"), ("game", "--solo=none"):
        errors = run_in(tmp_path, package, "--mods=random.py", flag).stderr
        assert "random.py, line 1: Python has a library" in errors and "Loaded the mod" in errors


@pytest.mark.slow
def test_a_new_mod_passes_its_own_test_and_overwrites_nothing(tmp_path):
    assert (
        "--solo my_coins --mods my_coins.py"
        in run_in(tmp_path, "game", "--new-mod", "My Coins.py").stdout
    )
    assert run_tests_in(tmp_path) == 1
    assert problems_of(tmp_path / "my_coins.py") == []
    for name, cause in (
        ("my_coins", "there already"),
        ("random", "my_random"),
        ("../a", "cannot be"),
    ):
        result = run_in(tmp_path, "game", "--new-mod", name)
        assert result.returncode == 1 and cause in result.stderr
