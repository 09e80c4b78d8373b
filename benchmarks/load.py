"""What the players of every protocol share: they steer in turns, and a few watch the gaps."""

import asyncio
import contextlib
import itertools
import math
import random
import selectors
import socket
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from typing import Generic, Self, TypeVar

from benchmarks import gaps
from benchmarks.serving import Server, cores

WARM_UP_SECONDS = 6  # outlasts spawn protection, so that deaths and restarts are part of the load
_ANGLES = [step * math.tau / 256 for step in range(256)]
CIRCLING = [(math.cos(angle), math.sin(angle)) for angle in _ANGLES]
WEAVING = [(math.sin(3 * angle) / 3, -1.0) for angle in _ANGLES]  # at full throttle


class Member(ABC):
    def __init__(self, number: int) -> None:
        self.number, self.name = number, f"player{number}"
        self.arrivals: list[gaps.Arrival] | None = None  # while it is a watcher
        self.reader = asyncio.create_task(self._read())

    @abstractmethod
    async def steer(self, now: float) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _read(self) -> None:
        """Hears the server, until the connection ends."""

    def _step(self, now: float) -> int:
        """Its place in CIRCLING or WEAVING. Players differ in phase and in pace."""
        return int(self.number * 97 + now * (24 + self.number % 7 * 8)) % len(_ANGLES)

    def _note_arrival(self, ticks: int | None) -> None:
        if self.arrivals is not None:
            self.arrivals.append(gaps.Arrival(time.monotonic(), ticks))


Kind = TypeVar("Kind", bound=Member)


class Load(Generic[Kind]):
    """Each player steers `rate` times a second, in one of `turns` groups."""

    def __init__(self, server: Server, rate: int, turns: int) -> None:
        self.server = server
        self.players: list[Kind] = []
        self._rate, self._turns = rate, turns
        self._numbers = itertools.count()
        # Read in each turn, which costs far less than waking for each datagram.
        self._selector = selectors.DefaultSelector()
        self._udp: dict[Kind, selectors.SelectorKey] = {}
        self._recent_turns = deque([time.monotonic()], 5 * rate * turns)
        self._steering = asyncio.create_task(self._steer())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def remove(self, player: Kind) -> None:
        self.players.remove(player)
        if key := self._udp.pop(player, None):
            self._selector.unregister(key.fd)
        await player.close()

    async def measure(self, seconds: float, seed: int) -> dict[str, float]:
        watchers = random.Random(seed).sample(self.players, min(gaps.WATCHERS, len(self.players)))
        before, own_cpu = await asyncio.to_thread(self.server.measure), time.process_time()
        logs = await asyncio.gather(*(self._watch(player, seconds) for player in watchers))
        own_cpu = time.process_time() - own_cpu
        after = await asyncio.to_thread(self.server.measure)

        ended = [player.reader for player in self.players if player.reader.done()]
        # A fault in the load must not pass for a dropped player, or for a light load.
        for reader in ended:
            with contextlib.suppress(ConnectionError):
                reader.result()
        if self._steering.done():
            self._steering.result()
        turns, server_cores = self._recent_turns, cores(before, after)
        return {
            **gaps.judge(logs, seconds, len(ended)),
            "server_cores": server_cores,
            "server_mb": round(after["process_resident_memory_bytes"] / 1e6),
            "cpu_ms_per_player_s": round(1000 * server_cores / len(self.players), 3),
            "inputs_per_player_s": round(
                (len(turns) - 1) / self._turns / (time.monotonic() - turns[0]), 1
            ),
            "load_cores": round(own_cpu / seconds, 2),
        }

    async def close(self) -> None:
        self._steering.cancel()
        await asyncio.gather(*(player.close() for player in self.players))
        self._selector.close()

    def _read_datagrams(self, player: Kind, udp: socket.socket, read: Callable[[], None]) -> None:
        self._udp[player] = self._selector.register(udp, selectors.EVENT_READ, read)

    async def _watch(self, player: Kind, seconds: float) -> list[gaps.Arrival]:
        """A watcher reads each datagram as it comes, so that its times are true."""
        loop, log = asyncio.get_running_loop(), list[gaps.Arrival]()
        if key := self._udp.get(player):
            self._selector.unregister(key.fd)
            loop.add_reader(key.fd, key.data)
        player.arrivals = log
        await asyncio.sleep(seconds)
        player.arrivals = None
        if key:
            loop.remove_reader(key.fd)
            self._selector.register(key.fileobj, key.events, key.data)
        return log

    async def _steer(self) -> None:
        """In turns, as independent machines would, and not in one burst."""
        due = time.monotonic()
        for turn in itertools.cycle(range(self._turns)):
            self._recent_turns.append(now := time.monotonic())
            for key, _ in self._selector.select(0):
                key.data()
            for player in self.players[turn :: self._turns]:
                if not player.reader.done():
                    await player.steer(now)
            due = max(due + 1 / self._rate / self._turns, now - 0.05)
            await asyncio.sleep(due - time.monotonic())
