"""Messages that must arrive travel as JSON: `{"type": ..., "data": {"command": ..., ...}}`."""

import re
from itertools import accumulate
from typing import Generic, Literal, TypeVar, get_args

import msgspec

from netcode.basics import WireError
from netcode.protocol.commands import Command
from netcode.protocol.notices import Answer, Notice, Place, Refusal

VERSION = 2
DEEPEST = 16
_STRINGS = re.compile(r'"(?:[^"\\]|\\.)*"?', re.DOTALL)
SEAT_SECONDS = 60  # how long a dropped player's seat is kept

Kind = Literal["command", "sync", "result", "error"]
_Data = TypeVar("_Data")


class Envelope(msgspec.Struct, Generic[_Data]):
    type: Kind
    data: _Data


_KINDS: dict[type, Kind] = {
    **dict.fromkeys(get_args(Command), "command"),
    **dict.fromkeys(get_args(Answer), "result"),
    Refusal: "error",
}
_commands = msgspec.json.Decoder(Envelope[Command])
_notices = msgspec.json.Decoder(Envelope[Notice])
_documents = msgspec.json.Decoder(Envelope[object])


def encode(message: Command | Notice) -> str:
    return msgspec.json.encode(Envelope(_KINDS.get(type(message), "sync"), message)).decode()


def check_depth(text: str) -> str:
    if text.count("[") + text.count("{") > DEEPEST:
        brackets = (each for each in _STRINGS.sub("", text) if each in "[]{}")
        if max(accumulate(1 if each in "[{" else -1 for each in brackets), default=0) > DEEPEST:
            raise WireError(f"JSON is nested more than {DEEPEST} deep")
    return text


def decode_command(text: str) -> Command:
    return decode(_commands, check_depth(text)).data


def decode_notice(text: str) -> Notice:
    return decode(_notices, text).data


def decode(decoder: msgspec.json.Decoder[_Data], text: str | bytes) -> _Data:
    try:
        return decoder.decode(text)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise WireError(str(error)) from None


def decode_document(text: str) -> object:
    """A notice as plain JSON, with any fields that are new to us. A `change` applies to that."""
    return decode(_documents, text).data


def place_in(document: object) -> Place:
    try:
        return msgspec.convert(document, Place, str_keys=True)
    except msgspec.ValidationError as error:
        raise WireError(str(error)) from None
