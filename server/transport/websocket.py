"""A WebSocket, as a gateway's pipe."""

import asyncio
import struct
import time
from collections.abc import Callable

from aiohttp import WSCloseCode, WSMsgType, web

from server.monitoring.counters import drops, traffic
from server.transport import limits
from server.transport.ports import MessageGateway

HEARTBEAT_SECONDS, GOODBYE_SECONDS = 10, 2
_SHORT, _MEDIUM, _LONG = map(struct.Struct, (">BB", ">BBH", ">BBQ"))


class WebSocketPipe:
    """aiohttp's send is a coroutine, and waits for a stalled client. Waking a task for each message
    costs more than the send itself, so frames go straight to the transport."""

    def __init__(self, transport: asyncio.Transport, site: str, address: str) -> None:
        self.site, self.address = site, address
        self.closed = False
        self.deadline: asyncio.TimerHandle | None = None
        self._transport = transport

    @property
    def congested(self) -> bool:
        return self._transport.get_write_buffer_size() > 0

    def send(self, data: str | bytes) -> None:
        if self._transport.get_write_buffer_size() > limits.HOPELESS_BYTES:
            self._cut()
        elif isinstance(data, str):
            self._write(WSMsgType.TEXT, data.encode())
        else:
            self._write(WSMsgType.BINARY, data)

    def pong(self, data: bytes) -> None:
        self._write(WSMsgType.PONG, data)

    def close(self, code: WSCloseCode = WSCloseCode.OK, reason: bytes = b"") -> None:
        if not self.closed:
            self._write(WSMsgType.CLOSE, code.to_bytes(2, "big") + reason)
            self.closed = True
            self.wait(GOODBYE_SECONDS, self._cut)

    def wait(self, seconds: float, then: Callable[[], object]) -> None:
        if self.deadline:
            self.deadline.cancel()
        self.deadline = asyncio.get_running_loop().call_later(seconds, then)

    def _write(self, kind: WSMsgType, payload: bytes) -> None:
        if self.closed or self._transport.is_closing():
            return
        first, size = 0x80 | kind, len(payload)
        if size < 126:
            head = _SHORT.pack(first, size)
        else:
            head = (
                _MEDIUM.pack(first, 126, size) if size < 1 << 16 else _LONG.pack(first, 127, size)
            )
        traffic.tcp_out += size
        self._transport.write(head + payload)

    def _cut(self) -> None:
        drops["stalled_client"] += not self._transport.is_closing()
        self._transport.abort()


async def carry(request: web.Request, gateway: MessageGateway, site: str) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(
        timeout=1,
        heartbeat=HEARTBEAT_SECONDS,
        autoping=False,  # so that pings count as messages
        compress=False,
        max_msg_size=limits.LARGEST_MESSAGE + 1,
    )
    await socket.prepare(request)
    if not request.transport:
        return socket
    pipe = WebSocketPipe(request.transport, site, request.remote or "")
    allowance = limits.Allowance(limits.MESSAGES)

    def close_unless_greeted() -> None:
        if not gateway.knows(pipe):
            drops["login_timeout"] += 1
            pipe.close()

    pipe.wait(limits.LOGIN_SECONDS, close_unless_greeted)
    try:
        gateway.connect(pipe)
        async for message in socket:
            if pipe.closed:
                continue
            if not allowance.spend(time.monotonic()):
                drops["flood"] += 1
                pipe.close(WSCloseCode.POLICY_VIOLATION, b"ERR_TOO_FAST")
            elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                gateway.receive(pipe, message.data)
            elif message.type is WSMsgType.PING:
                pipe.pong(bytes(message.data))
    finally:
        pipe.closed = True
        gateway.disconnect(pipe)
        if pipe.deadline:
            pipe.deadline.cancel()
    return socket
