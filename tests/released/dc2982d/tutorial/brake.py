# brake.py
import esper

from game.components import Input, Velocity


class Brake(esper.Processor):
    """Hold Space to creep."""

    def process(self, dt):
        for _, (stick, velocity) in esper.get_components(Input, Velocity):
            if stick.buttons & 1:
                velocity.x *= 0.25
                velocity.y *= 0.25


def setup(mod):
    mod.add_system(Brake, mode="eraser", phase="control", side="predicted")
