# test_berries.py
import berries

from game.components import Look, Position, Shape
from server.testing import Sandbox


def test_a_berry_shrinks_whoever_eats_it():
    settings = {"eraser": {"bullets": 0, "growth": 0}, "berries": {"count": 0}}
    with Sandbox(mods=[berries], settings=settings) as game:
        ann = game.join("Ann", lag=100)  # a client with no mods
        game.world.add(ann.entity, Position(500, 500))
        game.world.spawn(berries.Berry(), Position(600, 500), Look(Shape.SQUARE))
        ann.steer(1, 0)
        game.run(seconds=1)
        assert ann.get(Look).size == 8
        assert ann.hud == {"berries.eaten": 1}
