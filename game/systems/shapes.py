"""Things to draw, as rows of numbers for one instanced call. assets/shaders/ gives them form."""

from enum import IntEnum

import numpy as np

from netcode.basics import Array

FIELDS = 8  # x, y, dx, dy, size, colour, opacity, kind
Numbers = Array | float


class Figure(IntEnum):
    """The kinds beyond those of `Shape`, and what (dx, dy) and size mean to each."""

    LINE = 16  # to the other end; half the width
    PANEL = 17  # half the width and height; the corners' radius
    FRAME = 18  # a panel's outline
    HOOP = 19  # thickness, and the share left out; the outer radius
    GLOW = 20  # nothing; the radius


class Shapes:
    """Later ones are drawn on top."""

    def __init__(self) -> None:
        self._blocks: list[Array] = []
        self._singles: list[tuple[float, ...]] = []

    def add(
        self,
        kind: int,
        x: float,
        y: float,
        size: float,
        colour: int,
        opacity: float = 1,
        dx: float = 0,
        dy: float = 0,
    ) -> None:
        self._singles.append((x, y, dx, dy, size, colour & 0xFFFFFF, opacity, kind))

    def add_many(
        self,
        kind: Numbers,
        x: Array,
        y: Array,
        size: Numbers,
        colour: Array | int,
        opacity: Numbers = 1,
        dx: Numbers = 0,
        dy: Numbers = 0,
    ) -> None:
        if not len(x):
            return
        self._close_block()
        block = np.empty((len(x), FIELDS), np.float32)
        for field, values in enumerate((x, y, dx, dy, size, colour & 0xFFFFFF, opacity, kind)):
            block[:, field] = values
        self._blocks.append(block)

    def take(self) -> Array:
        self._close_block()
        blocks, self._blocks = self._blocks, []
        return np.concatenate(blocks) if blocks else np.zeros((0, FIELDS), np.float32)

    def _close_block(self) -> None:
        if self._singles:
            self._blocks.append(np.array(self._singles, np.float32))
            self._singles = []
