"""Tick-stamped inputs. Each packet repeats all that the server is not yet known to have."""

import math
import struct
from typing import NamedTuple

from netcode.basics import TICK_RATE, WireError

HEADER = struct.Struct("<BIIII")  # epoch, number, newest snapshot, earlier ones, last input's tick
INPUT = struct.Struct("<bbB")  # stick x, stick y, buttons
AIM = struct.Struct("<H")  # may end a packet, where the controls have one
AIM_STEPS = 1 << 16  # in a turn
STICK_STEPS = 127
MOST_IN_A_PACKET = 64
FURTHEST_AHEAD = 180  # ticks
HOLD_TICKS = TICK_RATE // 2  # a silent player's last input stands for this long
NEUTRAL = INPUT.pack(0, 0, 0)
_PACKET_SIZES = {HEADER.size + count * INPUT.size for count in range(MOST_IN_A_PACKET + 1)}
AIMED_SIZES = {size + AIM.size for size in _PACKET_SIZES}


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


def split_aim(data: bytes) -> tuple[bytes, float]:
    """One of the `AIMED_SIZES`: the packet without its aim, and the angle."""
    (steps,) = AIM.unpack(data[-AIM.size :])
    return data[: -AIM.size], math.remainder(steps / AIM_STEPS, 1) * math.tau


def pack_aim(angle: float) -> bytes:
    return AIM.pack(round(angle / math.tau * AIM_STEPS) % AIM_STEPS)


def pack(x: float, y: float, buttons: int) -> bytes:
    scale = STICK_STEPS / max(1.0, abs(x), abs(y))
    return INPUT.pack(round(x * scale), round(y * scale), buttons)


def unpack(packed: bytes) -> tuple[float, float, int]:
    x, y, buttons = INPUT.unpack(packed)
    return x / STICK_STEPS, y / STICK_STEPS, buttons
