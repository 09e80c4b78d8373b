"""Finds the circles that touch. Among many, it looks only in the cells of a grid that are near."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from netcode.basics import Array
from netcode.compiled.kernel import Floats, Ints, kernel

CELL = 64.0
SIDE = 64  # cells; the grid repeats itself beyond them
FURTHEST = 1e9
FEW_PAIRS = 4096  # up to here, trying every pair beats filling the grid
_NO_CHAINS = np.empty(0, np.int64)


class Circles(NamedTuple):
    """Columns, by row."""

    x: Floats
    y: Floats
    radius: Floats


def overlaps(circles: Circles, rows: Array, others: Array, reach: float) -> tuple[Array, Array]:
    """Each pair of one of `rows` and a different one of `others`, in the order of `rows`."""
    pairs = search(_find, (circles, float(reach)), rows, others)
    return pairs[:, 0], pairs[:, 1]


def search(
    finder: Callable[..., int], given: tuple[object, ...], rows: Array, others: Array
) -> Array:
    """Runs a kernel that ends as `find` does, and returns its pairs."""
    rows, others = np.ascontiguousarray(rows, np.int64), np.ascontiguousarray(others, np.int64)
    many = len(rows) * len(others) > FEW_PAIRS
    # The first of the others in each cell, and after that the next for each of them.
    chains = np.empty(SIDE * SIDE + len(others), np.int64) if many else _NO_CHAINS
    pairs = np.empty((60, 2), np.int64)  # numpy keeps blocks this small at hand
    while (count := finder(*given, rows, others, chains, pairs)) > len(pairs):
        pairs = np.empty((count, 2), np.int64)
    return pairs[:count]


def find(
    circles: Circles, reach: float, rows: Ints, others: Ints, chains: Ints, pairs: Ints
) -> int:
    """Returns the count, of which `pairs` gets as many as fit."""
    largest, count = _fill(chains, circles, others) if len(chains) else 0.0, 0
    for n in range(len(rows)):
        row = rows[n]
        span = circles.radius[row] + reach + largest
        if not (len(chains) and span < (SIDE - 2) * CELL / 2):
            for m in range(len(others)):
                count = _try(circles, row, others[m], reach, pairs, count)
            continue
        x, y = circles.x[row], circles.y[row]
        for band in range(_cell(y - span), _cell(y + span) + 1):
            for column in range(_cell(x - span), _cell(x + span) + 1):
                m = chains[(band & SIDE - 1) * SIDE + (column & SIDE - 1)]
                while m >= 0:
                    count = _try(circles, row, others[m], reach, pairs, count)
                    m = chains[SIDE * SIDE + m]
    return count


_find = kernel(find)


def _fill(chains: Ints, circles: Circles, others: Ints) -> float:
    """Returns the largest radius."""
    for cell in range(SIDE * SIDE):
        chains[cell] = -1
    largest = 0.0
    for m in range(len(others)):
        row = others[m]
        cell = (_cell(circles.y[row]) & SIDE - 1) * SIDE + (_cell(circles.x[row]) & SIDE - 1)
        chains[SIDE * SIDE + m], chains[cell] = chains[cell], m
        largest = max(largest, circles.radius[row])
    return largest


def _cell(coordinate: float) -> int:
    """NaN too has one."""
    return int((min(max(-FURTHEST, coordinate), FURTHEST) + FURTHEST) / CELL)


def _try(circles: Circles, row: int, other: int, reach: float, pairs: Ints, count: int) -> int:
    dx, dy = circles.x[row] - circles.x[other], circles.y[row] - circles.y[other]
    gap = circles.radius[row] + reach + circles.radius[other]
    if not (math.sqrt(dx * dx + dy * dy) <= gap and row != other):
        return count
    if count < len(pairs):
        pairs[count, 0], pairs[count, 1] = row, other
    return count + 1
