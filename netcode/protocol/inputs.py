"""Tick-stamped inputs. Each packet repeats all that the server is not yet known to have."""

import struct
from typing import NamedTuple

from netcode.basics import TICK_RATE, WireError

HEADER = struct.Struct("<BIIII")  # epoch, number, newest snapshot, earlier ones, last input's tick
INPUT = struct.Struct("<bbB")  # stick x, stick y, buttons
STICK_STEPS = 127
MOST_IN_A_PACKET = 64
FURTHEST_AHEAD = 180  # ticks
HOLD_TICKS = TICK_RATE // 2  # a silent player's last input stands for this long
NEUTRAL = INPUT.pack(0, 0, 0)
_PACKET_SIZES = {HEADER.size + count * INPUT.size for count in range(MOST_IN_A_PACKET + 1)}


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
