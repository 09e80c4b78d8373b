"""Where every TCP connection begins. Its first line tells a classic login from HTTP."""

import asyncio
import contextlib
import re
import socket
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

from netcode.basics import WireError
from netcode.legacy import classic
from server.monitoring.counters import drops, traffic
from server.refusal import RefusedError
from server.transport import limits
from server.transport.ports import Caller, LineGateway

# Small buffers, so that a client that has stopped reading is soon known to be congested.
SOCKET_BUFFER, WRITE_BUFFER = 32 << 10, 16 << 10
READ_SIZE = 4096  # at each turn of the loop, so that a flood cannot hold a tick up
WIDE_READ_SIZE = 256 << 10
_REQUEST_LINE = re.compile(rb"[A-Z]+ \S+ HTTP/1\.[01]\r?")
_BUSY = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\nThe server is full.\n"


@dataclass
class Listener:
    """What all connections share."""

    gateway: LineGateway
    http: Callable[[], asyncio.Protocol]
    most: int
    admitted: int = 0
    strangers: dict["TcpConnection", None] = field(default_factory=dict)  # the oldest first


class TcpConnection(asyncio.Protocol):
    """It stays on as a classic client's pipe, or between the socket and aiohttp."""

    def __init__(self, listener: Listener) -> None:
        self.congested = False
        self.site, self.caller = "", Caller()
        self._listener = listener
        self._classic = False  # it has logged in as that
        self._handler: asyncio.Protocol | None = None
        self.reader: Callable[[bytes], object] | None = None  # the handler's, or a WebSocket's
        self._unread = b""
        self._bytes, self._lines = map(limits.Allowance, (limits.BYTES, limits.MESSAGES))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.max_size = READ_SIZE  # type: ignore[attr-defined]
        loop, strangers = asyncio.get_running_loop(), self._listener.strangers
        self._deadline = loop.call_later(limits.LOGIN_SECONDS, self._cut, "login_timeout")
        if len(strangers) >= limits.MOST_STRANGERS:
            next(iter(strangers))._cut("too_many_connections")
        strangers[self] = None

    def data_received(self, data: bytes) -> None:
        traffic.tcp_in += len(data)
        if not self._bytes.spend(time.monotonic(), len(data)):
            self._cut("flood")
        elif self.reader:
            self.reader(data)
        else:
            self._unread += data
            if not self._classic:
                self._read_greeting()
            if self._classic:
                self._read_lines()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        self._listener.admitted -= bool(self._classic or self._handler)
        if self._classic:
            self._listener.gateway.disconnect(self)
        if self._handler:
            self._handler.connection_lost(exc)
        self._classic, self._handler, self.reader = False, None, None

    def pause_writing(self) -> None:
        self.congested = True
        if self._handler:
            self._handler.pause_writing()
            loop = asyncio.get_running_loop()
            self._deadline = loop.call_later(limits.STALL_SECONDS, self._cut, "stalled_client")

    def resume_writing(self) -> None:
        self.congested = False
        if self._handler:
            self._deadline.cancel()
            self._handler.resume_writing()

    def send(self, *messages: str | bytes) -> None:
        if not self._transport.is_closing():
            data = b"".join([each.encode() if isinstance(each, str) else each for each in messages])
            traffic.tcp_out += len(data)
            self._transport.write(data)

    def close(self) -> None:
        self._transport.close()

    def widen(self) -> None:
        if self._transport.max_size != WIDE_READ_SIZE:  # type: ignore[attr-defined]
            self._transport.max_size = WIDE_READ_SIZE  # type: ignore[attr-defined]
            self._bytes = limits.Allowance(limits.WIDE_BYTES)

    def _read_greeting(self) -> None:
        first, ended, rest = self._unread.partition(b"\n")
        if len(first) > limits.LONGEST_LINE or len(self._unread) > limits.LARGEST_HTTP_HEAD:
            self._cut("too_large")
        elif ended and b"\t" in first:
            self._unread = rest
            self._log_in(first)
        elif first.startswith(b"\x16\x03") or (ended and not _REQUEST_LINE.fullmatch(first)):
            self._cut("other_protocol")  # TLS has no first line to wait for
        elif re.search(rb"\n\r?\n", self._unread):  # aiohttp would wait for ever for the rest
            self._hand_to_http()

    def _read_lines(self) -> None:
        *lines, self._unread = self._unread.split(b"\n")
        if len(self._unread) > limits.LONGEST_LINE:
            self._cut("too_large")
        elif not self._lines.spend(time.monotonic(), len(lines)):
            self._cut("flood")
        else:
            for line in dict.fromkeys(lines):  # saying either command twice changes nothing
                self._listener.gateway.line(self, line)

    def _log_in(self, line: bytes) -> None:
        try:
            login = classic.decode_login(line)
            if login.wants_native:
                self.send(classic.encode_line(classic.UPGRADE))
                self.close()
                return
            tcp = self._transport.get_extra_info("socket")
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SOCKET_BUFFER)
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            self._transport.set_write_buffer_limits(WRITE_BUFFER)
            self._listener.gateway.login(login, self, tcp.getpeername())
            self._classic = True
            self._admit()
        except (WireError, RefusedError, OSError):
            drops["login_refused"] += 1
            self.close()  # this protocol has no line for an error

    def _hand_to_http(self) -> None:
        if self._listener.admitted >= self._listener.most:
            drops["too_many_connections"] += 1
            self.send(_BUSY)
            self.close()
            return
        self._admit()
        self._handler, head, self._unread = self._listener.http(), self._unread, b""
        self.reader = self._handler.data_received
        self._handler.connection_made(self._transport)
        self._handler.data_received(head)

    def _admit(self) -> None:
        self._stop_waiting()
        self._listener.admitted += 1
        tcp = self._transport.get_extra_info("socket")
        with contextlib.suppress(OSError):  # it may be gone already
            tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def _stop_waiting(self) -> None:
        self._deadline.cancel()
        self._listener.strangers.pop(self, None)

    def _cut(self, cause: str) -> None:
        drops[cause] += 1
        self._stop_waiting()
        self._transport.abort()


def widen(transport: asyncio.BaseTransport | None) -> None:
    """Lets a connection send far more than a player needs to."""
    if transport and isinstance(connection := transport.get_protocol(), TcpConnection):
        connection.widen()


def divert(transport: asyncio.BaseTransport, reader: Callable[[bytes], object]) -> None:
    """From now on, a connection's bytes go there without passing through aiohttp."""
    if isinstance(connection := transport.get_protocol(), TcpConnection):
        connection.reader = reader
