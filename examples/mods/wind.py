"""A steady wind blows the bullets to the right. It needs nothing on the clients."""

import esper

from game.api import Mod
from game.components import Bullet, Position


def blow(dt: float) -> None:
    for _, (position, _bullet) in esper.get_components(Position, Bullet):
        position.x += 40 * dt


def setup(mod: Mod) -> None:
    mod.add_system(blow, mode="eraser")
