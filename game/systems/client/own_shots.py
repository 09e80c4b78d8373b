"""A player's own shots, from the press until the server's take over on the same lines."""

import cmath
from typing import cast

from game.components import Gun, Look, Position, Shape
from game.engine.ecs.component import from_values
from game.engine.world.simulation import Simulation
from game.systems.client.interpolation import Trajectory
from game.systems.client.prediction import Prediction
from netcode.basics import TICK_RATE


class OwnShots:
    def __init__(self, here: Simulation, prediction: Prediction) -> None:
        self._world, self._prediction = here, prediction
        self.entity_of: dict[int, int] = {}  # by the tick at which it was fired

    def process(self) -> None:
        here, before = self._world, self.entity_of
        self.entity_of = {}
        for tick, parts in self._prediction.unconfirmed() if here.store.has_any(Gun) else ():
            gun = cast(Gun, from_values(Gun, parts[Gun])) if Gun in parts else None
            if gun and gun.fired_at == tick and Position in parts:
                start, step = (
                    complex(*parts[Position]),
                    cmath.rect(gun.speed / TICK_RATE, gun.angle),
                )
                place = start + step * max(0, self._prediction.tick - tick)
                line = Trajectory(start.real, start.imag, step.real, step.imag, tick)
                shot = before.pop(tick, 0)
                if shot not in here.store.row_of:
                    shot = here.spawn(Look(Shape.SPARK, gun.size, gun.colour))
                here.add(shot, Position(place.real, place.imag), line)
                self.entity_of[tick] = shot
        for shot in before.values():
            here.despawn(shot)
