"""Sparks and shock rings. They are for show, so they are not entities."""

from dataclasses import dataclass

import numpy as np

from game.components import Shape
from game.render.shapes import Figure, Shapes
from netcode.basics import Array

SECONDS = 0.8
MOST_BURSTS = 24


@dataclass
class _Burst:
    place: complex
    radius: float
    colour: int
    throws: Array  # how far each spark flies in all
    age: float = 0.0


class Bursts:
    def __init__(self) -> None:
        self._bursts: list[_Burst] = []
        self._random = np.random.default_rng()

    def add(self, place: complex, radius: float, colour: int, sparks: int) -> None:
        turns = np.exp(2j * np.pi * self._random.random(sparks))
        throws = turns * radius * self._random.uniform(0.25, 1.15, sparks)
        self._bursts = [*self._bursts[-MOST_BURSTS:], _Burst(place, radius, colour, throws)]

    def draw(self, shapes: Shapes, dt: float, scale: float = 1) -> None:
        for burst in self._bursts:
            burst.age += dt
            left = max(0.0, 1 - burst.age / SECONDS)
            spread, x, y = 1 - left**3, burst.place.real, burst.place.imag
            radius, throws = burst.radius * scale, burst.throws * scale
            shapes.add(Figure.GLOW, x, y, radius, burst.colour, left**3)
            shapes.add(
                Figure.HOOP, x, y, radius * spread, burst.colour, left**2, dx=4 * left * scale
            )
            at, tail = burst.place + throws * spread, throws * -0.3 * left**2
            size = (0.5 + 2.5 * left) * scale
            shapes.add_many(
                Shape.SPARK, at.real, at.imag, size, burst.colour, left, tail.real, tail.imag
            )
        self._bursts = [burst for burst in self._bursts if burst.age < SECONDS]
