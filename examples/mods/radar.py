"""A radar that marks the bullets near you. It runs on your client alone, on any server."""

import esper

from game.api import Mod, Vector, world
from game.components import Bullet, Position

RANGE = 180  # pixels
SWEEP = 3  # radians a second
GREEN, RED = 0x52FF9A, 0xFF4D5E


def draw_radar(dt: float) -> None:
    own, canvas = world().own, world().canvas
    if own is None or not world().has(own, Position):
        return
    me = world().get(own, Position)
    tip = me + Vector.from_angle(world().time * SWEEP, RANGE)
    canvas.ring(me.x, me.y, RANGE, GREEN, 0.4)
    canvas.line(me.x, me.y, tip.x, tip.y, GREEN, 0.4)
    for _, (bullet, _) in esper.get_components(Position, Bullet):
        distance = me.distance_to(bullet)
        if distance < RANGE:
            colour = RED if distance < RANGE / 2 else GREEN
            canvas.ring(bullet.x, bullet.y, 14, colour)
            canvas.text(bullet.x, bullet.y - 26, f"{distance:.0f}", colour)


def setup(mod: Mod) -> None:
    mod.add_system(draw_radar, side="client")
