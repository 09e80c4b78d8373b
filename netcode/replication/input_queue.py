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
MOST_QUEUED, LARGEST_PILE = 2, 100_000  # the second in bytes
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


class _Pile(NamedTuple):
    facts: Ints  # for each packet: its slot, last tick, count, seen tick, and the tick it came at
    inputs: Bytes


class InputQueue:
    """The inputs of a room's players, each in a slot. A tick takes exactly one from each.

    Packets come one by one, and are only piled up. A tick sorts them all into their slots."""

    def __init__(self) -> None:
        self._rings, self._rows = bytearray(), array("q")
        ticks = (array("q") for _ in range(3))
        self._slots = _Slots._make((self._rings, *ticks, self._rows, array("d"), array("d")))
        self._facts, self._inputs = array("q"), bytearray()
        self._pile = _Pile._make((self._facts, self._inputs))
        self._held = np.zeros((3, 0))  # what counts while no stamped input does
        self._free: list[int] = []

    def open(self) -> int:
        if not self._free:
            self._free.append(len(self._rows))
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
        self._sort_pile()
        slots, self._held[:, slot] = self._slots, 0
        slots.last_tick[slot], slots.heard_at[slot] = 0, NEVER
        slots.quickest_trip[slot], slots.lag[slot] = MOST_LAG, 0
        self._rings[slot * _RING_BYTES : (slot + 1) * _RING_BYTES] = NEUTRAL * RING

    def hold(self, slots: Array | int, x: Numbers, y: Numbers, buttons: Numbers) -> None:
        """For a protocol that has no ticks: an input stands until the next."""
        self._held[0, slots], self._held[1, slots], self._held[2, slots] = x, y, buttons

    def close(self, slot: int) -> None:
        self._free.append(slot)
        self._rows[slot] = -1

    def put(self, slot: int, last_tick: int, inputs: bytes, seen_tick: int, tick: int) -> None:
        """Stores inputs that came when `tick` was the last one played."""
        if inputs and last_tick <= tick + FURTHEST_AHEAD:
            self._facts.extend((slot, last_tick, len(inputs) // _SIZE, seen_tick, tick))
            self._inputs += inputs
            if len(self._inputs) > LARGEST_PILE:  # A match that is paused takes none.
                self._sort_pile()

    def take(self, tick: int, played: Played) -> None:
        """A late player's last input stands."""
        if self._inputs:
            self._sort_pile()
        _take(self._slots, self._held, tick, played)

    def _sort_pile(self) -> None:
        _sort(self._slots, self._pile)
        del self._facts[:], self._inputs[:]


@kernel
def _sort(slots: _Slots, pile: _Pile) -> None:
    at = end = 0
    while at < len(pile.facts):
        slot, last_tick, count = pile.facts[at], pile.facts[at + 1], pile.facts[at + 2]
        tick, previous, end = pile.facts[at + 4], slots.last_tick[slot], end + count * _SIZE
        if last_tick <= tick:
            # Late, or never meant for a tick. A press and a release that come together both count.
            queued = (
                min(max(previous - tick, 0), MOST_QUEUED) if slots.heard_at[slot] == tick else 0
            )
            last_tick, count = tick + 1 + queued, 1
        first = last_tick - count + 1
        for gap in range(max(previous, tick) + 1, first):  # The last input stands through it.
            _copy(slots.rings, _place(slot, previous), slots.rings, _place(slot, gap))
        for n in range(count):
            _copy(pile.inputs, end - (count - n) * _SIZE, slots.rings, _place(slot, first + n))
        slots.last_tick[slot], slots.heard_at[slot] = last_tick, tick
        slots.seen_tick[slot], at = pile.facts[at + 3], at + 5


def _place(slot: int, tick: int) -> int:
    return slot * _RING_BYTES + (tick & RING - 1) * _SIZE


def _copy(source: Bytes, start: int, target: Bytes, at: int) -> None:
    for n in range(_SIZE):
        target[at + n] = source[start + n]


@kernel
def _take(slots: _Slots, held: Floats, tick: int, played: Played) -> None:
    rings, x, y, buttons = slots.rings, played.x, played.y, played.buttons
    for slot in range(len(slots.rows)):
        row = slots.rows[slot]
        if row >= 0 and slots.heard_at[slot] >= tick - HOLD_TICKS:
            at = _place(slot, min(slots.last_tick[slot], tick))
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
