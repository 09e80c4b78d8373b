"""The native snapshot: a header, lines of motion, and the components that changed.

A line is a position and a displacement per tick. It stands until the entity strays from it, so
something that flies straight is sent once. docs/protocol.md gives the bytes.
"""

import math
import struct
from collections.abc import Sequence
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from netcode.basics import Array, WireError

FieldKind = Literal["f32", "i32", "u8", "text"]
Value = float | int | str

HEADER = struct.Struct("<BIHBHB")  # epoch, tick, echo, held, own id, count of lines
LINE = np.dtype([("id", "<u2"), ("x", "<u2"), ("y", "<u2"), ("dx", "<i2"), ("dy", "<i2")])
NUMBERS = {"f32": struct.Struct("<f"), "i32": struct.Struct("<i"), "u8": struct.Struct("<B")}
TEXT_BYTES = 96
NO_ECHO = 255
STEP_UNIT = 1 / 1024  # px a tick
ANGLE_UNIT = math.tau / (1 << 16)  # of the Heading that ends each line, where a scene has those
BORDER = 512  # how far off the map a line can start
LARGEST_STATE = 1000  # bytes of all components together, so that any entity fits a datagram


class Layout(msgspec.Struct, frozen=True):
    """A replicated component. Its name is its id; a private one goes to its owner alone."""

    name: str
    fields: tuple[tuple[str, FieldKind], ...]
    private: bool

    def __post_init__(self) -> None:
        if len(dict(self.fields)) != len(self.fields):
            raise ValueError("two fields have the same name")

    @property
    def largest_size(self) -> int:
        return sum(
            1 + TEXT_BYTES if kind == "text" else NUMBERS[kind].size for _, kind in self.fields
        )


class Header(NamedTuple):
    epoch: int
    tick: int
    echo: int  # the low 16 bits of the newest input packet's number
    held: int  # ticks since that packet came, or NO_ECHO
    own: int
    lines: int


class State(NamedTuple):
    """`present` has a bit for each component that the entity holds: none when it is gone."""

    id: int
    present: int
    values: dict[int, tuple[Value, ...]]  # by the component's index


class Snapshot(NamedTuple):
    header: Header
    line_ids: Array
    lines: Array  # rows of x, y, dx, dy
    states: list[State]
    angles: Array | None = None


def position_unit(width: int, height: int) -> float:
    """Pixels in one step of a line's 16-bit coordinates."""
    return (max(width, height) + 2 * BORDER) / 0xFFFF


def is_behind(lines: Array) -> Array:
    """For rows of x, y, dx, dy: whether each is to be shown at a past tick. An odd dx says so."""
    odd: Array = np.rint(lines[:, 2] / STEP_UNIT) % 2 == 1
    return odd


def heading_among(layouts: Sequence[Layout]) -> int:
    """Its index, or -1. What turns mostly moves too, and a line is far shorter than a state."""
    return next((n for n, each in enumerate(layouts) if each.name == "Heading"), -1)


def mask_size(layouts: Sequence[Layout]) -> int:
    return (len(layouts) + 7) // 8


def decode(data: bytes, layouts: Sequence[Layout], unit: float, angles: bool = False) -> Snapshot:
    """`angles` is as the scene says."""
    fields = LINE.itemsize // 2 + angles
    try:
        header = Header(*HEADER.unpack_from(data))
        packed = np.frombuffer(data, "<u2", header.lines * fields, HEADER.size).reshape(-1, fields)
        states = _decode_states(data, HEADER.size + packed.nbytes, layouts)
    except (struct.error, ValueError, IndexError) as error:
        raise WireError(f"not a snapshot: {error}") from None
    lines = np.empty((header.lines, 4))
    lines[:, :2] = packed[:, 1:3] * unit - BORDER
    signed = packed.view("<i2")
    lines[:, 2:] = signed[:, 3:5] * STEP_UNIT
    return Snapshot(
        header, packed[:, 0], lines, states, signed[:, 5] * ANGLE_UNIT if angles else None
    )


def _decode_states(data: bytes, at: int, layouts: Sequence[Layout]) -> list[State]:
    size = mask_size(layouts)
    start = struct.Struct(f"<H{size}s{size}s")
    states = []
    while at < len(data):
        entity, present, sent = start.unpack_from(data, at)
        at += start.size
        sent = int.from_bytes(sent, "little")
        values = {}
        for index in range(sent.bit_length()):
            if sent >> index & 1:
                values[index], at = _decode_fields(data, at, layouts[index])
        states.append(State(entity, int.from_bytes(present, "little"), values))
    return states


def _decode_fields(data: bytes, at: int, layout: Layout) -> tuple[tuple[Value, ...], int]:
    values: list[Value] = []
    for name, kind in layout.fields:
        if kind == "text":
            (text,) = struct.unpack_from(f"{data[at]}s", data, at + 1)
            values.append(text.decode(errors="ignore"))  # a long text may end in mid-character
            at += 1 + len(text)
        else:
            (number,) = NUMBERS[kind].unpack_from(data, at)
            if not math.isfinite(number):
                raise ValueError(f"{layout.name}.{name} is {number}")
            values.append(number)
            at += NUMBERS[kind].size
    return tuple(values), at
