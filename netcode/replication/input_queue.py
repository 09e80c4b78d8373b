"""Players' inputs, waiting for their ticks."""

from array import array
from typing import NamedTuple

import numpy as np

from netcode.basics import Array, grown
from netcode.compiled.kernel import Bytes, Floats, Ints, kernel
from netcode.protocol.inputs import FURTHEST_AHEAD, HOLD_TICKS, INPUT, NEUTRAL, STICK_STEPS

RING = 256  # ticks: FURTHEST_AHEAD, and a packet's worth behind
MOST_QUEUED = 2
Numbers = Array | float
NEVER = -HOLD_TICKS - 1
_SIZE, _RING_BYTES = INPUT.size, RING * INPUT.size


class _Slots(NamedTuple):
    rings: Bytes
    last_tick: Ints
    heard_at: Ints
    rows: Ints


class InputQueue:
    """The inputs of a room's players, each in a slot. A tick takes exactly one from each.

    Packets come one by one, and are stored with plain slices. A tick reads all slots at once."""

    def __init__(self) -> None:
        self._rings = bytearray()
        self._last_tick, self._heard_at = array("q"), array("q")
        self._rows = array("q")  # where in the columns each slot's inputs go, or -1
        self._held = np.zeros((3, 0))  # what counts while no stamped input does
        self._free: list[int] = []
        self._slots = _Slots._make((self._rings, self._last_tick, self._heard_at, self._rows))

    def open(self) -> int:
        if not self._free:
            self._free.append(len(self._last_tick))
            self._rings += bytes(_RING_BYTES)
            for column in self._last_tick, self._heard_at, self._rows:
                column.append(-1)
        slot = self._free.pop()
        if slot >= self._held.shape[1]:
            self._held = grown(self._held, 2 * slot + 1, axis=1)
        self.clear(slot)
        return slot

    def aim(self, slot: int, row: int) -> None:
        self._rows[slot] = row

    def rows_of(self, slots: Array) -> Array:
        return np.array(self._rows)[slots]

    def clear(self, slot: int) -> None:
        self._last_tick[slot], self._heard_at[slot], self._held[:, slot] = 0, NEVER, 0
        self._write(slot, 0, NEUTRAL * RING)

    def hold(self, slots: Array | int, x: Numbers, y: Numbers, buttons: Numbers) -> None:
        """For a protocol that has no ticks: an input stands until the next."""
        self._held[0, slots], self._held[1, slots], self._held[2, slots] = x, y, buttons

    def close(self, slot: int) -> None:
        self._free.append(slot)
        self._rows[slot] = -1

    def put(self, slot: int, last_tick: int, inputs: bytes, tick: int) -> None:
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

    def take(self, tick: int, x: Array, y: Array, buttons: Array) -> None:
        """Writes a tick's inputs into these columns. A late player's last input stands."""
        _take(self._slots, self._held, tick, x, y, buttons)

    def _write(self, slot: int, first_tick: int, inputs: bytes) -> None:
        start, at = slot * _RING_BYTES, first_tick % RING * _SIZE
        if (over := at + len(inputs) - _RING_BYTES) > 0:
            self._rings[start : start + over], inputs = inputs[-over:], inputs[:-over]
        self._rings[start + at : start + at + len(inputs)] = inputs


@kernel
def _take(slots: _Slots, held: Floats, tick: int, x: Floats, y: Floats, buttons: Ints) -> None:
    rings, last_tick, heard_at, rows = slots.rings, slots.last_tick, slots.heard_at, slots.rows
    for slot in range(len(rows)):
        row = rows[slot]
        if row >= 0 and heard_at[slot] >= tick - HOLD_TICKS:
            at = slot * _RING_BYTES + (min(last_tick[slot], tick) & RING - 1) * _SIZE
            x[row], y[row], buttons[row] = _stick(rings[at]), _stick(rings[at + 1]), rings[at + 2]
        elif row >= 0:
            x[row], y[row], buttons[row] = held[0, slot], held[1, slot], int(held[2, slot])


def _stick(byte: int) -> float:
    return max((byte - 256 if byte > 127 else byte) / STICK_STEPS, -1.0)
