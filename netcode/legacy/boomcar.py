"""The boom car API's messages. Those that the native protocol has too are the native structs."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from netcode.basics import WireError
from netcode.protocol import commands

Kind = Literal["sync", "result", "error"]
Number = Annotated[int, Meta(ge=-(2**53), le=2**53)] | Annotated[float, Meta(ge=-1e18, le=1e18)]
CONTROLS = "car-straight", "car-left", "car-right", "car-turbo"
CAR_COMMANDS = {
    *(name + suffix for name in (*CONTROLS, "car-collision") for suffix in ("", "-cancel")),
    "car-ranking",
    "game-end",
}
QUESTIONS = "get-users", "get-members"
Shared = (
    commands.JoinEvent
    | commands.SetNickname
    | commands.SetAdmin
    | commands.GivePassword
    | commands.GameStart
    | commands.GameRise
)
# What a command with a missing or unusable argument is answered with.
MISUSE = {
    "join-event": "ERR_EVENT_NOT_FOUND",
    "set-nickname": "ERR_NICKNAME_NOT_VALID",
    "set-admin": "ERR_PERMISSION_DENY",
}


class Point(Struct):
    """JavaScript sends NaN as null."""

    x: Number | None = 0
    y: Number | None = 0
    z: Number | None = 0


class Report(Struct, omit_defaults=True):
    """A car's figures. An id that comes with them is never read."""

    position: Point | None = None
    speed: Number | None = None
    lap: Number | None = None
    rank: Number | None = None


class _Named(Struct):
    command: commands.Text


class Request(Struct):
    data: Any = None
    hash: commands.Text | Number | None = None

    def name(self) -> str:
        return str(_convert(self.data, _Named).command)

    def shared(self) -> Shared:
        command: Shared = _convert(self.data, Shared)
        return command

    def report(self) -> Report:
        report: Report = _convert(self.data, Report)
        return report


def decode(message: object) -> Request:
    request: Request = _convert(message, Request)
    return request


def encode(kind: Kind, data: dict[str, object], echo: object = None) -> bytes:
    message = {"type": kind, "data": data}
    return msgspec.json.encode(message if echo is None else message | {"hash": echo})


def _convert(value: object, kind: Any) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise WireError(str(error)) from None
