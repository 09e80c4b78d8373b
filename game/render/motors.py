"""What shows of a Heading and a Motor: turning, skid marks, flames and knocks."""

import math

import numpy as np

from game.components import Heading, Look, Motor, Position, Shape
from game.engine.world.simulation import Simulation
from game.render.camera import Camera
from game.render.shapes import Figure, Shapes
from netcode.basics import Array

TURN_SECONDS = 0.05  # others' headings come in steps
MOST_MARKS, MARK_SECONDS, MARK_LENGTH = 600, 5, 10
# In units of a car's size, with forward along the real axis.
REAR_WHEELS = np.array([-0.72 + 0.6j, -0.72 - 0.6j])
EXHAUSTS = np.array([-1.35 + 0.3j, -1.35 - 0.3j])
FLAME = 0x4CC9F0


class Motors:
    def __init__(self) -> None:
        self.angles = np.zeros(0)  # as shown, by row
        self._marks = np.zeros((MOST_MARKS, 2), complex)  # start and span, in a ring
        self._freshness = np.zeros(MOST_MARKS)
        self._next_mark = 0
        self._wheels: dict[int, Array] = {}  # where each skidding car's marks have reached
        self._bumps: dict[int, int] = {}
        self._random = np.random.default_rng()

    def draw(self, here: Simulation, shapes: Shapes, camera: Camera, dt: float) -> list[int]:
        """Under the things. Returns the entities that have just been knocked."""
        self._turn(here, dt)
        rows, motor = here.rows(Motor, Position, Look), here.columns(Motor)
        if not len(rows):
            return []
        position, size = here.columns(Position), here.columns(Look).size
        place, frame = position.x + 1j * position.y, np.exp(1j * self.angles) * size
        self._wheels = {
            row: self._skid(row, place[row] + REAR_WHEELS * frame[row])
            for row in rows[motor.skidding[rows]].tolist()
        }
        self._freshness -= dt / MARK_SECONDS
        start, span = self._marks.T
        shown = (self._freshness > 0) & camera.sees(start.real, start.imag, 40)
        start, span, opacity = start[shown], span[shown], self._freshness[shown] / 2
        shapes.add_many(Figure.LINE, start.real, start.imag, 2, 0, opacity, span.real, span.imag)

        if len(hot := rows[motor.boosting[rows]]):
            pipes = (place[hot, None] + EXHAUSTS * frame[hot, None]).ravel()
            tails = -frame[hot].repeat(2) * self._random.uniform(2.2, 3.6, len(pipes))
            x, y = pipes.real, pipes.imag
            shapes.add_many(Shape.SPARK, x, y, 4.5, FLAME, 1, tails.real, tails.imag)

        before = self._bumps
        self._bumps = dict(zip(here.entities(rows), motor.bumps[rows].tolist(), strict=True))
        return [
            entity for entity, count in self._bumps.items() if count > before.get(entity, count)
        ]

    def _turn(self, here: Simulation, dt: float) -> None:
        heading = here.store.table(Heading)
        if (
            not heading.holders
            and len(self.angles) == len(heading.present)
            and not self.angles.any()
        ):
            return
        true = heading.arrays["angle"] * heading.present
        if len(self.angles) != len(true):
            self.angles = true.copy()
        off = (true - self.angles + math.pi) % math.tau - math.pi
        self.angles += off * np.where(abs(off) > 1, 1, -math.expm1(-dt / TURN_SECONDS))
        self.angles *= heading.present
        if (own := here.store.row_of.get(here.own or 0)) is not None:
            self.angles[own] = true[own]

    def _skid(self, row: int, wheels: Array) -> Array:
        last = self._wheels.get(row, wheels)
        if abs(wheels[0] - last[0]) < MARK_LENGTH:
            return last
        if abs(wheels[0] - last[0]) < 10 * MARK_LENGTH:
            pair = slice(self._next_mark, self._next_mark + 2)
            self._marks[pair], self._freshness[pair] = np.column_stack([last, wheels - last]), 1
            self._next_mark = (self._next_mark + 2) % MOST_MARKS
        return wheels
