"""Things to draw, as rows of numbers for one instanced call. assets/shaders/ gives them form."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from netcode.basics import Array

FIELDS = 9  # x, y, dx, dy, size, colour, opacity, kind, angle
Numbers = Array | float


class Figure(IntEnum):
    """The kinds beyond those of `Shape`, and what (dx, dy) and size mean to each."""

    LINE = 16  # to the other end; half the width
    PANEL = 17  # half the width and height; the corners' radius
    FRAME = 18  # a panel's outline
    HOOP = 19  # thickness, and the share left out; the outer radius
    GLOW = 20  # nothing; the radius
    PICTURE = 21  # half the width and height; nothing. Its colour is a sprite's number
    PICTURE_TILE = 22  # a picture with hard edges, which meets the next without a seam
    TILE = 23  # likewise a panel


class Sprite(NamedTuple):
    """The longer of its sides is 1."""

    number: int
    width: float
    height: float


def runs_by_picture(rows: Array) -> list[tuple[int | None, Array]]:
    """The rows in order, in runs that need one texture each, or none."""
    kinds = rows[:, 7]
    (pictures,) = ((kinds == Figure.PICTURE.value) | (kinds == Figure.PICTURE_TILE.value)).nonzero()
    if not len(pictures):
        return [(None, rows)]
    numbers = rows[pictures, 5].astype(int)
    (changes,) = np.diff(numbers, prepend=-1).nonzero()
    return list(zip(numbers[changes].tolist(), np.split(rows, pictures[changes[1:]]), strict=True))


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
        angle: float = 0,
    ) -> None:
        self._singles.append((x, y, dx, dy, size, colour & 0xFFFFFF, opacity, kind, angle))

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
        angle: Numbers = 0,
    ) -> None:
        if not len(x):
            return
        block = np.empty((len(x), FIELDS), np.float32)
        fields = x, y, dx, dy, size, colour & 0xFFFFFF, opacity, kind, angle
        for field, values in enumerate(fields):
            block[:, field] = values
        self.add_rows(block)

    def add_rows(self, block: Array) -> None:
        self._close_block()
        self._blocks.append(block)

    def take(self) -> Array:
        self._close_block()
        blocks, self._blocks = self._blocks, []
        return np.concatenate(blocks) if blocks else np.zeros((0, FIELDS), np.float32)

    def _close_block(self) -> None:
        if self._singles:
            self._blocks.append(np.array(self._singles, np.float32))
            self._singles = []
