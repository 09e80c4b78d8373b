"""A WebSocket, as a gateway's pipe. aiohttp routes the request, and then hands over its bytes."""

import asyncio
import base64
import hashlib
import time
from typing import Any, cast

from aiohttp import web

from netcode.transport import frames
from server.monitoring.counters import drops, traffic
from server.transport import limits
from server.transport.callers import caller_of
from server.transport.listener import divert, widen
from server.transport.ports import Caller, MessageGateway

# A client is pinged after two checks in silence, and is cut after three.
CHECK_SECONDS, GOODBYE_SECONDS = 5, 2
STUCK_SECONDS, BACKLOG_BYTES = 0.1, 64_000
_ACCEPT_SUFFIX = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"  # from RFC 6455


class WebSocketPipe:
    """Nothing here waits: frames go straight to the transport, and messages to the gateway."""

    def __init__(
        self, transport: asyncio.Transport, gateway: MessageGateway, site: str, caller: Caller
    ) -> None:
        self.site, self.caller = site, caller
        self.ended = asyncio.Event()
        self._transport, self._gateway = transport, gateway
        self._reader = frames.Reader(limits.LARGEST_MESSAGE)
        self._allowance = limits.Allowance(limits.MESSAGES)
        self._closed = self._is_backed_up = False
        self._written, self._progress = 0, (-1, 0.0)  # bytes; those that had gone out, and when
        self._checks = self._silent_checks = self._pings = 0
        self._timer = asyncio.get_running_loop().call_later(CHECK_SECONDS, self._check)

    @property
    def congested(self) -> bool:
        """Windows counts a write as waiting until the loop hears that it is done, so what tells
        is that nothing has gone out for a while."""
        if not (self._is_backed_up and (waiting := self._transport.get_write_buffer_size())):
            return False
        if (sent := self._written - waiting) != self._progress[0]:
            self._progress = sent, time.perf_counter()
        return waiting > BACKLOG_BYTES or time.perf_counter() > self._progress[1] + STUCK_SECONDS

    def send(self, *messages: str | bytes) -> None:
        data = b""
        for message in messages:
            if isinstance(message, str):
                data += frames.encode(frames.TEXT, message.encode())
            else:
                data += frames.encode(frames.BINARY, message)
        self._write(data)

    def ping(self) -> int:
        self._write(frames.encode(frames.PING, b""))
        self._pings += 1
        return self._pings - 1

    def widen(self) -> None:
        widen(self._transport)
        self._reader.largest = limits.LARGEST_WIDE_MESSAGE

    def close(self, code: int = frames.NORMAL, reason: bytes = b"") -> None:
        if not self._closed:
            self._write(frames.encode(frames.CLOSE, code.to_bytes(2) + reason))
            self._closed = True
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(GOODBYE_SECONDS, self._cut)

    def feed_data(self, data: bytes) -> tuple[bool, bytes]:
        """As aiohttp calls a parser."""
        self._silent_checks = self._pings = 0
        try:
            packet = None if self._closed else self._reader.lone_packet(data)
            if packet and self._allowance.spend(time.monotonic()):
                self._gateway.receive(self, packet)
                return False, b""
            for kind, payload in self._reader.feed(data):
                self._take(kind, payload)
        except (frames.FrameError, UnicodeDecodeError) as error:
            self.close(error.code if isinstance(error, frames.FrameError) else frames.NOT_TEXT)
            self._transport.close()
        return False, b""

    def feed_eof(self) -> None:
        self._closed = True
        self._timer.cancel()
        self.ended.set()

    def _take(self, kind: int, payload: bytes) -> None:
        if kind == frames.CLOSE:
            self.close()
            self._transport.close()
        elif self._closed:
            pass
        elif not self._allowance.spend(time.monotonic()):
            drops["flood"] += 1
            self.close(frames.POLICY_VIOLATION, b"ERR_TOO_FAST")
        elif kind == frames.BINARY:
            self._gateway.receive(self, payload)
        elif kind == frames.TEXT:
            self._gateway.receive(self, payload.decode())
        elif kind == frames.PING:
            self._write(frames.encode(frames.PONG, payload))

    def _check(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(CHECK_SECONDS, self._check)
        self._checks, self._silent_checks = self._checks + 1, self._silent_checks + 1
        if self._checks * CHECK_SECONDS >= limits.LOGIN_SECONDS and not self._gateway.knows(self):
            drops["login_timeout"] += 1
            self.close()
        elif self._silent_checks == 2:
            self.ping()
        elif self._silent_checks > 2:
            self._cut()

    def _write(self, data: bytes) -> None:
        transport = self._transport
        if self._is_backed_up and transport.get_write_buffer_size() > limits.HOPELESS_BYTES:
            self._cut()
        elif not (self._closed or transport.is_closing()):
            traffic.tcp_out += len(data)
            self._written += len(data)
            transport.write(data)
            self._is_backed_up = transport.get_write_buffer_size() > 0

    def _cut(self) -> None:
        drops["stalled_client"] += not self._transport.is_closing()
        self._transport.abort()


async def carry(request: web.Request, gateway: MessageGateway, site: str) -> web.StreamResponse:
    if not web.WebSocketResponse().can_prepare(request):
        raise web.HTTPBadRequest(text="This address is for a WebSocket.")
    digest = hashlib.sha1(request.headers["Sec-WebSocket-Key"].encode() + _ACCEPT_SUFFIX).digest()
    headers = {"Upgrade": "websocket", "Connection": "upgrade"}
    headers["Sec-WebSocket-Accept"] = base64.b64encode(digest).decode()
    response = web.StreamResponse(status=101, headers=headers)
    await response.prepare(request)
    if not (transport := request.transport):
        return response
    pipe = WebSocketPipe(transport, gateway, site, caller_of(request))
    request.protocol.keep_alive(False)
    try:
        gateway.connect(pipe)
        request.protocol.set_parser(cast(Any, pipe))
        divert(transport, pipe.feed_data)
        await pipe.ended.wait()
    finally:
        pipe.feed_eof()
        gateway.disconnect(pipe)
    return response
