"""A radar that marks the bullets near you. It runs on your client alone, on any server."""

import math

import esper

from game.api import Mod, world
from game.components import Bullet, Position

RANGE, SWEEP = 180, 3  # pixels; radians a second
GREEN, RED = 0x52FF9A, 0xFF4D5E


class Radar(esper.Processor):
    def process(self, dt: float) -> None:
        here = world()
        if here.own is None or not here.has(here.own, Position):
            return
        me, canvas, angle = here.get(here.own, Position), here.canvas, here.time * SWEEP
        canvas.ring(me.x, me.y, RANGE, GREEN, 0.4)
        tip = me.x + RANGE * math.cos(angle), me.y + RANGE * math.sin(angle)
        canvas.line(me.x, me.y, *tip, GREEN, 0.4)
        for _, (bullet, _) in esper.get_components(Position, Bullet):
            if (distance := math.hypot(bullet.x - me.x, bullet.y - me.y)) < RANGE:
                colour = RED if distance < RANGE / 2 else GREEN
                canvas.ring(bullet.x, bullet.y, 14, colour)
                canvas.text(bullet.x, bullet.y - 26, f"{distance:.0f}", colour)


def setup(mod: Mod) -> None:
    mod.add_system(Radar, side="client")
