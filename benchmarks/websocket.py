"""What the desktop game and a phone share: the native protocol's WebSocket."""

import re
from abc import abstractmethod

import aiohttp

from benchmarks.load import Kind, Load, Member
from benchmarks.serving import Server

_COMMAND = re.compile(r'"command":"([^"]*)"')


class WebSocketMember(Member):
    def __init__(self, socket: aiohttp.ClientWebSocketResponse, number: int) -> None:
        super().__init__(number)
        self.socket = socket

    async def say(self, command: str, **data: object) -> None:
        await self.socket.send_json({"type": "command", "data": {"command": command, **data}})

    async def close(self) -> None:
        self.reader.cancel()
        await self.socket.close()

    @abstractmethod
    def _apply(self, data: bytes) -> None:
        """Takes a snapshot."""

    @abstractmethod
    async def _hear(self, command: str, text: str) -> None:
        """The notice is left undecoded, since most are of no use to a load and some are large."""

    async def _read(self) -> None:
        async for message in self.socket:  # aiohttp answers the pings
            if isinstance(message.data, bytes):
                self._apply(message.data)
            elif isinstance(message.data, str) and (found := _COMMAND.search(message.data)):
                await self._hear(found[1], message.data)


class WebSocketLoad(Load[Kind]):
    def __init__(self, server: Server, rate: int, turns: int) -> None:
        super().__init__(server, rate, turns)
        self.http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    async def close(self) -> None:
        await super().close()
        await self.http.close()
