"""The arithmetic of rules. operations.ll and the browser's operations.js give the same answers.

Every value is a double, and nothing raises. Adding, subtracting and multiplying are IEEE's. Where
another operation has no finite answer, as for 1 / 0 or sqrt(-1), it gives 0.
"""

import math
import operator
from collections.abc import Callable

from netcode.basics import LARGEST_NUMBER


def _guarded(function: Callable[..., float]) -> Callable[..., float]:
    def operation(*numbers: float) -> float:
        try:
            result = function(*numbers)
        except (ArithmeticError, ValueError):
            return 0.0
        # Adding 0.0 turns -0.0 into 0.0: languages disagree on which of the two they give.
        return result + 0.0 if math.isfinite(result) else 0.0

    return operation


def int32(number: float) -> int:
    return (int(number) + 2**31) % 2**32 - 2**31 if math.isfinite(number) else 0


UNARY: dict[str, Callable[[float], float]] = {
    "negate": operator.neg,
    "abs": abs,
    "round": _guarded(round),
    "floor": _guarded(math.floor),
    "ceil": _guarded(math.ceil),
    "trunc": _guarded(math.trunc),
    "sqrt": _guarded(math.sqrt),
    "exp": _guarded(math.exp),
    "log": _guarded(math.log),
    "sin": _guarded(math.sin),
    "cos": _guarded(math.cos),
    "asin": _guarded(math.asin),
    "acos": _guarded(math.acos),
}
BINARY: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _guarded(operator.truediv),
    "//": _guarded(operator.floordiv),
    "%": _guarded(operator.mod),
    "pow": _guarded(math.pow),
    "atan2": _guarded(math.atan2),
    "min": min,
    "max": max,
    "<": lambda a, b: 1.0 if a < b else 0.0,
    "<=": lambda a, b: 1.0 if a <= b else 0.0,
    ">": lambda a, b: 1.0 if a > b else 0.0,
    ">=": lambda a, b: 1.0 if a >= b else 0.0,
    "==": lambda a, b: 1.0 if a == b else 0.0,
    "!=": lambda a, b: 1.0 if a != b else 0.0,
    "&": lambda a, b: float(int32(a) & int32(b)),
    "|": lambda a, b: float(int32(a) | int32(b)),
    "^": lambda a, b: float(int32(a) ^ int32(b)),
}
# What a field of each kind holds after a `new` value is written over its `old` one.
STORES: dict[str, Callable[[float, float], float]] = {
    "f32": lambda new, old: new if abs(new) < LARGEST_NUMBER else old,
    "i32": lambda new, old: float(int32(new)) if math.isfinite(new) else old,
    "u8": lambda new, old: float(int32(new) & 255) if math.isfinite(new) else old,
}
