# test_brake.py
import brake

from game.components import Velocity
from server.testing import Sandbox


def test_braking_is_predicted():
    with Sandbox(mods=[brake], settings={"eraser": {"bullets": 0}}) as game:
        ann = game.join("Ann", mods=[brake], lag=150)
        ann.steer(1, 0, buttons=1)
        game.run(seconds=0.5)
        assert ann.get(Velocity).x == 90
        assert ann.mispredictions == 0
