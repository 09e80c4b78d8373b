"""Native UDP datagrams: a kind, a body, and a keyed BLAKE2s tag over both.

Every datagram from a client carries a counter, against replays, and a cookie that the server sent
to the client's address, which proves that someone at that address asked for the stream.
"""

import struct
from hashlib import blake2s
from hmac import compare_digest

from netcode.basics import WireError

LARGEST_DATAGRAM = 1200
KEY_BYTES, TAG_BYTES, COOKIE_BYTES = 32, 8, 8
LARGEST_SNAPSHOT = LARGEST_DATAGRAM - 1 - TAG_BYTES

FROM_CLIENT, SNAPSHOT, CHALLENGE = b"\x01", b"\x02", b"\x03"
NAME_BYTES = 5
CLIENT_HEADER = struct.Struct(f"<{NAME_BYTES}sI{COOKIE_BYTES}s")  # name, counter, cookie
CHALLENGE_BODY = struct.Struct(f"<I{COOKIE_BYTES}s")  # the counter that it answers, cookie


class Key:
    __slots__ = ("_keyed",)

    def __init__(self, secret: bytes) -> None:
        self._keyed = blake2s(key=secret, digest_size=TAG_BYTES)  # a copy is quicker than a new one

    def seal(self, message: bytes) -> bytes:
        """Of a kind and a body."""
        tag = self._keyed.copy()
        tag.update(message)
        return message + tag.digest()

    def unseal(self, datagram: bytes) -> bytes:
        tag = self._keyed.copy()
        tag.update(message := datagram[:-TAG_BYTES])
        if not compare_digest(tag.digest(), datagram[-TAG_BYTES:]):
            raise WireError("the datagram's tag is wrong")
        return message


def name_of(session: int) -> bytes:
    """How each of a session's datagrams begins, which says whose key to try."""
    return FROM_CLIENT + session.to_bytes(4, "little")
