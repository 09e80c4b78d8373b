"""Bullets that come near a player turn pink and curve after them. It works on whole columns."""

import esper
import numpy as np

from game.api import Mod, Settings, touching, world
from game.components import Bullet, Look, Player, Position, State, Status, Velocity

PINK = 0xFF3D8B


class HomingSettings(Settings):
    sight: float = 160.0  # pixels
    turn: float = 0.9  # radians a second


class Homing(esper.Processor):
    def process(self, dt: float) -> None:
        here = world()
        settings = here.settings(HomingSettings)
        position, velocity = here.columns(Position), here.columns(Velocity)
        prey = here.rows(Player, Position, Look, Status)
        prey = prey[here.columns(Status).state[prey] == State.NORMAL]
        bullets, prey = touching(here.rows(Bullet, Position, Look, Velocity), prey, settings.sight)

        # As complex numbers, x + yj, a turn is a multiplication.
        place = position.x + 1j * position.y
        offset = place[prey] - place[bullets]
        by_distance = abs(offset).argsort()
        bullets, nearest = np.unique(bullets[by_distance], return_index=True)
        heading = velocity.x[bullets] + 1j * velocity.y[bullets]
        off_course = np.angle(offset[by_distance][nearest] * heading.conj())
        heading *= np.exp(1j * off_course.clip(-settings.turn * dt, settings.turn * dt))

        velocity.x[bullets], velocity.y[bullets] = heading.real, heading.imag
        here.columns(Look).colour[bullets] = PINK


def setup(mod: Mod) -> None:
    mod.add_settings(HomingSettings)
    mod.add_system(Homing, mode="eraser")
