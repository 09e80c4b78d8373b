"""Players' inputs, waiting for their ticks."""

from array import array
from typing import NamedTuple, cast

import numpy as np

from netcode.basics import Array, grown
from netcode.compiled.kernel import Bytes, Floats, Ints, kernel
from netcode.protocol.inputs import (
    FURTHEST_AHEAD,
    HOLD_TICKS,
    INPUT,
    LAG_STEPS,
    MOST_LAG,
    NEUTRAL,
    STICK_STEPS,
    angle_of,
)

RING = 256  # ticks: FURTHEST_AHEAD, and a packet's worth behind
MOST_QUEUED = 2
Numbers = Array | float
NEVER = -HOLD_TICKS - 1
_SIZE, _RING_BYTES = INPUT.size, RING * INPUT.size
# A client's word on its lag is believed as far as its link explains it. All these are in ticks.
LAG_SLACK = 16  # beyond the quickest round trip: for jitter, and the snapshots that a client keeps
TRIP_RISE = 0.02  # a tick, for the quickest round trip, so that a stall hardly counts
LAG_SLEW = 0.125  # a tick, so that nobody can pick the best moment for each shot


class Played(NamedTuple):
    """The columns that a tick's inputs go into."""

    x: Floats
    y: Floats
    buttons: Ints
    aim: Floats
    lag: Floats


class _Slots(NamedTuple):
    rings: Bytes
    last_tick: Ints
    heard_at: Ints
    seen_tick: Ints  # of the newest snapshot that the client had then
    rows: Ints  # where in the columns each slot's inputs go, or -1
    quickest_trip: Floats
    lag: Floats


class InputQueue:
    """The inputs of a room's players, each in a slot. A tick takes exactly one from each.

    Packets come one by one, and are stored with plain slices. A tick reads all slots at once."""

    def __init__(self) -> None:
        self._rings, self._rows = bytearray(), array("q")
        self._last_tick, self._heard_at, self._seen_tick = array("q"), array("q"), array("q")
        ticks = self._last_tick, self._heard_at, self._seen_tick
        self._slots = _Slots._make((self._rings, *ticks, self._rows, array("d"), array("d")))
        self._held = np.zeros((3, 0))  # what counts while no stamped input does
        self._free: list[int] = []

    def open(self) -> int:
        if not self._free:
            self._free.append(len(self._last_tick))
            self._rings += bytes(_RING_BYTES)
            for column in self._slots[1:]:
                cast("array[int]", column).append(-1)
        slot = self._free.pop()
        if slot >= self._held.shape[1]:
            self._held = grown(self._held, 2 * slot + 1, axis=1)
        self.clear(slot)
        return slot

    def connect(self, slot: int, row: int) -> None:
        self._rows[slot] = row

    def rows_of(self, slots: Array) -> Array:
        return np.array(self._rows)[slots]

    def clear(self, slot: int) -> None:
        self._last_tick[slot], self._heard_at[slot], self._held[:, slot] = 0, NEVER, 0
        self._slots.quickest_trip[slot], self._slots.lag[slot] = MOST_LAG, 0
        self._write(slot, 0, NEUTRAL * RING)

    def hold(self, slots: Array | int, x: Numbers, y: Numbers, buttons: Numbers) -> None:
        """For a protocol that has no ticks: an input stands until the next."""
        self._held[0, slots], self._held[1, slots], self._held[2, slots] = x, y, buttons

    def close(self, slot: int) -> None:
        self._free.append(slot)
        self._rows[slot] = -1

    def put(self, slot: int, last_tick: int, inputs: bytes, seen_tick: int, tick: int) -> None:
        """Stores inputs that came when `tick` was the last one played."""
        if not inputs or last_tick > tick + FURTHEST_AHEAD:
            return
        previous = self._last_tick[slot]
        if last_tick <= tick:
            # Late, or never meant for a tick. A press and a release that come together both count.
            queued = (
                min(max(previous - tick, 0), MOST_QUEUED) if self._heard_at[slot] == tick else 0
            )
            last_tick, inputs = tick + 1 + queued, inputs[-_SIZE:]
        first = last_tick - len(inputs) // _SIZE + 1
        if first > previous + 1 and first > tick + 1:  # the last input stands through a gap
            at, gap_start = slot * _RING_BYTES + previous % RING * _SIZE, max(previous, tick) + 1
            self._write(slot, gap_start, bytes(self._rings[at : at + _SIZE]) * (first - gap_start))
        if (at := first % RING * _SIZE) + len(inputs) <= _RING_BYTES:  # nearly always
            at += slot * _RING_BYTES
            self._rings[at : at + len(inputs)] = inputs
        else:
            self._write(slot, first, inputs)
        self._last_tick[slot], self._heard_at[slot] = last_tick, tick
        self._seen_tick[slot] = seen_tick

    def take(self, tick: int, played: Played) -> None:
        """A late player's last input stands."""
        _take(self._slots, self._held, tick, played)

    def _write(self, slot: int, first_tick: int, inputs: bytes) -> None:
        start, at = slot * _RING_BYTES, first_tick % RING * _SIZE
        if (over := at + len(inputs) - _RING_BYTES) > 0:
            self._rings[start : start + over], inputs = inputs[-over:], inputs[:-over]
        self._rings[start + at : start + at + len(inputs)] = inputs


@kernel
def _take(slots: _Slots, held: Floats, tick: int, played: Played) -> None:
    rings, x, y, buttons = slots.rings, played.x, played.y, played.buttons
    for slot in range(len(slots.rows)):
        row = slots.rows[slot]
        if row >= 0 and slots.heard_at[slot] >= tick - HOLD_TICKS:
            at = slot * _RING_BYTES + (min(slots.last_tick[slot], tick) & RING - 1) * _SIZE
            x[row], y[row], buttons[row] = _stick(rings[at]), _stick(rings[at + 1]), rings[at + 2]
            played.lag[row] = _believed(slots, slot, rings[at + 3] / LAG_STEPS)
            if rings[at + 4] or rings[at + 5]:
                played.aim[row] = angle_of(rings[at + 4] | rings[at + 5] << 8)
        elif row >= 0:
            x[row], y[row], buttons[row] = held[0, slot], held[1, slot], int(held[2, slot])
            played.lag[row] = 0.0


def _believed(slots: _Slots, slot: int, claimed: float) -> float:
    """An input that is stamped ahead was made that much earlier, which adds to its lag."""
    heard_at, before = slots.heard_at[slot], slots.lag[slot]
    trip: float = min(slots.quickest_trip[slot] + TRIP_RISE, heard_at - slots.seen_tick[slot])
    lag: float = min(min(claimed, MOST_LAG), slots.last_tick[slot] - heard_at + trip + LAG_SLACK)
    if before:
        lag = max(max(before - LAG_SLEW, LAG_SLEW), min(lag, before + LAG_SLEW))
    slots.quickest_trip[slot], slots.lag[slot] = trip, max(0.0, lag)
    return max(0.0, lag)


def _stick(byte: int) -> float:
    return max((byte - 256 if byte > 127 else byte) / STICK_STEPS, -1.0)
