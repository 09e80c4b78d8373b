"""Phones on real WebSockets, which send what the players' page sends.

They read only the header of a snapshot, and do not fetch the page's files.
"""

import asyncio
import contextlib
import json
import math
import re
import socket
import struct
import time

import aiohttp

from benchmarks import load
from benchmarks.serving import Server
from benchmarks.websocket import WebSocketLoad, WebSocketMember
from netcode.protocol import inputs, snapshot

INPUT_RATE, TURNS = 30, 8
RESTART_SECONDS = 0.8  # after a death, when the page first offers it
ALL_EARLIER = 0xFFFFFFFF  # a WebSocket loses no snapshot
DEFLATE_BITS = 15  # browsers offer compression, whether or not the server takes it
CIRCLING = [inputs.pack(x, y, 0) for x, y in load.CIRCLING]
WEAVING = [inputs.pack(x, y, 0) for x, y in load.WEAVING]
# The first button is down for a quarter of the time, and the aim goes round.
PRESSING = [inputs.pack(x, y, n % 16 < 4, n / 20) for n, (x, y) in enumerate(load.CIRCLING)]
_ROOM = re.compile(r'"code":"(\w+)"')
_BYTES_RECEIVED = struct.Struct("128xQ")  # in Linux's tcp_info


class Phone(WebSocketMember):
    def __init__(
        self, socket_: aiohttp.ClientWebSocketResponse, number: int, presses: bool
    ) -> None:
        super().__init__(socket_, number)
        self.match: int | None = None  # the number of the one on its screen
        self.refusals: list[str] = []
        self.greeted, self.playing = asyncio.Event(), asyncio.Event()
        self.token = self.room = ""  # the last is the code of the first that it is in
        self._sticks = self._on_foot = PRESSING if presses else CIRCLING
        self._restart_at = math.inf
        self._epoch = self._begins = self._newest = self._packets = self._received = 0

    @property
    def counting_down(self) -> bool:
        return self._newest < self._begins and not self.reader.done()

    def count_bytes(self) -> int:
        """All that it has received. The kernel's count has the framing, which aiohttp hides."""
        if (tcp := self.socket.get_extra_info("socket")) and not self.socket.closed:
            info = tcp.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _BYTES_RECEIVED.size)
            (self._received,) = _BYTES_RECEIVED.unpack(info)
        return self._received

    async def steer(self, now: float) -> None:
        if not self._newest:
            return
        self._packets += 1
        head = self._epoch, self._packets, self._newest, ALL_EARLIER, self._newest
        with contextlib.suppress(ConnectionError):  # its reader ends too, and that is counted
            await self.socket.send_bytes(
                inputs.Packet(*head, self._sticks[self._step(now)]).encode()
            )
            if now >= self._restart_at:
                self._restart_at = math.inf
                await self.say("restart")

    def _apply(self, data: bytes) -> None:
        epoch, tick, *_ = snapshot.HEADER.unpack_from(data)
        if epoch == self._epoch and tick > self._newest:
            self._note_arrival(tick - self._newest if self._newest else None)
            self._newest = tick
            self.playing.set()

    async def _hear(self, command: str, text: str) -> None:
        match command:
            case "welcome":
                self.token = json.loads(text)["data"]["token"]
            case "change" if not self.room and (room := _ROOM.search(text)):
                self.room = room[1]
            case "place":
                self.greeted.set()
            case "scene":
                scene = json.loads(text)["data"]
                self.match, self._epoch, self._newest = scene["match"], scene["epoch"], 0
                self._begins = scene["begins"]
                self._sticks = WEAVING if scene["mode"] == "race" else self._on_foot
                await self.say("set-view", upright=True)
            case "died":
                self._restart_at = time.monotonic() + RESTART_SECONDS
            case "error":
                self.refusals.append(json.loads(text)["data"]["reasonKey"])


class PhoneCrowd(WebSocketLoad[Phone]):
    def __init__(self, server: Server, presses: bool = False) -> None:
        super().__init__(server, INPUT_RATE, TURNS)
        self._presses = presses

    async def connect(self) -> Phone:
        """A page that is at home, and is not one of the players."""
        link = await self.http.ws_connect(f"{self.server.url}/play", compress=DEFLATE_BITS)
        phone = Phone(link, next(self._numbers), self._presses)
        await phone.say("hello", **self.server.hello)
        await asyncio.wait_for(phone.greeted.wait(), timeout=30)
        return phone

    async def add(self, code: str) -> None:
        phone = await self.connect()
        await phone.say("list-rooms")
        await phone.say("join-room", code=code, nickname=phone.name)
        self.players.append(phone)

    def count_bytes(self) -> int:
        return sum(phone.count_bytes() for phone in self.players)
