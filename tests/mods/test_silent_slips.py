"""A slip that raises no error, or a puzzling one, gets a note with the pupil's line and the fix."""

import pytest
from support.native import NativePlayer

from game.engine.mods.problems import ModProblems
from server.testing import Sandbox

# Line 2 is for anything, 3 runs when the round starts, 4 when a life does, and 6 and 7 in setup.
GAME = """
    {top}
    def start(_): world().backdrop = Backdrop(2000, 2000, camera="whole"); {start}
    def life(e): world().add(e.entity, Position(300, 300), {parts}); {life}
    def setup(mod):
        mod.add_mode("g", {mode}); mod.on(RoundStart, start); mod.on(Spawn, life)
        {physics}; {setup}
"""
USUAL = dict.fromkeys(["start", "life", "mode", "setup"], "") | {
    "top": "pass",
    "parts": "Velocity(), Speed(), Body()",
    "physics": "add_physics(mod)",
}
WALL = "world().spawn(Wall(), Position(900, 900), Rectangle())"
LATER = "world().after(1.2, lambda: {})"
SLIPS = [
    ({"parts": "Speed(), Body()"}, 4, "Add Velocity()"),
    ({"parts": "Velocity(), Body()"}, 4, "Add Speed(300)"),
    ({"parts": "Velocity(), Speed()", "start": WALL}, 4, "Add Body()"),
    ({"physics": "pass"}, 4, "add_physics(mod)"),
    ({"start": "world().spawn(Text('Hi'))"}, 3, "Add Position("),
    ({"start": "world().spawn(Bullet(), Position(), Look())"}, 3, "mod.add_system(Collision"),
    ({"start": f"[{WALL} for _ in range(60)]"}, 3, "Only 48 walls"),
    ({"start": "world().spawn(Position(), Look(), Picture('witch'))"}, 3, '"witch.png"'),
    ({"start": "world().play_sound('roar')"}, 3, '"roar.wav"'),
    ({"start": "players()"}, 3, "Use Spawn for each, or PlayStart"),
    ({"start": "Text('word ' * 26)"}, 3, "first 96 bytes"),
    ({"start": "Look('red', 20)"}, 3, "such as Shape.BALL"),
    ({"start": "Position(Vector(1, 2))"}, 3, "Position(*place)"),
    ({"start": "world().random.randint(1, 6)"}, 3, "integers(1, 7)"),
    ({"start": "world().backdrop.width = 500"}, 3, "make a new one"),
    ({"start": "esper.create_entity(Wall)"}, 3, "write Wall()"),
    ({"start": "esper.set_handler('a', lambda: 0)"}, 3, "nothing keeps this handler alive"),
    ({"life": "world().get(e.entity, Status)"}, 4, "is_alive(entity)"),
    ({"life": "world().get(int(world().rows(Look)[0]) + 1, Look)"}, 4, "is a row"),
    ({"life": "world().add(e.entity, world().get(e.entity, Position))"}, 4, "copy.copy()"),
    ({"life": "world().get(world().spawn() + 1, Score)"}, 4, "has gone"),
    ({"life": LATER.format("world().get(e.entity, Velocity).set(Vector(900))")}, 4, "is lost"),
    ({"top": "def fall(v: Velocity, dt): v.y += dt", "setup": "mod.add_rule(fall)"}, 2, "is lost"),
    ({"top": "def build(start): world().spawn()"}, 2, "mod.on(RoundStart, build)"),
    ({"top": "def tick(dt): pass"}, 2, "mod.add_system(tick)"),
    ({"top": "class Shiny(Look): pass"}, 2, "does not count as a Look"),
    ({"top": "n = 0", "start": "global n; n += 1"}, 3, "Resource"),
    ({"top": "seen = []", "life": "seen.append(e)"}, 4, "Resource"),
    ({"top": "class S(Resource): n: int = 0", "start": "S.n += 1"}, 3, "resource(S).n"),
    ({"top": "class S(Resource): n = 0", "life": "world().get(e.entity, S)"}, 4, "resource(S)"),
    ({"top": "class Bag(Component): items = []"}, 2, "items: list = []"),
    ({"top": "class Lives(Component): lasting = True"}, 2, "(Component, lasting=True)"),
    ({"life": "Score.points -= 1"}, 4, "That is the class"),
    ({"life": "freeze(e, 2)"}, 4, "give its entity"),
    ({"life": "Vector().distance_to(e.entity)"}, 4, "get(entity, Position)"),
    ({"mode": "fill=4"}, 6, "bot=make_bot("),
    ({"mode": "teams={'A': 1, 'B': 2}"}, 6, "team_scores"),
    ({"setup": "mod.on(Tap, print)"}, 7, "taps=True"),
    ({"setup": "mod.on(Press, print)"}, 7, "buttons=("),
    ({"setup": "on_touch(mod, Wall, Player, lambda player, wall: 0)"}, 7, "Player, Wall"),
    (
        {"top": "def poll(): return Input().buttons", "start": "world().every(0.2, poll)"},
        2,
        "mod.on(Press",
    ),
    (
        {
            "top": "class Lives(Component): left: int = 3",
            "life": "world().add(e.entity, Lives()); respawn(e.entity, 9)",
        },
        4,
        "lasting=True",
    ),
]


def notes_of(mod, mode="g"):
    with ModProblems() as problems, Sandbox([mod], mode=mode, endless=False, strict=False) as game:
        ann = game.join()
        game.start()
        ann.steer(1, 0)
        game.run(2.5)
        return problems.take()


def test_the_game_without_a_slip_gets_no_note(write):
    assert notes_of(write("g.py", GAME.format(**USUAL))) == []


@pytest.mark.slow
@pytest.mark.parametrize(("slip", "line", "fix"), SLIPS, ids=[fix for *_, fix in SLIPS])
def test_a_slip_gets_one_note(write, slip, line, fix):
    [note] = notes_of(write("g.py", GAME.format(**USUAL | slip)))
    assert f"/g.py, line {line}: " in note and fix in note


def test_a_slow_rule_is_blamed_and_not_the_next_one(write):
    text = """
        def spin(bullet: Bullet, at: Position):
            for n in range(450): at.y += math.sin(n + at.x) * 0.001
        import math
        def setup(mod): mod.add_rule(spin, mode="football")
    """
    [note] = notes_of(write("slow.py", text), "football")
    assert "/slow.py, line 2: " in note


def test_a_rooms_owner_gets_the_notes_of_that_game_alone(write, start_server):
    mods = (
        write(f"{name}.py", f"def setup(mod): mod.add_mode('{name}', fill=2)")
        for name in ("first", "second")
    )
    server = start_server(*(f"--mods={mod}" for mod in mods))
    with NativePlayer(server, "Ann") as ann:
        ann.say("create-room", mode="second")
        assert "second.py, line 2: fill needs" in ann.hear("mod-problem")["text"]
