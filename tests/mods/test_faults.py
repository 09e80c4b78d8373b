"""Whatever a mod does wrong in a running room, the room plays on and the log says who did it."""

import math
from types import SimpleNamespace

import pytest

from game.components import Bot, Bullet, Look, Player, Position
from game.engine.ecs import schedule
from server.testing import Sandbox

CALM = {"eraser": {"bullets": 0, "protection_seconds": 0}}
SYSTEM = """
class Faulty(esper.Processor):
    def process(self, dt):
        for player in world().entities(world().rows(Player)):
            {}
def setup(mod):
    mod.{}
"""


@pytest.fixture
def faulty(write):
    """A mod whose system runs one line for each player."""
    return lambda line, call="add_system(Faulty)": write("oops.py", SYSTEM.format(line, call))


def assert_plays(game, client):
    """The player can move, sees it, and can be killed."""
    game.world.add(client.entity, Position(1000, 1000))
    client.steer(0, 1)
    game.run(seconds=0.4)
    assert client.get(Position).y > 1100
    assert client.world.get(client.world.own, Position).y > 1100
    game.world.spawn(Position(1000, client.get(Position).y), Look(), Bullet())
    game.run(ticks=1)
    assert not client.alive


@pytest.mark.parametrize("line", ["1 / 0", "raise SystemExit"])
def test_a_raising_system_is_switched_off_and_logged_once(faulty, caplog, line):
    mod = faulty(f"world().get(player, Look).label += '!'; {line}")
    with Sandbox([mod], settings=CALM, strict=False) as game:
        ann = game.join("Ann")
        assert_plays(game, ann)
        assert ann.get(Look).label == "Ann!"
    assert caplog.messages == ["oops: system Faulty raised an error and is switched off"]
    assert f'"{mod}", line 5, in process' in caplog.text


def test_a_raising_handler_is_switched_off_and_the_next_still_runs(write, caplog):
    text = """
        def bad(spawn):
            world().get(spawn.entity, Look).label += "!"
            raise ValueError("no")
        def good(spawn):
            world().get(spawn.entity, Look).label += "+"
        def setup(mod):
            mod.on(Spawn, bad)
            mod.on(Spawn, good)
    """
    with Sandbox([write("oops.py", text)], settings=CALM, strict=False) as game:
        ann, bob = game.join("Ann"), game.join("Bob")
        assert (ann.get(Look).label, bob.get(Look).label) == ("Ann!+", "Bob+")
        assert_plays(game, ann)
    assert caplog.messages == ["oops: Spawn handler bad raised an error and is switched off"]
    assert "ValueError: no" in caplog.text


def test_a_raising_client_system_leaves_the_client_playing(faulty, caplog):
    mod = faulty("1 / 0", "add_system(Faulty, side='client')")
    with Sandbox(settings=CALM, strict=False) as game:
        assert_plays(game, game.join(mods=[mod]))
    assert caplog.messages == ["oops: system Faulty raised an error and is switched off"]


def test_a_strict_sandbox_raises_the_mods_own_error(faulty):
    with Sandbox([faulty("1 / 0")], settings=CALM) as game, pytest.raises(ZeroDivisionError):
        game.join()


def test_a_raising_replacement_gives_way_to_the_system_it_replaced(faulty):
    mod = faulty("1 / 0", "replace_system(Steering, Faulty)")
    with Sandbox([mod], settings=CALM, strict=False) as game:
        assert_plays(game, game.join())


@pytest.mark.parametrize("value", ["nan", "inf", "1e300"])
def test_a_nonsense_position_is_undone_and_logged_once(faulty, caplog, value):
    mod = faulty(f"world().get(player, Position).x = float('{value}')")
    with Sandbox([mod], settings=CALM) as game:
        ann = game.join()
        game.world.add(ann.entity, Position(1000, 1000))
        ann.steer(0, 1)
        game.run(seconds=0.4)
        assert 0 <= ann.get(Position).x <= 3600
        assert ann.world.get(ann.world.own, Position).y > 1100
    assert caplog.messages == [
        "oops: system Faulty wrote NaN or a huge number into Position.x; it was undone"
    ]


def test_nan_in_a_bots_stick_leaves_the_built_in_systems_on(faulty, caplog):
    line = "if world().has(player, Bot): world().get(player, Input).x = float('nan')"
    mod = faulty(line, "add_system(Faulty, phase='input')")
    settings = {"eraser": {"bullets": 50, "protection_seconds": 0}}
    with Sandbox([mod], settings=settings, bots=30, strict=False) as game:
        game.run(seconds=0.2)
        bots = game.world.entities(game.world.rows(Bot))
        assert all(math.isfinite(game.world.get(bot, Position).x) for bot in bots)
    assert "switched off" not in caplog.text


def test_nan_from_a_handler_leaves_the_built_in_systems_on(write, caplog):
    text = """
        def setup(mod):
            mod.on(Spawn, lambda spawn: world().add(spawn.entity, Position(float("nan"), 5)))
    """
    settings = {"eraser": {"protection_seconds": 0}}
    with Sandbox([write("oops.py", text)], settings=settings, bots=30, strict=False) as game:
        assert math.isfinite(game.join().get(Position).x)
    assert "switched off" not in caplog.text


@pytest.mark.parametrize(
    "line",
    [
        "world().despawn(player)",
        "esper.delete_entity(player)",
        "world().remove(player, Player)",
        "esper.clear_database()",
    ],
)
def test_a_deleted_player_gets_a_new_life(faulty, caplog, line):
    with Sandbox([faulty(f"if world().tick == 100: {line}")], settings=CALM) as game:
        ann = game.join("Ann")
        life, id_ = ann.entity, ann.get(Player).id
        game.run_until(lambda: ann.entity != life, seconds=1)
        assert (ann.get(Player).id, ann.get(Look).label) == (id_, "Ann")
        assert_plays(game, ann)
    assert caplog.messages == ["A mod deleted a player, who was given a new life"]


def test_a_score_of_nan_does_not_win(write):
    text = """
        def score(player):
            return float("nan") if world().get(player, Look).label == "Ann" else 5
        def setup(mod):
            mod.add_mode("odd", score=score)
    """
    with Sandbox([write("odd.py", text)], mode="odd", strict=False) as game:
        _, bob = game.join("Ann"), game.join("Bob")
        game.run(seconds=0.5)
        assert [row.name for row in bob.ranking] == ["Bob", "Ann"]


@pytest.mark.parametrize(
    ("slow", "messages"),
    [
        ("True", ["oops: system Faulty keeps taking longer than a whole tick (8.3 ms)"]),
        ("world().tick % 10 == 0", []),
    ],
)
def test_only_a_system_that_keeps_overrunning_is_named(faulty, caplog, monkeypatch, slow, messages):
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    monkeypatch.setattr(schedule, "time", clock)
    mod = faulty(f"from game.engine.ecs.schedule import time; time.now += 0.02 * ({slow})")
    with Sandbox([mod], settings=CALM, bots=1) as game:
        game.run(seconds=3)
        before = clock.now
        game.run(ticks=10)
        assert clock.now > before  # it is named, not switched off
    assert caplog.messages == messages
