# brake.py
from game.components import Input, Velocity


def brake(stick: Input, velocity: Velocity):
    """Hold Space to creep."""
    if stick.buttons & 1:
        velocity.x *= 0.25
        velocity.y *= 0.25


def setup(mod):
    mod.add_rule(brake, mode="eraser", phase="control")
