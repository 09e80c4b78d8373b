"""What a racing phone is sent: near cars in every snapshot, far ones in turn, and only the values
of the HUD that have changed."""

import pytest
from support.games import place

from game.components import Heading, Player, Position
from game.systems.client.interpolation import Trajectory
from netcode.protocol import notices
from server.gateways.native.feed import _change
from server.testing.harness import Harness

PARKED = """
def setup(mod):
    for name in "Driving", "Barriers":
        mod.remove_system(name, mode="race")
"""


@pytest.mark.parametrize(("apart", "lines"), [(60, 24), (250, 12), (900, 6)])
def test_a_turning_cars_lines_come_less_often_the_further_it_is(tmp_path, apart, lines):
    (mod := tmp_path / "parked.py").write_text(PARKED)
    with Harness([mod], mode="race") as game:
        ann, bo = game.join("Ann"), game.join("Bo")
        for each, x in (ann, 1000), (bo, 1000 + apart):
            place(each, x, 1000)
        game.run(0.5)
        (seen,) = set(ann.world.entities(ann.world.rows(Player, Position))) - {ann.world.own}
        came_at = set()
        for _ in range(96):
            game.world.get(bo.entity, Heading).angle += 0.01
            game.run(ticks=1)
            came_at.add(ann.world.get(seen, Trajectory).tick)
        assert len(came_at) - 1 in (lines - 1, lines)
        game.world.get(bo.entity, Heading).angle = 2
        game.run(0.2)
        assert ann.world.get(seen, Heading).angle == pytest.approx(2, abs=1e-4), (
            "the last is not lost"
        )


def test_only_the_values_that_have_changed_are_sent_unless_more_has():
    old = notices.Hud({"lap": "1/2", "speed": 80}, music="race")
    assert _change(old, notices.Hud({"lap": "1/2", "speed": 81}, music="race")).values == {
        "speed": 81
    }
    for new in notices.Hud({"lap": "1/2"}, music="race"), notices.Hud({"lap": "1/2", "speed": 81}):
        assert _change(old, new) is new
