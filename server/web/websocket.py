"""A WebSocket, as a gateway's pipe."""

import asyncio
import contextlib
import time

from aiohttp import WSCloseCode, WSMsgType, web

from server.gateways.ports import MessageGateway
from server.limits import HOPELESS_MESSAGES, LARGEST_MESSAGE, LOGIN_SECONDS, MESSAGES, Allowance
from server.tally import drops, traffic

HEARTBEAT_SECONDS, GOODBYE_SECONDS = 10, 2
CONGESTED_MESSAGES = 8


class WebSocketPipe:
    """A send to a stalled WebSocket waits, so a task of its own does the sending."""

    def __init__(self, socket: web.WebSocketResponse, request: web.Request, site: str) -> None:
        self.site, self.address = site, request.remote or ""
        self._socket, self._transport = socket, request.transport
        self._queue: asyncio.Queue[str | bytes | None] = asyncio.Queue()
        self.closed = False
        self.deadline: asyncio.TimerHandle
        self.writer = asyncio.create_task(self._write())

    @property
    def congested(self) -> bool:
        buffered = self._transport and self._transport.get_write_buffer_size()
        return bool(buffered) or self._queue.qsize() >= CONGESTED_MESSAGES

    def send(self, data: str | bytes) -> None:
        if self._queue.qsize() < HOPELESS_MESSAGES:
            traffic.tcp_out += len(data)
            self._queue.put_nowait(data)
        else:
            self.cut("stalled_client")

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._queue.put_nowait(None)
            # A client that does not read would hold the goodbye up for ever.
            self.deadline.cancel()
            self.deadline = asyncio.get_running_loop().call_later(
                GOODBYE_SECONDS, self.cut, "stalled_client"
            )

    def cut(self, cause: str) -> None:
        self.closed = True
        if self._transport and not self._transport.is_closing():
            drops[cause] += 1
            self._transport.abort()

    async def _write(self) -> None:
        with contextlib.suppress(ConnectionError):
            while (data := await self._queue.get()) is not None:
                if isinstance(data, str):
                    await self._socket.send_str(data)
                else:
                    await self._socket.send_bytes(data)
            await self._socket.close()


async def carry(request: web.Request, gateway: MessageGateway, site: str) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(
        timeout=1, heartbeat=HEARTBEAT_SECONDS, compress=False, max_msg_size=LARGEST_MESSAGE
    )
    await socket.prepare(request)
    pipe = WebSocketPipe(socket, request, site)

    def close_unless_greeted() -> None:
        if not gateway.knows(pipe):
            drops["login_timeout"] += 1
            pipe.close()

    allowance = Allowance(MESSAGES)
    pipe.deadline = asyncio.get_running_loop().call_later(LOGIN_SECONDS, close_unless_greeted)
    try:
        gateway.connect(pipe)
        async for message in socket:
            if not allowance.spend(time.monotonic()):
                await socket.close(
                    code=WSCloseCode.POLICY_VIOLATION, message=b"ERR_TOO_FAST", drain=False
                )
                drops["flood"] += 1
            elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY) and not pipe.closed:
                gateway.receive(pipe, message.data)
    finally:
        gateway.disconnect(pipe)
        pipe.deadline.cancel()
        pipe.writer.cancel()
    return socket
