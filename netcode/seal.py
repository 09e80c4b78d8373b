"""Native UDP datagrams: a kind, a body, and a keyed BLAKE2s tag over both.

Every datagram from a client carries a counter, against replays, and a cookie that the server sent
to the client's address, which proves that someone at that address asked for the stream.
"""

import hmac
import struct
from hashlib import blake2s
from typing import NamedTuple

from netcode.basics import WireError

LARGEST_DATAGRAM = 1200
KEY_BYTES, TAG_BYTES, COOKIE_BYTES = 32, 8, 8
LARGEST_SNAPSHOT = LARGEST_DATAGRAM - 1 - TAG_BYTES

FROM_CLIENT, SNAPSHOT, CHALLENGE = b"\x01", b"\x02", b"\x03"
CLIENT_HEADER = struct.Struct(f"<II{COOKIE_BYTES}s")  # session, counter, cookie
CHALLENGE_BODY = struct.Struct(f"<I{COOKIE_BYTES}s")  # the counter that it answers, cookie


class FromClient(NamedTuple):
    counter: int
    cookie: bytes
    inputs: bytes  # empty in a probe


def seal(key: bytes, kind: bytes, body: bytes) -> bytes:
    signed = kind + body
    return signed + blake2s(signed, key=key, digest_size=TAG_BYTES).digest()


def unseal(key: bytes, datagram: bytes) -> tuple[bytes, bytes]:
    """The kind and body of a datagram that was sealed with this key."""
    kind, body = datagram[:1], datagram[1:-TAG_BYTES]
    if not hmac.compare_digest(seal(key, kind, body), datagram):
        raise WireError("the datagram's tag is wrong")
    return kind, body


def session_of(datagram: bytes) -> int:
    """Whose key to try on a client's datagram."""
    shortest = 1 + CLIENT_HEADER.size + TAG_BYTES
    if datagram[:1] != FROM_CLIENT or not shortest <= len(datagram) <= LARGEST_DATAGRAM:
        raise WireError("not a native client's datagram")
    return int.from_bytes(datagram[1:5], "little")


def open_from_client(key: bytes, datagram: bytes) -> FromClient:
    """Unseals a datagram that `session_of` has accepted."""
    _, body = unseal(key, datagram)
    _, counter, cookie = CLIENT_HEADER.unpack_from(body)
    return FromClient(counter, cookie, body[CLIENT_HEADER.size :])
