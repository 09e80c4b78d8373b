"""Turns the strokes of a drawing into lines."""

from collections.abc import Iterable
from typing import Protocol

import numpy as np

from game.render.shapes import Figure, Shapes
from netcode.basics import Array
from netcode.protocol.drawing import INKS, WIDTHS


class Stroke(Protocol):
    ink: int
    width: int
    points: list[tuple[int, int]]


def lines_of(strokes: Iterable[Stroke]) -> Array:
    """Rows for `Shapes.add_rows`. The first line of a stroke has no length, so a dot shows too."""
    shapes = Shapes()
    for stroke in strokes:
        if stroke.points:
            x, y = np.array(stroke.points).T
            dx, dy = -np.diff(x, prepend=x[0]), -np.diff(y, prepend=y[0])
            shapes.add_many(
                Figure.LINE, x, y, WIDTHS[stroke.width] / 2, INKS[stroke.ink], 1, dx, dy
            )
    return shapes.take()
