"""Tick-stamped inputs. Each packet repeats all that the server is not yet known to have."""

import struct
from array import array
from typing import NamedTuple

import numpy as np

from netcode.basics import TICK_RATE, Array, WireError

HEADER = struct.Struct("<BIIII")  # epoch, number, newest snapshot, earlier ones, last input's tick
INPUT = struct.Struct("<bbB")  # stick x, stick y, buttons
STICK_STEPS = 127
MOST_IN_A_PACKET = 64
FURTHEST_AHEAD = 180  # ticks; with a packet's worth behind, this fits the ring
RING = 256
HOLD_TICKS = TICK_RATE // 2  # a silent player's last input stands for this long
NEUTRAL = INPUT.pack(0, 0, 0)
_SIZE, _RING_BYTES = INPUT.size, RING * INPUT.size
_STICK = np.maximum(np.arange(256, dtype=np.uint8).view(np.int8) / STICK_STEPS, -1)  # by byte
_PACKET_SIZES = {HEADER.size + count * _SIZE for count in range(MOST_IN_A_PACKET + 1)}


class Packet(NamedTuple):
    epoch: int
    number: int
    newest_snapshot: int
    earlier_snapshots: int
    last_tick: int
    inputs: bytes

    def encode(self) -> bytes:
        return HEADER.pack(*self[:-1]) + self.inputs


def decode(data: bytes) -> tuple[int, int, int, int, int, bytes]:
    """A Packet's fields. Making the named tuple would take as long as all the rest."""
    if len(data) not in _PACKET_SIZES:
        raise WireError(f"{len(data)} bytes are not an input packet")
    epoch, number, newest, earlier, last_tick = HEADER.unpack_from(data)
    return epoch, number, newest, earlier, last_tick, data[HEADER.size :]


def pack(x: float, y: float, buttons: int) -> bytes:
    scale = STICK_STEPS / max(1.0, abs(x), abs(y))
    return INPUT.pack(round(x * scale), round(y * scale), buttons)


def unpack(packed: bytes) -> tuple[float, float, int]:
    x, y, buttons = INPUT.unpack(packed)
    return x / STICK_STEPS, y / STICK_STEPS, buttons


class InputQueue:
    """The inputs of a room's players, each in a slot. A tick takes exactly one from each.

    Packets come one by one and are stored with plain slices, which is ten times as fast as numpy
    for so few bytes. A tick reads all slots at once."""

    def __init__(self) -> None:
        self._rings = bytearray()
        self._last_tick, self._heard_at = array("q"), array("q")
        self._arrays: tuple[Array, ...] = ()  # views of those three
        self._free: list[int] = []

    def open(self) -> int:
        if not self._free:
            self._arrays = ()  # a buffer cannot grow while it has a view
            self._free.append(len(self._last_tick))
            self._rings += bytes(_RING_BYTES)
            self._last_tick.append(0)
            self._heard_at.append(0)
        slot = self._free.pop()
        self._last_tick[slot] = 0
        self._write(slot, 0, NEUTRAL * RING)
        return slot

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

    def take(self, slots: Array, tick: int) -> tuple[Array, Array, Array]:
        """Stick x, stick y and buttons for a tick. A late player's last input stands."""
        rings, last_ticks, heard_at = self._arrays = self._arrays or (
            np.frombuffer(self._rings, np.uint8).reshape(-1, _SIZE),
            np.asarray(self._last_tick),
            np.asarray(self._heard_at),
        )
        places = (np.minimum(last_ticks[slots], tick) & RING - 1) + slots * RING
        inputs = rings.take(places, 0).T
        if len(silent := (heard_at[slots] < tick - HOLD_TICKS).nonzero()[0]):
            inputs[:, silent] = 0
        return _STICK.take(inputs[0]), _STICK.take(inputs[1]), inputs[2]

    def _write(self, slot: int, first_tick: int, inputs: bytes) -> None:
        start, at = slot * _RING_BYTES, first_tick % RING * _SIZE
        if (over := at + len(inputs) - _RING_BYTES) > 0:
            self._rings[start : start + over], inputs = inputs[-over:], inputs[:-over]
        self._rings[start + at : start + at + len(inputs)] = inputs
