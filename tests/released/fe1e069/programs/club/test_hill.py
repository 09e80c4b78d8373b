import hill

from game.components import Position, Score
from server.testing import Sandbox


def test_the_hill_gives_a_point_a_second():
    with Sandbox(mods=[hill], mode="hill") as game:
        ann = game.join("Ann")
        game.world.add(ann.entity, Position(350, 350))
        game.run(seconds=1)
        assert ann.get(Score).points == 1
