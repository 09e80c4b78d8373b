"""A WebSocket, as a gateway's pipe."""

import asyncio
import contextlib

from aiohttp import WSMsgType, web

from server.gateways.ports import MessageGateway
from server.limits import HOPELESS_MESSAGES, LARGEST_MESSAGE, LOGIN_SECONDS

HEARTBEAT_SECONDS = 10
CONGESTED_MESSAGES = 8


class WebSocketPipe:
    """A send to a stalled WebSocket waits, so a task of its own does the sending."""

    def __init__(self, socket: web.WebSocketResponse, request: web.Request, site: str) -> None:
        self.site, self.address = site, request.remote or ""
        self._socket, self._transport = socket, request.transport
        self._queue: asyncio.Queue[str | bytes | None] = asyncio.Queue()
        self.closed = False
        self.writer = asyncio.create_task(self._write())

    @property
    def congested(self) -> bool:
        buffered = self._transport and self._transport.get_write_buffer_size()
        return bool(buffered) or self._queue.qsize() >= CONGESTED_MESSAGES

    def send(self, data: str | bytes) -> None:
        if self._queue.qsize() < HOPELESS_MESSAGES:
            self._queue.put_nowait(data)
        elif self._transport:
            self._transport.abort()

    def close(self) -> None:
        self.closed = True
        self._queue.put_nowait(None)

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
            pipe.close()

    deadline = asyncio.get_running_loop().call_later(LOGIN_SECONDS, close_unless_greeted)
    try:
        gateway.connect(pipe)
        async for message in socket:
            if message.type in (WSMsgType.TEXT, WSMsgType.BINARY) and not pipe.closed:
                gateway.receive(pipe, message.data)
    finally:
        deadline.cancel()
        gateway.disconnect(pipe)
        pipe.writer.cancel()
    return socket
