"""Native players on real sockets, light enough for hundreds to share one core.

They send what the desktop game sends: 60 sealed packets a second, with repeated inputs and true
acknowledgements. They read only the header of a snapshot.
"""

import asyncio
import itertools
import json
import math
import random
import selectors
import socket
import time
from collections import deque
from typing import Any

import aiohttp

from benchmarks.serving import Server, cores
from netcode.protocol import inputs, messages, notices, snapshot
from netcode.transport import auth
from netcode.transport.fallback import Fallback

INPUT_RATE, TURNS = 60, 2
LEAD, REPEATED = 8, 8  # ticks
WATCHERS = 12
_ANGLES = [step * math.tau / 256 for step in range(256)]
CIRCLING = [inputs.pack(math.cos(a), math.sin(a), 0) * REPEATED for a in _ANGLES]
WEAVING = [inputs.pack(math.sin(3 * a) / 3, -1, 0) * REPEATED for a in _ANGLES]


class Player:
    def __init__(self, socket_: aiohttp.ClientWebSocketResponse, number: int) -> None:
        self.number = number
        self.place: dict[str, Any] = {}
        self.arrivals: list[tuple[float, int]] | None = None  # a watcher's times and ticks
        self.deaths = 0
        self.driving = False
        self.socket, self.udp = socket_, socket.socket(type=socket.SOCK_DGRAM)
        self.udp.setblocking(False)
        self._fallback: Fallback | None = None
        self._epoch = self._newest = self._earlier = self._packets = 0
        self.reader = asyncio.create_task(self._read())

    async def say(self, command: str, **data: object) -> None:
        await self.socket.send_json({"type": "command", "data": {"command": command, **data}})

    async def room(self) -> dict[str, Any]:
        while not self.place.get("room"):
            await asyncio.sleep(0.005)
        room: dict[str, Any] = self.place["room"]
        return room

    def receive(self) -> None:
        datagram = self.udp.recv(auth.LARGEST_DATAGRAM)
        if datagram[:1] == auth.SNAPSHOT:
            self._note(datagram, 1)
        elif self._fallback:
            self._fallback.open(time.monotonic(), datagram)

    def steer(self, now: float) -> None:
        if not (self._fallback and self._epoch):
            return
        step = int(self.number * 97 + now * (24 + self.number % 7 * 8)) % len(CIRCLING)
        self._packets += 1
        head = self._epoch, self._packets, self._newest, self._earlier, self._newest + LEAD
        packet = inputs.HEADER.pack(*head) + (WEAVING if self.driving else CIRCLING)[step]
        if datagram := self._fallback.datagram_for(now, packet):
            self.udp.send(datagram)

    async def close(self) -> None:
        self.reader.cancel()
        await self.socket.close()
        self.udp.close()

    def _note(self, data: bytes, at: int) -> None:
        epoch, tick, *_ = snapshot.HEADER.unpack_from(data, at)
        if epoch == self._epoch and tick > self._newest and self._fallback:
            gap = min(max(1, (tick - self._newest) // 4), 33)
            self._earlier = (self._earlier << 1 | 1) << gap - 1 & 0xFFFFFFFF
            self._newest, now = tick, time.monotonic()
            self._fallback.fresh_snapshot_came(now)
            if self.arrivals is not None:
                self.arrivals.append((now, tick))

    async def _read(self) -> None:
        async for message in self.socket:
            if isinstance(message.data, bytes):
                self._note(message.data, 0)
            elif isinstance(message.data, str) and message.data[34:37] not in ("boa", "hud"):
                await self._hear(message.data)

    async def _hear(self, text: str) -> None:
        match messages.decode_notice(text):
            case notices.Welcome() as welcome:
                self._fallback = Fallback(welcome.session, welcome.key)
                self.udp.connect(("127.0.0.1", welcome.udp_port))
            case notices.Place():
                self.place = json.loads(text)["data"]
            case notices.Scene(epoch):
                self._epoch, self._newest = epoch, 0
            case notices.Died():
                self.deaths += 1
                await self.say("restart")


class Crowd:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.players: list[Player] = []
        self.http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        self._selector = selectors.DefaultSelector()  # of all but the watchers, read in each turn
        self._numbers = itertools.count()
        self._steering = asyncio.create_task(self._steer())

    async def add(self) -> Player:
        player = Player(await self.http.ws_connect(f"{self.server.url}/play"), next(self._numbers))
        await player.say("hello", version=messages.VERSION, name=f"player{player.number}")
        self.players.append(player)
        self._selector.register(player.udp, selectors.EVENT_READ, player)
        return player

    async def remove(self, player: Player) -> None:
        self.players.remove(player)
        self._selector.unregister(player.udp)
        await player.close()

    async def measure(self, seconds: float, seed: int) -> dict[str, float]:
        """It is held at 118 ticks and 29 snapshots a second, if 99% of the gaps between snapshots
        are 50 ms at most and nobody is dropped."""
        loop = asyncio.get_running_loop()
        watchers = random.Random(seed).sample(self.players, min(WATCHERS, len(self.players)))
        logs: list[list[tuple[float, int]]] = [[] for _ in watchers]
        before = await asyncio.to_thread(self.server.measure)
        for player, log in zip(watchers, logs, strict=True):
            self._selector.unregister(player.udp)
            player.arrivals = log
            loop.add_reader(player.udp, player.receive)
        await asyncio.sleep(seconds)
        for player in watchers:
            loop.remove_reader(player.udp)
            self._selector.register(player.udp, selectors.EVENT_READ, player)
            player.arrivals = None
        after = await asyncio.to_thread(self.server.measure)

        pairs = [pair for log in logs for pair in itertools.pairwise(log)]
        gaps = sorted(later[0] - earlier[0] for earlier, later in pairs) or [seconds]
        tick_hz = sum(later[1] - earlier[1] for earlier, later in pairs) / sum(gaps)
        snapshot_hz, gap = min(map(len, logs)) / seconds, gaps[int(len(gaps) * 0.99)]
        dropped = sum(player.reader.done() for player in self.players)
        return {
            "held": tick_hz >= 118 and snapshot_hz >= 29 and gap <= 0.05 and not dropped,
            "tick_hz": round(tick_hz, 1),
            "snapshot_hz": round(snapshot_hz, 1),
            "gap_p99_ms": round(gap * 1000, 1),
            "server_cores": cores(before, after),
            "server_mb": round(after["process_resident_memory_bytes"] / 1e6),
            "inputs_per_player_s": round(self._rounds_a_second, 1),
            "dropped": dropped,
        }

    async def close(self) -> None:
        self._steering.cancel()
        await asyncio.gather(*(player.close() for player in self.players))
        await self.http.close()

    async def _steer(self) -> None:
        """In turns, as independent machines would, and not in one burst."""
        due, self._rounds_a_second = time.monotonic(), float(INPUT_RATE)
        recent = deque([due], 5 * INPUT_RATE * TURNS)
        for turn in itertools.cycle(range(TURNS)):
            recent.append(now := time.monotonic())
            self._rounds_a_second = (len(recent) - 1) / TURNS / (now - recent[0] + 1e-9)
            for key, _ in self._selector.select(0):
                key.data.receive()
            for player in self.players[turn::TURNS]:
                player.steer(now)
            due = max(due + 1 / INPUT_RATE / TURNS, now - 0.05)
            await asyncio.sleep(due - time.monotonic())
