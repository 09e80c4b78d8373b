"""Cuts each classic client's snapshot from records that are encoded once."""

import itertools
from typing import NamedTuple

import numpy as np

from netcode.basics import VIEW_HEIGHT, VIEW_WIDTH, Array
from netcode.compiled.kernel import Bytes, Floats, Ints, kernel
from netcode.legacy.classic import HEADER
from netcode.replication.changes import Motion

MARGIN = 60  # px around the view
HALVINGS = 12  # of the reach, in a crush: to well under a pixel
BUFFER = 1 << 20  # bytes of snapshots that are cut in one go


class Things(NamedTuple):
    """Players or bullets, from left to right."""

    records: Bytes  # a row for each
    rows: Ints
    x: Floats
    y: Floats
    size: int  # of a record
    most: int  # in a snapshot
    reach: float  # px beyond the view


def things(records: Array, rows: Array, motion: Motion, most: int) -> Things:
    """It fills in the records' places itself."""
    records["x"], records["y"] = x, y = motion.place.take(rows, 1)
    order, reach = x.argsort(), MARGIN + min(motion.radius[rows].max(initial=0), VIEW_HEIGHT)
    encoded = records.view(np.uint8).reshape(-1, records.itemsize)[order]
    return Things(encoded, rows[order], x[order], y[order], records.itemsize, most, float(reach))


class Cutter:
    def __init__(self) -> None:
        self._buffer = np.empty(BUFFER, np.uint8)

    def cut(self, players: Things, bullets: Things, own: Array, motion: Motion) -> list[bytes]:
        """For the viewer in each of the rows `own`."""
        snapshots: list[bytes] = []
        ends, view = np.zeros(len(own) + 1, np.int64), self._buffer.data
        chosen = np.empty(max(len(players.rows), len(bullets.rows)) + 1, np.int64)
        while len(waiting := own[len(snapshots) :]):
            count = _cut(players, bullets, waiting, motion, chosen, self._buffer, ends)
            limits = ends[: count + 1].tolist()
            snapshots += [view[a:b].tobytes() for a, b in itertools.pairwise(limits)]
        return snapshots


@kernel
def _cut(
    players: Things,
    bullets: Things,
    own: Ints,
    motion: Motion,
    chosen: Ints,
    out: Bytes,
    ends: Ints,
) -> int:
    """Returns for how many of the viewers there was room."""
    largest = HEADER.size + (players.most + 1) * players.size + (bullets.most + 1) * bullets.size
    for viewer in range(len(own)):
        start, row = ends[viewer], own[viewer]
        if start + largest > len(out):
            return viewer
        x, y = motion.place[0, row], motion.place[1, row]
        count = _choose(players, row, x, y, chosen)
        out[start], out[start + 1] = count >> 8, count & 255
        at = _copy(players, chosen, count, out, start + HEADER.size)
        count = _choose(bullets, row, x, y, chosen)
        out[start + 2], out[start + 3] = count >> 8, count & 255
        ends[viewer + 1] = _copy(bullets, chosen, count, out, at)
    return len(own)


def _choose(things: Things, own: int, x: float, y: float, chosen: Ints) -> int:
    """Those in view, or in a crush the nearest, and always the viewer. Returns the count."""
    fits, too_far = 0.0, VIEW_WIDTH / 2 + things.reach
    count = _within(things, x, y, too_far, chosen)
    if count <= things.most:
        return count
    for _ in range(HALVINGS):
        middle = (fits + too_far) / 2
        if _within(things, x, y, middle, chosen) <= things.most:
            fits = middle
        else:
            too_far = middle
    kept = 0
    for n in range(_within(things, x, y, too_far, chosen)):
        if kept < things.most or things.rows[chosen[n]] == own:
            chosen[kept] = chosen[n]
            kept += 1
    return kept


def _within(things: Things, x: float, y: float, distance: float, chosen: Ints) -> int:
    first, stop = _first_beyond(things.x, x - distance), _first_beyond(things.x, x + distance)
    height, count = min(distance, VIEW_HEIGHT / 2 + things.reach), 0
    for n in range(first, stop):
        chosen[count] = n  # with no branch, which a processor could not foresee
        count += abs(things.y[n] - y) <= height
    return count


def _first_beyond(ordered: Floats, limit: float) -> int:
    low, high = 0, len(ordered)
    while low < high:
        middle = low + high >> 1
        if ordered[middle] <= limit:
            low = middle + 1
        else:
            high = middle
    return low


def _copy(things: Things, chosen: Ints, count: int, out: Bytes, at: int) -> int:
    for n in range(count):
        record = chosen[n]
        for byte in range(things.size):
            out[at + byte] = things.records[record, byte]
        at += things.size
    return at
