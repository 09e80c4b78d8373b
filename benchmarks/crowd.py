"""Native players on real sockets, light enough for hundreds to share one core.

They send what the desktop game sends: 60 sealed packets a second, with repeated inputs and true
acknowledgements. They read only the header of a snapshot.
"""

import asyncio
import json
import socket
import time
from typing import Any

import aiohttp

from benchmarks import load
from benchmarks.serving import Server
from benchmarks.websocket import WebSocketLoad, WebSocketMember
from netcode.protocol import inputs, messages, notices, snapshot
from netcode.transport import auth
from netcode.transport.fallback import Fallback
from server.testing.harness import place_after

INPUT_RATE, TURNS = 60, 2
LEAD, REPEATED = 8, 8  # ticks
CIRCLING = [inputs.pack(x, y, 0) * REPEATED for x, y in load.CIRCLING]
WEAVING = [inputs.pack(x, y, 0) * REPEATED for x, y in load.WEAVING]


class Player(WebSocketMember):
    def __init__(self, socket_: aiohttp.ClientWebSocketResponse, number: int) -> None:
        super().__init__(socket_, number)
        self.place: dict[str, Any] = {}
        self.driving = False
        self.udp = socket.socket(type=socket.SOCK_DGRAM)
        self.udp.setblocking(False)
        self._fallback: Fallback | None = None
        self._epoch = self._newest = self._earlier = self._packets = 0

    async def room(self) -> dict[str, Any]:
        while not self.place.get("room"):
            await asyncio.sleep(0.005)
        room: dict[str, Any] = self.place["room"]
        return room

    def receive(self) -> None:
        datagram = self.udp.recv(auth.LARGEST_DATAGRAM)
        if datagram[:1] == auth.SNAPSHOT:
            self._apply(datagram[1:])
        elif self._fallback:
            self._fallback.open(time.monotonic(), datagram)

    async def steer(self, now: float) -> None:
        if not (self._fallback and self._epoch):
            return
        self._packets += 1
        head = self._epoch, self._packets, self._newest, self._earlier, self._newest + LEAD
        sticks = WEAVING if self.driving else CIRCLING
        packet = inputs.HEADER.pack(*head) + sticks[self._step(now)] + inputs.END
        if datagram := self._fallback.datagram_for(now, packet):
            self.udp.send(datagram)

    async def close(self) -> None:
        await super().close()
        self.udp.close()

    def _apply(self, data: bytes) -> None:
        epoch, tick, *_ = snapshot.HEADER.unpack_from(data)
        if epoch == self._epoch and tick > self._newest and self._fallback:
            self._note_arrival(tick - self._newest if self._newest else None)
            gap = min(max(1, (tick - self._newest) // 4), 33)
            self._earlier = (self._earlier << 1 | 1) << gap - 1 & 0xFFFFFFFF
            self._newest = tick
            self._fallback.fresh_snapshot_came(time.monotonic())

    async def _hear(self, command: str, text: str) -> None:
        if command in ("board", "hud"):
            return
        match messages.decode_notice(text):
            case notices.Welcome() as welcome:
                self._fallback = Fallback(welcome.session, welcome.key)
                self.udp.connect(("127.0.0.1", welcome.udp_port))
            case notices.Place() | notices.Change():
                self.place = place_after(self.place, json.loads(text)["data"])
            case notices.Scene(epoch):
                self._epoch, self._newest = epoch, 0
            case notices.Died():
                await self.say("restart")


class Crowd(WebSocketLoad[Player]):
    def __init__(self, server: Server) -> None:
        super().__init__(server, INPUT_RATE, TURNS)

    async def add(self) -> Player:
        player = Player(await self.http.ws_connect(f"{self.server.url}/play"), next(self._numbers))
        await player.say("hello", name=player.name, **self.server.hello)
        self.players.append(player)
        self._read_datagrams(player, player.udp, player.receive)
        return player
