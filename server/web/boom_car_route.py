"""Starts Socket.IO when its first client comes. Few hosts ever see one, and the library would cost
them all a tenth of the start and 9 MB."""

import asyncio
import importlib
from typing import Any

from aiohttp import web

from server.transport.ports import SocketGateway


class BoomCarRoute:
    def __init__(self, gateway: SocketGateway, most: int) -> None:
        self._gateway, self._most = gateway, most
        self._socket_io: Any = None

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if not self._socket_io:
            module = await asyncio.to_thread(importlib.import_module, "server.transport.socket_io")
            self._socket_io = self._socket_io or module.SocketIo(self._gateway, self._most)
        response: web.StreamResponse = await self._socket_io.handle(request)
        return response

    async def close(self, application: web.Application) -> None:
        if self._socket_io:
            await self._socket_io.close(application)
