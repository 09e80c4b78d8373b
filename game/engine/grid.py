"""A spatial grid: points sorted by cell, so that the points in a box are a few runs."""

import numpy as np

from netcode.basics import Array

CELL = 64.0
FURTHEST_CELL = 1024  # all that lies beyond shares the outermost cells
STRIDE = 2 * FURTHEST_CELL + 1
FEW_PAIRS = 4096  # up to here, trying every pair beats sorting


class Grid:
    def __init__(self, x: Array, y: Array, cell: float = CELL) -> None:
        self._cell = cell
        keys = self._cell_of(y) * STRIDE + self._cell_of(x)
        self.order = keys.argsort(kind="stable")
        self._keys = keys[self.order]

    def runs(
        self, x: Array, y: Array, reach_x: Array | float, reach_y: Array | float
    ) -> tuple[Array, Array, Array]:
        """Runs of `order` that cover a box around each point: (which box, start, stop).
        There is one run for each band of cells that a box touches, in the order of the boxes."""
        top = self._cell_of(y - reach_y)
        box, band = _ranges(top, np.maximum(top, self._cell_of(y + reach_y) + 1))
        left, right = self._cell_of(x - reach_x)[box], self._cell_of(x + reach_x)[box]
        start = self._keys.searchsorted(band * STRIDE + left)
        stop = self._keys.searchsorted(band * STRIDE + right + 1)
        return box, start, np.maximum(start, stop)

    def _cell_of(self, value: Array) -> Array:
        # fmin and fmax, unlike clip, also turn NaN into a cell.
        cells: Array = np.fmax(np.fmin(value / self._cell + FURTHEST_CELL, STRIDE - 1), 0)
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
    box, start, stop = grid.runs(x, y, reach, reach)
    run, place = _ranges(start, stop)
    first, second = box[run], grid.order[place]
    distance = np.hypot(x[first] - other_x[second], y[first] - other_y[second])
    touching = distance <= radius[first] + other_radius[second]
    return first[touching], second[touching]


def _ranges(start: Array, stop: Array) -> tuple[Array, Array]:
    """Every value of every range(start, stop), and which range it came from."""
    lengths = stop - start
    which = np.repeat(np.arange(len(start)), lengths)
    return which, np.arange(len(which)) + (start - (lengths.cumsum() - lengths))[which]
