"""Native UDP datagrams: a kind, a body, and a keyed BLAKE2s tag over both.

Every datagram from a client carries a counter, against replays, and a cookie that the server sent
to the client's address, which proves that someone at that address asked for the stream.
"""

import functools
import hmac
import struct
from hashlib import blake2s

from netcode.basics import WireError

LARGEST_DATAGRAM = 1200
KEY_BYTES, TAG_BYTES, COOKIE_BYTES = 32, 8, 8
LARGEST_SNAPSHOT = LARGEST_DATAGRAM - 1 - TAG_BYTES

FROM_CLIENT, SNAPSHOT, CHALLENGE = b"\x01", b"\x02", b"\x03"
CLIENT_HEADER = struct.Struct(f"<II{COOKIE_BYTES}s")  # session, counter, cookie
_INPUTS_AT = 1 + CLIENT_HEADER.size
CHALLENGE_BODY = struct.Struct(f"<I{COOKIE_BYTES}s")  # the counter that it answers, cookie


def seal(key: bytes, kind: bytes, body: bytes) -> bytes:
    signed = kind + body
    return signed + _tag(key, signed)


def unseal(key: bytes, datagram: bytes) -> tuple[bytes, bytes]:
    """The kind and body of a datagram that was sealed with this key."""
    kind, body = datagram[:1], datagram[1:-TAG_BYTES]
    if not hmac.compare_digest(seal(key, kind, body), datagram):
        raise WireError("the datagram's tag is wrong")
    return kind, body


def session_of(datagram: bytes) -> int | None:
    """Whose key to try, if this can be a client's datagram at all."""
    if datagram[:1] == FROM_CLIENT and _INPUTS_AT + TAG_BYTES <= len(datagram) <= LARGEST_DATAGRAM:
        return int.from_bytes(datagram[1:5], "little")
    return None


def open_from_client(key: bytes, datagram: bytes) -> tuple[int, bytes, bytes]:
    """The counter, the cookie and the inputs, which a probe lacks, of a datagram that
    `session_of` has accepted."""
    signed = datagram[:-TAG_BYTES]
    if not hmac.compare_digest(_tag(key, signed), datagram[-TAG_BYTES:]):
        raise WireError("the datagram's tag is wrong")
    _, counter, cookie = CLIENT_HEADER.unpack_from(signed, 1)
    return counter, cookie, signed[_INPUTS_AT:]


def _tag(key: bytes, signed: bytes) -> bytes:
    hashed = _keyed(key).copy()
    hashed.update(signed)
    return hashed.digest()


@functools.lru_cache(4096)
def _keyed(key: bytes) -> blake2s:
    """Copying this takes half as long as starting anew."""
    return blake2s(key=key, digest_size=TAG_BYTES)
