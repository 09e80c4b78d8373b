"""Tick-stamped inputs. Each packet repeats all that the server is not yet known to have."""

import struct
from typing import NamedTuple

import numpy as np

from netcode.basics import TICK_RATE, Array, WireError, grown

HEADER = struct.Struct("<BIIII")  # epoch, number, newest snapshot, earlier ones, last input's tick
INPUT = struct.Struct("<bbB")  # stick x, stick y, buttons
STICK_STEPS = 127
MOST_IN_A_PACKET = 64
FURTHEST_AHEAD = 180  # ticks; with a packet's worth behind, this fits the ring
RING = 256
HOLD_TICKS = TICK_RATE // 2  # a silent player's last input stands for this long
NEUTRAL = INPUT.pack(0, 0, 0)


class Packet(NamedTuple):
    epoch: int
    number: int
    newest_snapshot: int
    earlier_snapshots: int
    last_tick: int
    inputs: bytes

    def encode(self) -> bytes:
        return HEADER.pack(*self[:-1]) + self.inputs


def decode(data: bytes) -> Packet:
    count, rest = divmod(len(data) - HEADER.size, INPUT.size)
    if rest or not 0 <= count <= MOST_IN_A_PACKET:
        raise WireError(f"{len(data)} bytes are not an input packet")
    return Packet._make((*HEADER.unpack_from(data), data[HEADER.size :]))


def pack(x: float, y: float, buttons: int) -> bytes:
    scale = STICK_STEPS / max(1.0, abs(x), abs(y))
    return INPUT.pack(round(x * scale), round(y * scale), buttons)


def unpack(packed: bytes) -> tuple[float, float, int]:
    x, y, buttons = INPUT.unpack(packed)
    return x / STICK_STEPS, y / STICK_STEPS, buttons


class InputQueue:
    """The inputs of a room's players, each in a slot. A tick takes exactly one from each."""

    def __init__(self) -> None:
        self._ring = np.zeros((0, RING, INPUT.size), np.int8)
        self._last_tick = np.zeros(0, np.int64)
        self._heard_at = np.zeros(0, np.int64)
        self._free: list[int] = []

    def open(self) -> int:
        if not self._free:
            size = 2 * len(self._ring) + 1
            self._free = list(range(len(self._ring), size))
            self._ring = grown(self._ring, size)
            self._last_tick = grown(self._last_tick, size)
            self._heard_at = grown(self._heard_at, size)
        slot = self._free.pop()
        self._ring[slot] = self._last_tick[slot] = 0
        return slot

    def close(self, slot: int) -> None:
        self._free.append(slot)

    def put(self, slot: int, packet: Packet, tick: int) -> None:
        """Stores a packet that came when `tick` was the last one played."""
        if not packet.inputs or packet.last_tick > tick + FURTHEST_AHEAD:
            return
        inputs = np.frombuffer(packet.inputs, np.int8).reshape(-1, INPUT.size)
        first, ring = packet.last_tick - len(inputs) + 1, self._ring[slot]
        previous = int(self._last_tick[slot])
        if first > max(previous, tick) + 1:
            ring[np.arange(max(previous, tick) + 1, first) % RING] = ring[previous % RING]
        ring[np.arange(first, packet.last_tick + 1) % RING] = inputs
        self._last_tick[slot], self._heard_at[slot] = packet.last_tick, tick

    def take(self, slots: Array, tick: int) -> tuple[Array, Array, Array]:
        """Stick x, stick y and buttons for a tick. A late player's last input stands."""
        inputs = self._ring[slots, np.minimum(self._last_tick[slots], tick) % RING]
        inputs[self._heard_at[slots] + HOLD_TICKS < tick] = 0
        return inputs[:, 0] / STICK_STEPS, inputs[:, 1] / STICK_STEPS, inputs[:, 2].view(np.uint8)
