"""A spatial grid: points sorted by cell, so that the points in a box are a few runs."""

import numpy as np

from netcode.basics import Array

CELL = 64.0
FURTHEST_CELL = 1024  # all that lies beyond shares the outermost cells
STRIDE = 2 * FURTHEST_CELL + 1
INDEX_BITS = 24
FEW_PAIRS = 4096  # up to here, trying every pair beats sorting


class Grid:
    def __init__(self, x: Array, y: Array) -> None:
        column, band = _cell_of(np.array([x, y]))
        # With its index in the low bits, sorting the keys gives the order, and faster than argsort.
        packed = (band * STRIDE + column) << INDEX_BITS | np.arange(len(x))
        packed.sort()
        self.order, self._keys = packed & (1 << INDEX_BITS) - 1, packed >> INDEX_BITS

    def runs(self, x: Array, y: Array, reach: Array) -> tuple[Array, Array, Array]:
        """Runs of `order` that cover a square around each point: (which square, start, stop).
        There is one run for each band of cells that a square touches, in the squares' order."""
        left, right, top, bottom = _cell_of(np.array([x - reach, x + reach, y - reach, y + reach]))
        square, band = _ranges(top, np.maximum(top, bottom + 1))
        band *= STRIDE
        start = self._keys.searchsorted(band + left[square])
        stop = self._keys.searchsorted(band + right[square], "right")
        return square, start, np.maximum(start, stop)


def _cell_of(value: Array) -> Array:
    # fmin and fmax, unlike clip, also turn NaN into a cell.
    cells: Array = np.fmax(np.fmin(value / CELL + FURTHEST_CELL, STRIDE - 1), 0)
    return cells.astype(np.int64)


def overlaps(
    x: Array, y: Array, radius: Array, other_x: Array, other_y: Array, other_radius: Array
) -> tuple[Array, Array]:
    """The indices of every pair of a circle and an other circle that touch, by first index."""
    if len(x) * len(other_x) <= FEW_PAIRS:
        distance = np.hypot(x[:, None] - other_x, y[:, None] - other_y)
        first, second = (distance <= radius[:, None] + other_radius).nonzero()
        return first, second
    grid = Grid(other_x, other_y)
    reach = radius + np.fmax.reduce(other_radius)
    box, start, stop = grid.runs(x, y, reach)
    run, place = _ranges(start, stop)
    first, second = box[run], grid.order[place]
    distance = np.hypot(x[first] - other_x[second], y[first] - other_y[second])
    touching = distance <= radius[first] + other_radius[second]
    return first[touching], second[touching]


def _ranges(start: Array, stop: Array) -> tuple[Array, Array]:
    """Every value of every range(start, stop), and which range it came from."""
    lengths = stop - start
    which = np.arange(len(start)).repeat(lengths)
    return which, np.arange(len(which)) + (start - (lengths.cumsum() - lengths))[which]
