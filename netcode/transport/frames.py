"""A server's end of WebSocket framing (RFC 6455), with no extensions.

Each phone sends 30 small messages a second. aiohttp's reader would wake a task for each, which
costs more than all that the game does with it.
"""

import struct
from collections.abc import Iterator

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
NORMAL, PROTOCOL_ERROR, NOT_TEXT, POLICY_VIOLATION, TOO_BIG = 1000, 1002, 1007, 1008, 1009
_FINAL = _MASKED = 0x80
_SHORT, _MEDIUM, _LONG = map(struct.Struct, (">BB", ">BBH", ">BBQ"))


_LONE_HEADS = [bytes((_FINAL | BINARY, _MASKED | size)) for size in range(126)]


class FrameError(Exception):
    def __init__(self, code: int) -> None:
        self.code = code  # to close with


def encode(kind: int, payload: bytes) -> bytes:
    first, size = _FINAL | kind, len(payload)
    if size < 126:
        return _SHORT.pack(first, size) + payload
    head = _MEDIUM.pack(first, 126, size) if size < 1 << 16 else _LONG.pack(first, 127, size)
    return head + payload


def _unmasked(mask: bytes, payload: bytes) -> bytes:
    size = len(payload)
    return (int.from_bytes(payload) ^ int.from_bytes((mask * (size // 4 + 1))[:size])).to_bytes(
        size
    )


def _check_farewell(payload: bytes) -> None:
    """1004 to 1006 and 1015 are never sent, and nothing is assigned from there up to 2999."""
    code = int.from_bytes(payload[:2])
    if not (1000 <= code <= 1003 or 1007 <= code <= 1014 or 3000 <= code <= 4999):
        raise FrameError(PROTOCOL_ERROR)
    try:
        payload[2:].decode()
    except UnicodeDecodeError:
        raise FrameError(NOT_TEXT) from None


class Reader:
    def __init__(self, largest: int) -> None:
        self.largest = largest
        self._unread = b""
        self._begun: tuple[int, bytes] | None = None  # a message that is not yet whole

    def lone_packet(self, data: bytes) -> bytes | None:
        """The payload, if these bytes are just one short binary message, as nearly all are.
        Otherwise, give them to `feed`."""
        size = len(data) - 6
        if self._unread or self._begun or not 0 < size < 126 or data[:2] != _LONE_HEADS[size]:
            return None
        return _unmasked(data[2:6], data[6:])

    def feed(self, data: bytes) -> Iterator[tuple[int, bytes]]:
        """The kind and payload of each frame, with an unfinished message's as CONTINUATION and
        no bytes, and its last as the whole. Raises FrameError."""
        data, at = self._unread + data, 0
        while len(data) - at >= 2:
            first, size, mask_at = data[at], data[at + 1] - _MASKED, at + 2
            if size < 0:
                raise FrameError(PROTOCOL_ERROR)
            if size >= 126:
                mask_at += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : mask_at])  # too small, until all has come
            if size > self.largest:
                raise FrameError(TOO_BIG)
            if (end := mask_at + 4 + size) > len(data):
                break
            payload, at = _unmasked(data[mask_at : mask_at + 4], data[mask_at + 4 : end]), end
            yield self._assemble(first, payload)
        self._unread = data[at:]

    def _assemble(self, first: int, payload: bytes) -> tuple[int, bytes]:
        kind, final = first & ~_FINAL, first & _FINAL
        if kind in (CLOSE, PING, PONG) and final and len(payload) < 126:
            if kind == CLOSE and payload:
                _check_farewell(payload)
            return kind, payload
        if kind == CONTINUATION and self._begun:
            kind, payload = self._begun[0], self._begun[1] + payload
        elif kind not in (TEXT, BINARY) or self._begun:
            raise FrameError(PROTOCOL_ERROR)
        if len(payload) > self.largest:
            raise FrameError(TOO_BIG)
        self._begun = None if final else (kind, payload)
        return (kind, payload) if final else (CONTINUATION, b"")
