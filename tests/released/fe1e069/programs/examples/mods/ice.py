"""The arena freezes over: slow to start, slower to stop. It is a rule, so everyone predicts it."""

import math

from game.api import Backdrop, Mod, RoundStart, Settings, Steering, world
from game.components import Input, Speed, Velocity


class IceSettings(Settings):
    grip: float = 1.5  # higher is less slippery


def skate(stick: Input, speed: Speed, velocity: Velocity, ice: IceSettings, dt: float) -> None:
    share = 1 - math.exp(-ice.grip * dt)
    top = speed.top / max(1, math.hypot(stick.x, stick.y))
    velocity.x += (stick.x * top - velocity.x) * share
    velocity.y += (stick.y * top - velocity.y) * share


def freeze(_: RoundStart) -> None:
    old = world().backdrop
    world().backdrop = Backdrop(old.width, old.height, colour=0x16384F, grid=old.grid)


def setup(mod: Mod) -> None:
    mod.add_settings(IceSettings)
    mod.replace_system(Steering, skate, mode="eraser")  # in its phase, and predicted as it was
    mod.on(RoundStart, freeze, mode="eraser")
