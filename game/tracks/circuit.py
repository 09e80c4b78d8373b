"""The geometry of a lap. In its arrays, a point is a complex number.

The centre line is a ring of evenly spaced points, and across each stands a gate. A car counts the
gates that it passes, one at a time and in order, so there is no short cut, and driving backwards
counts down. Its gate also says where the road and the barriers are, with no search.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine.vector import Vector

Array = NDArray[Any]
SPACING = 32.0  # px between gates, roughly
KERB, VERGE = 14.0, 56.0  # px from the road's edge, and from there to the barrier
ROUNDINGS = 5


class Circuit:
    def __init__(self, points: Iterable[tuple[float, ...]]) -> None:
        self.points = np.array([complex(*point) for point in points])
        self.gates = len(self.points)
        chords = np.roll(self.points, -1) - np.roll(self.points, 1)
        self.directions = chords / np.maximum(abs(chords), 1e-9)
        turns = np.roll(self.directions, -1) * np.roll(self.directions, 1).conj()
        self.bends = np.angle(turns) / (2 * SPACING)  # 1 / radius; above 0 to the right
        self._inverses = self.directions.conj()

    def at(self, gate: Array | int, across: Array | float = 0.0) -> Array:
        """The point in a gate that is this far to the right of the centre line."""
        gate = gate % self.gates
        place: Array = self.points[gate] + 1j * across * self.directions[gate]
        return place

    def direction(self, gate: Array | int) -> Array:
        direction: Array = self.directions[gate % self.gates]
        return direction

    def point(self, gate: int, across: float = 0.0) -> Vector:
        """As `at`, for one gate."""
        place = self.at(gate, across).item()
        return Vector(place.real, place.imag)

    def way(self, gate: int) -> Vector:
        """As `direction`, for one gate."""
        direction = self.direction(gate).item()
        return Vector(direction.real, direction.imag)

    def seen_from(self, gate: Array, place: Array) -> Array:
        """How far past the gate a place is, plus 1j times how far to the right."""
        point, inverse = self.points.take(gate, mode="wrap"), self._inverses.take(gate, mode="wrap")
        seen: Array = (place - point) * inverse
        return seen


def round_off(corners: Iterable[tuple[float, float]], evenly: bool = False) -> Array:
    """A centre line that cuts a polygon's corners, from the middle of its first side. A bend
    begins in the middle of each side, or `evenly`, about as far from the corner on both."""
    line = np.array([complex(*corner) for corner in corners])
    line = line[line != np.roll(line, -1)]  # as when the last corner repeats the first
    start = line[:2].mean()
    if evenly:
        line = _with_straights(line)
    for _ in range(ROUNDINGS):
        side = np.roll(line, -1) - line
        line = np.column_stack([line + side / 4, line + side * 3 / 4]).ravel()
    line = np.roll(line, -abs(line - start).argmin())
    line = np.append(line, line[0])
    distance = np.append(0, abs(np.diff(line)).cumsum())
    gates = 2 * round(distance[-1] / SPACING / 2)  # even, so that the kerb's stripes meet
    even: Array = np.interp(np.linspace(0, distance[-1], gates, endpoint=False), distance, line)
    return even


def _with_straights(corners: Array) -> Array:
    """Cuts each side that is over twice as long as its neighbour, since a lopsided bend is
    sharper than an even one."""
    sides = np.roll(corners, -1) - corners
    lengths, points = abs(sides), []
    for n, corner in enumerate(corners):
        before, after = lengths[n - 1] / lengths[n], lengths[(n + 1) % len(corners)] / lengths[n]
        points.append(corner)
        if before < 0.5:
            points.append(corner + sides[n] * before)
        if after < 0.5:
            points.append(corner + sides[n] * (1 - after))
    return np.array(points)
