"""Monsters, bots with names, and what a mod remembers."""

import pytest
from support.native import NativePlayer

from game.components import Bot, Look, Position, Speed
from game.engine.mods.problems import ModProblems
from server.testing import Sandbox
from server.testing.harness import Harness

FIELD = """
class Wolf(Component): pass
class Hare(Component): pass
def start(_):
    world().spawn(Wolf(), Position(100, 500), Look(label="wolf"), Speed(200))
    world().spawn(Hare(), Position(550, 500), Look(label="hare"))
def spawn(life):
    world().add(life.entity, Position(500, 500), Velocity(), Speed(100))
def broken(bot):
    return Vector(0, 1) if world().time < 1 else 1 / 0
def setup(mod):
    mod.add_mode("field")
    mod.on(RoundStart, start)
    mod.on(Spawn, spawn)
    add_physics(mod)
"""
COUNTER = """
def count(_):
    world().after(0.1, lambda: world().remember("visits", world().recall("visits", 0) + {}))
    world().after(0.2, lambda: world().set_hud("{}", world().recall("visits")))
def setup(mod): mod.on(Join, count)
"""


def place_of(game, label):
    [entity] = [e for e in game.world.entities(game.world.rows(Look)) if label_of(game, e) == label]
    return game.world.get(entity, Position)


def label_of(game, entity):
    return game.world.get(entity, Look).label


def test_any_entity_chases_and_flees_at_its_own_speed(write):
    urges = "    add_urges(mod, Wolf, chase(Player))\n    add_urges(mod, Hare, flee(Player))"
    with Sandbox([write("field.py", FIELD + urges)], mode="field") as game:
        game.join()
        game.run(1)
        assert place_of(game, "wolf").x == pytest.approx(310, abs=25)
        assert place_of(game, "hare").x > 630 and len(game.world.rows(Speed)) == 3


def test_a_named_bot_has_its_own_function_and_fails_alone(write):
    bots = "    add_bot(mod, 'Oops', broken)\n    add_bot(mod, 'Rex', lambda bot: Vector(9, 0))"
    mod = write("field.py", FIELD + bots)
    with ModProblems() as problems, Sandbox([mod], mode="field", bots=3, strict=False) as game:
        game.run(3)
        names = [label_of(game, each) for each in game.world.entities(game.world.rows(Bot))]
        assert names == ["[bot] Oops", "[bot] Rex", "[bot] Bolt"]
        assert tuple(place_of(game, "[bot] Rex")) == pytest.approx((800, 500), abs=2)
        assert tuple(place_of(game, "[bot] Oops")) == pytest.approx((500, 600), abs=2)
    [note] = problems.take()
    assert "line 10: ZeroDivisionError" in note and "Oops" in note


def test_each_mod_has_a_memory_of_its_own_that_outlasts_the_server(write, start_server):
    mods = [write(f"{name}.py", COUNTER.format(n, name)) for n, name in ((1, "one"), (10, "ten"))]
    for visit in 1, 2:
        server = start_server(*(f"--mods={mod}" for mod in mods))
        with NativePlayer(server) as ann:
            ann.say("join-room", code="arena", nickname="Ann")
            while len(values := ann.hear("hud")["values"]) < 2:
                pass
        assert values == {"one": visit, "ten": 10 * visit}
        server.process.terminate()
        server.process.wait()


@pytest.mark.parametrize(
    ("value", "error"), [("x" * 64_000, "64 KB together"), (Position(), "cannot be remembered")]
)
def test_what_cannot_be_remembered_loses_nothing(value, error):
    with Harness() as game:
        game.world.remember("best", {"Ann": [1, 2.5]})
        with pytest.raises((ValueError, TypeError), match=error):
            game.world.remember("best", value)
        game.crash()
        assert game.world.recall("best") == {"Ann": [1, 2.5]}
        game.world.remember("best", None)
        game.crash()
        assert game.world.recall("best", "nothing") == "nothing"
