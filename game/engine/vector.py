"""A place, or a way from one place to another."""

import math
from collections.abc import Iterator
from typing import Self


class Pair:
    """What Vector, Position and Velocity can all do. Each answer is a new Vector."""

    __slots__ = ()
    x: float
    y: float

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    def __add__(self, other: "Pair") -> "Vector":
        return Vector(self.x + other.x, self.y + other.y)

    def __sub__(self, other: "Pair") -> "Vector":
        return Vector(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: float) -> "Vector":
        return Vector(self.x * factor, self.y * factor)

    __rmul__ = __mul__
    __array_ufunc__ = None  # or a numpy number on the left would take this for a list

    def __truediv__(self, divisor: float) -> "Vector":
        return Vector(self.x / divisor, self.y / divisor)

    def __neg__(self) -> "Vector":
        return Vector(-self.x, -self.y)

    @property
    def length(self) -> float:
        return math.hypot(self.x, self.y)

    @property
    def angle(self) -> float:
        """Radians, clockwise from pointing right."""
        return math.atan2(self.y, self.x)

    @property
    def direction(self) -> "Vector":
        """The same way, with length 1. That of Vector(0, 0) is Vector(0, 0)."""
        return self / (self.length or 1)

    def distance_to(self, other: "Pair") -> float:
        return math.hypot(other.x - self.x, other.y - self.y)

    def direction_to(self, other: "Pair") -> "Vector":
        return (other - self).direction

    def angle_to(self, other: "Pair") -> float:
        """The turn from this way to the other, from -pi to pi. Clockwise is positive."""
        return math.atan2(self.x * other.y - self.y * other.x, self.dot(other))

    def dot(self, other: "Pair") -> float:
        """How far this goes along the other, if that has length 1."""
        return self.x * other.x + self.y * other.y

    def rotated(self, angle: float) -> "Vector":
        cos, sin = math.cos(angle), math.sin(angle)
        return Vector(self.x * cos - self.y * sin, self.x * sin + self.y * cos)

    def limited(self, length: float) -> "Vector":
        """Shortened to this length, if it is longer."""
        return self * (length / self.length) if self.length > length else Vector(self.x, self.y)


class Vector(Pair):
    """It never changes, so it is safe to keep."""

    __slots__ = "x", "y"

    def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
        _set_x(self, x)
        _set_y(self, y)

    @staticmethod
    def from_angle(angle: float, length: float = 1.0) -> "Vector":
        return Vector(math.cos(angle) * length, math.sin(angle) * length)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Vector cannot be changed. Make a new one, as in Vector(5, old.y)")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pair) and (self.x, self.y) == (other.x, other.y)

    def __hash__(self) -> int:
        return hash((self.x, self.y))

    def __reduce__(self) -> tuple[type, tuple[float, float]]:
        return Vector, (self.x, self.y)

    def __repr__(self) -> str:
        return f"Vector({self.x}, {self.y})"


_set_x, _set_y = vars(Vector)["x"].__set__, vars(Vector)["y"].__set__  # the slots' own


class ChangingPair(Pair):
    """A component's x and y. `set`, `+=` and the like change the component itself."""

    def set(self, other: Pair) -> None:
        self.x, self.y = other.x, other.y

    def __iadd__(self, other: Pair) -> Self:  # type: ignore[override]
        self.set(self + other)
        return self

    def __isub__(self, other: Pair) -> Self:  # type: ignore[override]
        self.set(self - other)
        return self

    def __imul__(self, factor: float) -> Self:  # type: ignore[override]
        self.set(self * factor)
        return self

    def __itruediv__(self, divisor: float) -> Self:  # type: ignore[override]
        self.set(self / divisor)
        return self
