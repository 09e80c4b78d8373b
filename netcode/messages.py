"""The native messages that must arrive, each declared once.

They travel as JSON in the envelope `{"type": ..., "data": {"command": ..., ...}}`.
"""

from typing import Annotated, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from netcode.basics import WireError
from netcode.snapshot import Layout

VERSION = 1
SEAT_SECONDS = 60  # how long a dropped player's seat is kept

HudValue = str | int | float
Colour = Annotated[int, Meta(ge=0, le=0xFFFFFF)]
Side = Annotated[int, Meta(ge=1, le=30_000)]


class Backdrop(Struct, frozen=True):
    """The map: its size in pixels, its colour, and the spacing of its grid (0 for none)."""

    width: Side = 1600
    height: Side = 1200
    colour: Colour = 0x0D1226
    grid: Annotated[int, Meta(ge=0, le=30_000)] = 100


class Controls(Struct, frozen=True):
    """What a player can do. Each button is named by a translation key; four at most."""

    stick: bool = True
    buttons: Annotated[tuple[str, ...], Meta(max_length=4)] = ()


class Standing(Struct, frozen=True, array_like=True):
    """One row of a ranking. Players with equal scores share a place."""

    place: int
    id: int
    name: str
    score: int | None


class ModInfo(Struct, frozen=True):
    name: str
    version: str
    predicted: bool


class Message(Struct, tag_field="command", rename="camel"):
    pass


class Hello(Message, tag="hello"):
    version: int
    name: str = ""
    token: str | None = None


class Restart(Message, tag="restart"):
    pass


class GetRecords(Message, tag="get-records"):
    pass


class GetScene(Message, tag="get-scene"):
    """Asks for the scene again in a new epoch, and so for every entity whole."""


class Leave(Message, tag="leave"):
    pass


class Welcome(Message, tag="welcome"):
    player_id: int
    name: str
    token: str
    session: Annotated[int, Meta(ge=0, le=0xFFFFFFFF)]
    key: Annotated[bytes, Meta(min_length=32, max_length=32)]
    udp_port: Annotated[int, Meta(ge=1, le=0xFFFF)]


class Scene(Message, tag="scene"):
    """All that is needed to read the snapshots of one epoch, and to predict and draw them."""

    epoch: Annotated[int, Meta(ge=0, le=255)]
    mode: str
    snapshot_ticks: Annotated[int, Meta(ge=1, le=120)]
    backdrop: Backdrop
    controls: Controls
    components: tuple[Layout, ...]
    predicted: tuple[str, ...]
    mods: tuple[ModInfo, ...]
    settings: dict[str, dict[str, object]]
    translations: dict[str, dict[str, str]]


class Board(Message, tag="board"):
    """The live ranking: its top ten, and the receiver's own row when that is lower."""

    players: int
    rows: tuple[Standing, ...]


class Hud(Message, tag="hud"):
    values: dict[str, HudValue]


class Died(Message, tag="died"):
    tick: int
    by: int | None
    score: int
    rank: int | None


class RoundEnded(Message, tag="round-ended"):
    rows: tuple[Standing, ...]


class Records(Message, tag="records"):
    rows: tuple[Standing, ...]


class Refusal(Message, tag="error"):
    """`reason_key` is also a translation key, and `details` fill in its blanks."""

    reason_key: str
    details: dict[str, str | int] = {}


Command = Hello | Restart | GetRecords | GetScene | Leave
Notice = Welcome | Scene | Board | Hud | Died | RoundEnded | Records | Refusal
Kind = Literal["command", "sync", "result", "error"]
_Data = TypeVar("_Data")


class Envelope(Struct, Generic[_Data]):
    type: Kind
    data: _Data


_KINDS: dict[type, Kind] = {Welcome: "result", Records: "result", Refusal: "error"}
_commands = msgspec.json.Decoder(Envelope[Command])
_notices = msgspec.json.Decoder(Envelope[Notice])


def encode(message: Command | Notice) -> str:
    kind: Kind = "command" if isinstance(message, Command) else _KINDS.get(type(message), "sync")
    return msgspec.json.encode(Envelope(kind, message)).decode()


def decode_command(text: str) -> Command:
    return _decode(_commands, text)


def decode_notice(text: str) -> Notice:
    return _decode(_notices, text)


def _decode(decoder: msgspec.json.Decoder[Envelope[_Data]], text: str) -> _Data:
    try:
        return decoder.decode(text).data
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise WireError(str(error)) from None
