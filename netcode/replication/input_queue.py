"""Players' inputs, waiting for their ticks."""

from array import array

import numpy as np

from netcode.basics import Array, grown
from netcode.protocol.inputs import FURTHEST_AHEAD, HOLD_TICKS, INPUT, NEUTRAL, STICK_STEPS

RING = 256  # ticks: FURTHEST_AHEAD, and a packet's worth behind
Numbers = Array | float
NEVER = -HOLD_TICKS - 1
_SIZE, _RING_BYTES = INPUT.size, RING * INPUT.size
_STICK = np.maximum(np.arange(256, dtype=np.uint8).view(np.int8) / STICK_STEPS, -1)  # by byte


class InputQueue:
    """The inputs of a room's players, each in a slot. A tick takes exactly one from each.

    Packets come one by one and are stored with plain slices, which is ten times as fast as numpy
    for so few bytes. A tick reads all slots at once."""

    def __init__(self) -> None:
        self._rings = bytearray()
        self._last_tick, self._heard_at = array("q"), array("q")
        self._arrays: tuple[Array, ...] = ()  # views of those three
        self._held = np.zeros((3, 0))  # what counts while no stamped input does
        self._free: list[int] = []

    def open(self) -> int:
        if not self._free:
            self._arrays = ()  # a buffer cannot grow while it has a view
            self._free.append(len(self._last_tick))
            self._rings += bytes(_RING_BYTES)
            self._last_tick.append(0)
            self._heard_at.append(0)
        slot = self._free.pop()
        if slot >= self._held.shape[1]:
            self._held = grown(self._held, 2 * slot + 1, axis=1)
        self.clear(slot)
        return slot

    def clear(self, slot: int) -> None:
        self._last_tick[slot], self._heard_at[slot], self._held[:, slot] = 0, NEVER, 0
        self._write(slot, 0, NEUTRAL * RING)

    def hold(self, slots: Array | int, x: Numbers, y: Numbers, buttons: Numbers) -> None:
        """For a protocol that has no ticks: an input stands until the next."""
        self._held[0, slots], self._held[1, slots], self._held[2, slots] = x, y, buttons

    def close(self, slot: int) -> None:
        self._free.append(slot)

    def put(self, slot: int, last_tick: int, inputs: bytes, tick: int) -> None:
        """Stores inputs that came when `tick` was the last one played."""
        if not inputs or last_tick > tick + FURTHEST_AHEAD:
            return
        first, previous = last_tick - len(inputs) // _SIZE + 1, self._last_tick[slot]
        if first > previous + 1 and first > tick + 1:  # the last input stands through a gap
            at, gap_start = slot * _RING_BYTES + previous % RING * _SIZE, max(previous, tick) + 1
            self._write(slot, gap_start, bytes(self._rings[at : at + _SIZE]) * (first - gap_start))
        self._write(slot, first, inputs)
        self._last_tick[slot], self._heard_at[slot] = last_tick, tick

    def take(self, slots: Array, tick: int) -> Array:
        """Rows of stick x, stick y and buttons for a tick. A late player's last input stands."""
        rings, last_ticks, heard_at = self._arrays = self._arrays or (
            np.frombuffer(self._rings, np.uint8).reshape(-1, _SIZE),
            np.asarray(self._last_tick),
            np.asarray(self._heard_at),
        )
        taken = self._held.take(slots, 1)
        if len(stamped := (heard_at[slots] >= tick - HOLD_TICKS).nonzero()[0]):
            slots = slots[stamped]
            inputs = rings.take(
                (np.minimum(last_ticks[slots], tick) & RING - 1) + slots * RING, 0
            ).T
            taken[:2, stamped], taken[2, stamped] = _STICK.take(inputs[:2]), inputs[2]
        return taken

    def _write(self, slot: int, first_tick: int, inputs: bytes) -> None:
        start, at = slot * _RING_BYTES, first_tick % RING * _SIZE
        if (over := at + len(inputs) - _RING_BYTES) > 0:
            self._rings[start : start + over], inputs = inputs[-over:], inputs[:-over]
        self._rings[start + at : start + at + len(inputs)] = inputs
