"""Tick-stamped inputs. Each packet repeats all that the server is not yet known to have."""

import math
import struct
from typing import NamedTuple

from netcode.basics import TICK_RATE, WireError

HEADER = struct.Struct("<BIIII")  # epoch, number, newest snapshot, earlier ones, last input's tick
INPUT = struct.Struct("<bbBBH")  # stick x, stick y, buttons, lag, aim
SHORT_SIZE = 3  # A simple client may leave out every lag and aim.
END = b"\0"  # follows whole inputs, so that a packet's size says which kind it holds
STICK_STEPS = 127
LAG_STEPS = 8  # in a tick
MOST_LAG = TICK_RATE // 4  # ticks by which a player may see others behind themselves
AIM_STEPS = 0xFFFF  # in a turn. They count from 1, since 0 is no aim
MOST_IN_A_PACKET = 64
FURTHEST_AHEAD = 180  # ticks
HOLD_TICKS = TICK_RATE // 2  # a silent player's last input stands for this long
NEUTRAL = bytes(INPUT.size)
_COUNTS = range(MOST_IN_A_PACKET + 1)
_WHOLE_SIZES = {HEADER.size + count * INPUT.size + len(END) for count in _COUNTS}
_SHORT_SIZES = {HEADER.size + count * SHORT_SIZE for count in _COUNTS}
_LEFT_OUT = bytes(INPUT.size - SHORT_SIZE)


class Packet(NamedTuple):
    epoch: int
    number: int
    newest_snapshot: int
    earlier_snapshots: int
    last_tick: int
    inputs: bytes

    def encode(self) -> bytes:
        return HEADER.pack(*self[:-1]) + self.inputs + END


def decode(data: bytes) -> tuple[int, int, int, int, int, bytes]:
    """A Packet's fields. Making the named tuple would take as long as all the rest."""
    if (size := len(data)) in _WHOLE_SIZES:
        packed = data[HEADER.size : -len(END)]
    elif size == HEADER.size + SHORT_SIZE:
        packed = data[HEADER.size :] + _LEFT_OUT
    elif size in _SHORT_SIZES:
        packed = b""
        for at in range(HEADER.size, size, SHORT_SIZE):
            packed += data[at : at + SHORT_SIZE] + _LEFT_OUT
    else:
        raise WireError(f"{size} bytes are not an input packet")
    epoch, number, newest, earlier, last_tick = HEADER.unpack_from(data)
    return epoch, number, newest, earlier, last_tick, packed


def pack(x: float, y: float, buttons: int, aim: float | None = None, lag: float = 0) -> bytes:
    """`lag` is the ticks by which the screen shows others behind its own player."""
    scale = STICK_STEPS / max(1.0, abs(x), abs(y))
    aim_steps = 0 if aim is None else round(aim / math.tau * AIM_STEPS) % AIM_STEPS + 1
    lag_steps = round(min(max(lag, 0), MOST_LAG) * LAG_STEPS)
    return INPUT.pack(round(x * scale), round(y * scale), buttons, lag_steps, aim_steps)


def unpack(packed: bytes) -> tuple[float, float, int, float | None]:
    """The stick, the buttons and the aim."""
    x, y, buttons, _, aim = INPUT.unpack(packed)
    return x / STICK_STEPS, y / STICK_STEPS, buttons, angle_of(aim) if aim else None


def angle_of(steps: int) -> float:
    turns = (steps - 1) / AIM_STEPS
    return (turns - 1 if turns > 0.5 else turns) * math.tau
