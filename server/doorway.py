"""Where every TCP connection begins. Its first line tells a classic login from HTTP."""

import asyncio
import socket
from collections.abc import Callable
from typing import cast

from netcode import classic
from netcode.basics import WireError
from server.gateways.eraser import ClassicClient, ClassicGateway
from server.limits import LOGIN_SECONDS, LONGEST_LINE
from server.refusal import RefusedError

# Small buffers, so that a client that has stopped reading is soon known to be congested.
SOCKET_BUFFER, WRITE_BUFFER = 32 << 10, 16 << 10


class Doorway(asyncio.Protocol):
    """For a classic client it stays on, as the pipe."""

    def __init__(self, gateway: ClassicGateway, http: Callable[[], asyncio.Protocol]) -> None:
        self.congested = False
        self.site = self.address = ""
        self._gateway = gateway
        self._http = http
        self._client: ClassicClient | None = None
        self._unread = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._deadline = asyncio.get_running_loop().call_later(LOGIN_SECONDS, transport.close)

    def data_received(self, data: bytes) -> None:
        self._unread += data
        if self._client is None and b"\n" in self._unread[:LONGEST_LINE]:
            self._deadline.cancel()
            first, _, rest = self._unread.partition(b"\n")
            if b"\t" not in first:
                self._hand_to_http()
                return
            self._unread = rest
            self._log_in(first)
        if self._client:
            *lines, self._unread = self._unread.split(b"\n")
            for line in dict.fromkeys(lines):  # saying either command twice changes nothing
                self._gateway.line(self._client, line)
        if len(self._unread) >= LONGEST_LINE:
            self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        if self._client:
            self._gateway.disconnect(self._client)

    def pause_writing(self) -> None:
        self.congested = True

    def resume_writing(self) -> None:
        self.congested = False

    def send(self, data: str | bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data.encode() if isinstance(data, str) else data)

    def close(self) -> None:
        self._transport.close()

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
            tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._transport.set_write_buffer_limits(WRITE_BUFFER)
            self._client = self._gateway.login(login, self, tcp.getpeername())
        except (WireError, RefusedError, OSError):
            self.close()  # this wire has no line for an error

    def _hand_to_http(self) -> None:
        handler = self._http()
        self._transport.set_protocol(handler)
        handler.connection_made(self._transport)
        handler.data_received(self._unread)
