"""What cars do to each other, and the rescue of those that are stuck. Only the server knows."""

from typing import Any

import esper
import numpy as np

from game.api import TICK_RATE, Component, touching, world
from game.components import Heading, Input, Look, Motor, Position, Velocity
from game.modes.race.driving import BOUNCE, HARD_KNOCK, Car, OnCircuit
from game.tracks.circuit import Array

WAKE_LENGTH, WAKE_WIDTH, WAKE_SPEED = 190.0, 34.0, 250.0
BUMP_TICKS, WAKE_TICKS = 3, 12
# A slipstream is announced this long before it begins, so that a prediction knows of it in time.
NOTICE_TICKS = TICK_RATE * 2 // 5
STUCK_SECONDS = 3


class Racing(Component):
    """A car that has not finished or given up. Any other is a ghost, which nothing touches.
    `leader` is a car close ahead, or 0."""

    leader: int = 0
    checked_gate: int = 0
    stuck_seconds: int = 0
    idle_seconds: int = 0


class Traffic(esper.Processor):
    """Bumps and slipstreams. It works on columns, since it sets how many phones a server holds."""

    def pairs(self, rows: Array, reach: float) -> tuple[Array, Array]:
        return touching(rows, rows, reach)

    def process(self, dt: float) -> None:
        here = world()
        if here.tick % BUMP_TICKS:
            return
        rows = here.rows(Racing, Car, Position, Velocity, Look, Motor)
        if len((touches := self.pairs(rows, 0))[0]):
            self._bump(*touches)
        if here.tick % WAKE_TICKS == 0:
            here.columns(Racing).leader[rows] = 0
            self._follow(*self.pairs(rows, WAKE_LENGTH))

    def _bump(self, own: Array, other: Array) -> None:
        """All are parted from where they were before any was."""
        position, velocity, look, motor = map(world().columns, (Position, Velocity, Look, Motor))
        columns: list[Any] = [position.x, position.y, velocity.x, velocity.y]
        x, y, speed_x, speed_y = (each.data for each in columns)  # whose items are plain floats
        sizes, knocked = look.size.data, set()
        shoves: list[tuple[int, complex, complex]] = []
        for car, by in zip(own.tolist(), other.tolist(), strict=True):
            if car < by:  # Each pair comes twice.
                apart = complex(x[car] - x[by] - 1e-6, y[car] - y[by])
                away = apart / abs(apart)
                closing = complex(speed_x[by] - speed_x[car], speed_y[by] - speed_y[car])
                knock = max((closing / away).real, 0)
                push = away * (sizes[car] + sizes[by] - abs(apart)) / 2
                rebound = away * knock * (1 + BOUNCE) / 2
                shoves += (car, push, rebound), (by, -push, -rebound)
                if knock > HARD_KNOCK:
                    knocked |= {car, by}
        for car, push, rebound in shoves:
            x[car] += push.real
            y[car] += push.imag
            speed_x[car] += rebound.real
            speed_y[car] += rebound.imag
        for car in knocked:
            motor.bumps[car] += 1

    def _follow(self, own: Array, other: Array) -> None:
        here = world()
        car, velocity = here.columns(Car), here.columns(Velocity)
        seen = _between(own, other) * np.exp(-1j * here.columns(Heading).angle[own])
        behind = (seen.real > 0) & (abs(seen.imag) < WAKE_WIDTH)
        nearest_last = (-seen.real[behind]).argsort()
        own, other = own[behind][nearest_last], other[behind][nearest_last]
        here.columns(Racing).leader[own] = here.entities(other)
        fast = np.hypot(velocity.x[other], velocity.y[other]) > WAKE_SPEED
        own = own[fast & (car.tow_until[own] < here.tick + NOTICE_TICKS + WAKE_TICKS)]
        car.tow_from[own[car.tow_until[own] < here.tick]] = here.tick + NOTICE_TICKS
        car.tow_until[own] = here.tick + 2 * NOTICE_TICKS


class Rescue(OnCircuit):
    """A car that tries and gets no further is put back on the road, facing the right way."""

    def process(self, dt: float) -> None:
        here = world()
        if here.tick % TICK_RATE or here.round_time < 1:
            return
        for entity, (racing, car, stick) in esper.get_components(Racing, Car, Input):
            is_stalled, is_trying = car.gate <= racing.checked_gate, stick.y != 0
            racing.checked_gate = car.gate
            racing.stuck_seconds = racing.stuck_seconds + 1 if is_stalled and is_trying else 0
            racing.idle_seconds = racing.idle_seconds + 1 if is_stalled and not is_trying else 0
            if racing.stuck_seconds >= STUCK_SECONDS:
                racing.stuck_seconds = 0
                place, way = self.circuit.point(car.gate), self.circuit.way(car.gate)
                here.add(entity, Position(*place), Velocity(), Heading(way.angle))


def _between(start: Array, end: Array) -> Array:
    x, y = world().columns(Position).x, world().columns(Position).y
    difference: Array = x[end] - x[start] + 1j * (y[end] - y[start])
    return difference
