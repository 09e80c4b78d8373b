"""Socket.IO, as the boom car gateway's sockets.

This reaches into both libraries. tests/hardening/test_socket_io.py shows what each patch is for.
"""

import asyncio
import logging
import re
import time
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
import socketio
from aiohttp import web
from engineio.packet import MESSAGE, Packet
from engineio.payload import Payload

from netcode.legacy.boomcar import Kind
from netcode.protocol.messages import check_depth
from server.monitoring.counters import drops, traffic
from server.refusal import RefusedError
from server.transport import limits
from server.transport.callers import caller_of
from server.transport.ports import Caller, SocketGateway

# A polling client sends all that it has queued in one request, and the library's 16 are too few.
Payload.max_decode_packets = limits.MESSAGES.burst
_QUIET = logging.getLogger(__name__)  # both libraries log every stranger's mistake as an error
_QUIET.setLevel(logging.CRITICAL)


class _Json:
    """Lets a message be encoded once for many clients."""

    @staticmethod
    def dumps(value: object, **_: object) -> str:
        return msgspec.json.encode(value).decode()

    @staticmethod
    def loads(text: str) -> Any:
        try:
            return msgspec.json.decode(text)
        except (msgspec.MsgspecError, RecursionError) as error:
            raise ValueError(error) from None


def _is_acceptable(message: object) -> bool:
    """Within the limits, and a connect, a disconnect or an event with no binary parts."""
    if not isinstance(message, str):
        return False
    if len(message) > limits.LARGEST_MESSAGE or message[:1] not in ("0", "1", "2"):
        return False
    try:
        _Json.loads(check_depth(re.sub(r"^\d(/[^,]*,?)?\d*", "", message) or "0"))
    except ValueError:
        return False
    return True


class _Socket:
    """The library queues without bound for a client that does not read, so this counts for it."""

    def __init__(self, server: socketio.AsyncServer, sid: str, caller: Caller) -> None:
        self.id, self.caller = sid, caller
        self._server = server
        self._link = server.eio.sockets[server.manager.eio_sid_from_sid(sid, "/")]
        self._outbox: asyncio.Queue[tuple[Kind, bytes] | None] = asyncio.Queue()
        self._closed = False
        self.writer = asyncio.create_task(self._write())

    @property
    def congested(self) -> bool:
        return self._waiting >= limits.HOPELESS_MESSAGES // 2

    def emit(self, kind: Kind, message: bytes) -> None:
        if self._closed:
            return
        if self._waiting >= limits.HOPELESS_MESSAGES:
            drops["stalled_client"] += 1
            self.close()
        else:
            traffic.tcp_out += len(message)
            self._outbox.put_nowait((kind, message))

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._outbox.put_nowait(None)

    @property
    def _waiting(self) -> int:
        return int(self._outbox.qsize() + self._link.queue.qsize())

    async def _write(self) -> None:
        while item := await self._outbox.get():
            await self._server.emit(item[0], msgspec.Raw(item[1]), to=self.id)
        await self._server.disconnect(self.id)


class SocketIo:
    def __init__(self, gateway: SocketGateway, most: int) -> None:
        self._gateway, self._most = gateway, most
        self._sockets: dict[str, _Socket] = {}
        self._strangers: dict[str, Callable[[str], None]] = {}  # how to cut each; the oldest first
        self._web_sockets: WeakKeyDictionary[object, asyncio.Transport] = WeakKeyDictionary()
        self._server = socketio.AsyncServer(
            async_mode="aiohttp",
            async_handlers=False,  # or a client's commands could overtake each other
            cors_allowed_origins="*",
            max_http_buffer_size=limits.LARGEST_BATCH,
            http_compression=False,
            json=_Json,
            logger=_QUIET,
            engineio_logger=_QUIET,
        )
        self._greet = self._server.eio.handlers["connect"]
        self._server.eio.on("connect", self._guard)
        self._server.on("connect", self._connect)
        self._server.on("command", self._command)
        self._server.on("disconnect", self._disconnect)

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if "sid" not in request.query and len(self._server.eio.sockets) >= self._most:
            if not self._strangers:
                drops["too_many_connections"] += 1
                raise web.HTTPServiceUnavailable(text="ERR_OVER_CLIENT_AMOUNT")
            self._strangers.pop(next(iter(self._strangers)))("too_many_connections")
        self._note_upgrade(request, self._server.eio.sockets.get(request.query.get("sid")))
        if request.method == "POST":
            if (request.content_length or 0) > limits.LARGEST_BATCH:
                raise web.HTTPRequestEntityTooLarge(
                    limits.LARGEST_BATCH, request.content_length or 0
                )
            try:  # the library reads a body once, and would lose a piece that comes later
                await asyncio.wait_for(request.content.wait_eof(), limits.LOGIN_SECONDS)
            except TimeoutError:
                raise web.HTTPRequestTimeout from None
        response: web.StreamResponse = await self._server.handle_request(request)
        return response

    async def close(self, _: web.Application) -> None:
        await self._server.shutdown()

    def _note_upgrade(self, request: web.Request, link: object) -> None:
        if link and request.transport and "Upgrade" in request.headers:
            self._web_sockets[link] = request.transport

    async def _guard(self, link_id: str, environ: dict[str, Any]) -> None:
        """Puts the limits between a new Engine.IO link and the library, which has none."""
        engine, allowance = self._server.eio, limits.Allowance(limits.MESSAGES)
        link = engine.sockets[link_id]
        receive = link.receive

        def cut(cause: str) -> None:
            # The rest of a batch comes here too, before the link has begun to close.
            if engine.sockets.pop(link_id, None) and not (link.closed or link.closing):
                drops[cause] += 1
                engine.start_background_task(link.close, wait=False)
                if transport := self._web_sockets.get(link):
                    transport.abort()  # the library would wait for the client to hang up

        async def checked(packet: Packet) -> None:
            if not allowance.spend(time.monotonic()):
                cut("flood")
            elif packet.packet_type != MESSAGE or _is_acceptable(packet.data):
                await receive(packet)
            else:
                self._command(self._server.manager.sid_from_eio_sid(link_id, "/"))

        def check_login() -> None:
            self._strangers.pop(link_id, None)
            if not self._server.manager.sid_from_eio_sid(link_id, "/"):
                cut("login_timeout")

        link.receive, self._strangers[link_id] = checked, cut
        self._note_upgrade(environ["aiohttp.request"], link)
        asyncio.get_running_loop().call_later(limits.LOGIN_SECONDS, check_login)
        await self._greet(link_id, environ)

    def _connect(self, sid: str, environ: dict[str, Any], auth: object = None) -> None:
        socket = _Socket(self._server, sid, caller_of(environ["aiohttp.request"]))
        try:
            self._gateway.connect(socket)
        except RefusedError as error:
            socket.writer.cancel()
            raise socketio.exceptions.ConnectionRefusedError(error.reason) from None
        self._sockets[sid] = socket
        self._strangers.pop(self._server.manager.eio_sid_from_sid(sid, "/"), None)

    def _command(self, sid: str, message: object = None, *_: object) -> None:
        if socket := self._sockets.get(sid):
            self._gateway.receive(socket, message)

    def _disconnect(self, sid: str, reason: object = None) -> None:
        if socket := self._sockets.pop(sid, None):
            socket.writer.cancel()
            self._gateway.disconnect(socket)
