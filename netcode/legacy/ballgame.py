"""The Ball Game protocol: JSON text, told apart by `method`."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from netcode.protocol import messages


class _Request(Struct, tag_field="method", rename="camel"):
    """A request's `clientId` and `color` are never read: the connection and its seat say both."""


class Create(_Request, tag="create"):
    pass


class Join(_Request, tag="join"):
    game_id: Annotated[str, Meta(max_length=200)] | None = None


class Play(_Request, tag="play"):
    ball_id: int


Request = Create | Join | Play
# Not strict, since the original page sends a button's number as text.
_requests: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request, strict=False)


def decode(text: str | bytes) -> Request:
    text = text if isinstance(text, str) else text.decode(errors="replace")
    return messages.decode(_requests, messages.check_depth(text))


def encode(method: str, **fields: object) -> str:
    return msgspec.json.encode({"method": method, **fields}).decode()
