"""Falling, jumping, and facing the way one goes. These are rules, so every client predicts them."""

import math

from game.components import Facing, Gravity, Input, Jump, Velocity

FASTEST_FALL = 900  # px a second, which is too slow to pass through a tile
GRACE_SECONDS = 0.09
UP = -0.7  # The stick jumps too, when it is pushed this far.


def fall(
    velocity: Velocity, gravity: Gravity, jump: Jump | None, stick: Input | None, dt: float
) -> None:
    if jump and stick:
        jump.grace = GRACE_SECONDS if gravity.on_ground else max(0, jump.grace - dt)
        if jump.grace > 0 and (stick.buttons & 1 or stick.y < UP):
            velocity.y = min(velocity.y, -math.sqrt(2 * gravity.pull * jump.height))
            jump.grace = 0
    velocity.y = min(velocity.y + gravity.pull * dt, FASTEST_FALL)


def face(facing: Facing, velocity: Velocity) -> None:
    if abs(velocity.x) > 1:
        facing.left = velocity.x < 0
