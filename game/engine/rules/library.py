"""The library functions that a rule may call. Those with no node of their own are written here, in
the subset, and are translated like any other function that a rule calls."""

import math

from game.engine.rules.operations import BINARY, UNARY

# By the function, its node.
OPERATIONS: dict[object, str] = {
    abs: "abs",
    int: "trunc",
    pow: "pow",
    min: "min",
    max: "max",
    math.fabs: "abs",
    **{getattr(math, word): word for word in (*UNARY, *BINARY) if hasattr(math, word)},
    round: "round",
}


def _float(x: float) -> float:
    return x


def _bool(x: float) -> float:
    return x != 0


def _round(x: float, digits: float) -> float:
    return round(x * math.pow(10, digits)) / math.pow(10, digits)


def _log(x: float, base: float) -> float:
    return math.log(x) / math.log(base)


def _hypot(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


def _dist(p: tuple[float, float], q: tuple[float, float]) -> float:
    from_x, from_y = p
    to_x, to_y = q
    return _hypot(to_x - from_x, to_y - from_y)


def _tan(x: float) -> float:
    return math.sin(x) / math.cos(x)


def _atan(x: float) -> float:
    return math.atan2(x, 1)


def _radians(x: float) -> float:
    return x * (math.pi / 180)


def _degrees(x: float) -> float:
    return x * (180 / math.pi)


def _copysign(x: float, y: float) -> float:
    return -abs(x) if y < 0 else abs(x)


# For the calls that no node fits.
SUBSTITUTES: dict[object, object] = {
    float: _float,
    bool: _bool,
    round: _round,
    math.log: _log,
    math.hypot: _hypot,
    math.dist: _dist,
    math.tan: _tan,
    math.atan: _atan,
    math.radians: _radians,
    math.degrees: _degrees,
    math.copysign: _copysign,
}
