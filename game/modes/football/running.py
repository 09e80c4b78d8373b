"""How a footballer moves. This is a rule: every client predicts it."""

import math

from game.api import TICK_RATE, Component, world
from game.components import Heading, Input, Velocity

SPEED, DRIBBLING_SPEED, LUNGE_SPEED = 235.0, 205.0, 470.0  # px a second
PULL_RATE, TURN_RATE = 11.0, 16.0  # the share of a difference that goes in a second
LUNGE_TICKS, LUNGE_PAUSE = TICK_RATE // 5, TICK_RATE
LEAST_PUSH = 0.15


class Footballer(Component, replicated="owner"):
    """`number` counts within the team. The ticks are those of the last press of the button, of
    the last lunge, and at which play goes on after a goal."""

    number: int = 0
    has_ball: bool = False
    pressing: bool = False
    pressed_at: int = -TICK_RATE
    lunged_at: int = -TICK_RATE
    waits_until: int = 0


def run(player: Footballer, stick: Input, velocity: Velocity, heading: Heading, dt: float) -> None:
    tick, push = world().tick, math.hypot(stick.x, stick.y)
    if push > LEAST_PUSH:
        swing = (math.atan2(stick.y, stick.x) - heading.angle + math.pi) % math.tau - math.pi
        heading.angle += swing * TURN_RATE * dt
    if tick < player.waits_until:
        velocity.x = velocity.y = 0
        return

    if stick.buttons & 1 and not player.pressing:
        player.pressed_at = tick
        if not player.has_ball and tick >= player.lunged_at + LUNGE_PAUSE:
            player.lunged_at = tick
    player.pressing = stick.buttons & 1 != 0

    if tick < player.lunged_at + LUNGE_TICKS:
        velocity.x = math.cos(heading.angle) * LUNGE_SPEED
        velocity.y = math.sin(heading.angle) * LUNGE_SPEED
    else:
        top = (DRIBBLING_SPEED if player.has_ball else SPEED) / max(push, 1)
        velocity.x += (stick.x * top - velocity.x) * PULL_RATE * dt
        velocity.y += (stick.y * top - velocity.y) * PULL_RATE * dt
