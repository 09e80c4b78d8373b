"""What a mode states, so that no client has to know it."""

import pytest
from support.games import place, places, shoot, where

from game.components import Bullet, Player
from server.testing.harness import Harness

MODE = """
class Ammo(Component, replicated="owner"):
    shots: int = 7
def begin(spawn):
    world().add(spawn.entity, Position(500, 500), Velocity(), Speed(), Age(seconds=3))
    world().add(spawn.entity, Ammo(), {extra})
def open_map(_):
    world().backdrop = Backdrop(5000, 5000, {backdrop})
    world().set_table("stops", [(1, 2), (3, 4.5)])
def setup(mod):
    mod.add_mode("own", score=lambda _: 0, {mode})
    mod.on(RoundStart, open_map, mode="own")
    mod.on(Spawn, begin, mode="own")
    mod.add_system(Steering, mode="own", phase="control", side="predicted")
    mod.add_system(Movement, mode="own", phase="movement", side="predicted")
"""


@pytest.fixture
def play(write):
    def play(mode="", backdrop="", extra=""):
        return Harness([write("own.py", MODE.format(**locals()))], mode="own")

    return play


@pytest.mark.parametrize(
    ("stated", "shown"),
    [("", {"hud.age": 3}), ("readouts={}", {}), ("readouts={'ammo': 'Ammo.shots'}", {"ammo": 7})],
)
def test_readouts_show_on_a_client_without_the_mod(play, stated, shown):
    with play(mode=stated) as game:
        assert game.join().session.shown.hud_values() == shown


def test_a_readout_of_an_unknown_field_is_refused(play):
    with pytest.raises(AssertionError, match=r"'Ammo.shot' is not a field"):
        play(mode="readouts={'ammo': 'Ammo.shot'}")


@pytest.mark.parametrize(
    ("backdrop", "sent"),
    [("", 0), ("camera='whole'", 1), ("sends='all'", 1), ("camera='chase', sends='nearby'", 0)],
)
def test_far_things_are_sent_as_stated(play, backdrop, sent):
    with play(backdrop=backdrop) as game:
        ann = game.join()
        shoot(game, 4000 + 4000j)
        game.run(0.3)
        assert len(ann.world.rows(Bullet)) == sent


@pytest.mark.parametrize(
    ("mode", "extra", "ahead"),
    [
        ("", "", False),
        ("", "Motor()", True),
        ("extrapolate=True", "", True),
        ("extrapolate=False", "Motor()", False),
    ],
)
def test_other_players_are_extrapolated_as_stated(play, mode, extra, ahead):
    with play(mode=mode, extra=extra) as game:
        ann, bo = game.join("Ann", lag=100), game.join("Bo")
        place(ann, 400, 500)
        bo.steer(1, 0)
        game.run(0.7)
        assert (places(ann.world, Player).real.max() > where(bo).real) == ahead


def test_a_table_reaches_the_clients(play):
    with play() as game:
        assert game.join().world.table("stops") == ((1, 2), (3, 4.5))
