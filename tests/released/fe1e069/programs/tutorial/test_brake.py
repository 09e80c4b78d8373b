# test_brake.py
import brake

from game.components import Velocity
from server.testing import Sandbox


def test_braking_is_predicted():
    with Sandbox(mods=[brake], settings={"eraser": {"bullets": 0}}) as game:
        ann = game.join("Ann", lag=150)
        ann.steer(1, 0, buttons=1)
        game.run(seconds=0.05)
        assert ann.get(Velocity).x == 0  # the server has not heard yet
        assert ann.world.get(ann.world.own, Velocity).x == 90  # but her screen shows it
        game.run(seconds=0.5)
        assert ann.get(Velocity).x == 90
        assert ann.mispredictions == 0
