"""A small mod that makes a few sparks each tick, and deletes as many old ones."""

from collections import deque

import esper

from game.api import Mod, Settings, world
from game.components import Look, Position, Shape, Velocity

SPARKS_A_TICK, ALIGHT = 3, 90


class SparksSettings(Settings):
    through_esper: bool = False


class Sparks(esper.Processor):
    def __init__(self) -> None:
        self._sparks: deque[int] = deque()

    def process(self, dt: float) -> None:
        here = world()
        through_esper = here.settings(SparksSettings).through_esper
        make = esper.create_entity if through_esper else here.spawn
        delete = esper.delete_entity if through_esper else here.despawn
        for x, y in here.random.uniform(0, here.backdrop.width, (SPARKS_A_TICK, 2)).tolist():
            self._sparks.append(make(Position(x, y), Velocity(0, -50), Look(Shape.SPARK, 2)))
        while len(self._sparks) > ALIGHT:
            delete(self._sparks.popleft())


def setup(mod: Mod) -> None:
    mod.add_settings(SparksSettings)
    mod.add_system(Sparks, mode="eraser")
