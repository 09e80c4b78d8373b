"""This server as one node of several.

It says all that it has to the directory again and again, rather than each change once. So whatever
Redis missed or forgot is mended by the next round, and nothing is queued while Redis is down.
"""

import asyncio
import contextlib
import logging
import random
import time
from collections.abc import AsyncIterator, Callable

from game.names import tidy_code
from netcode.notices import RoomFacts
from server.cluster.directory import PATIENCE_SECONDS, Boards, Claim, Directory, Failure, Report
from server.hall import Hall
from server.neighbours import Neighbours, Whereabouts
from server.refusal import RefusedError
from server.rooms.registry import random_code

log = logging.getLogger(__name__)
ROUND_SECONDS = 1.0
RESERVE = 64  # codes, so that making a room never waits for Redis
MOST_LOOKUPS, MOST_URLS, MOST_PUBLIC = 50, 4, 20


class Node(Neighbours):
    def __init__(self, redis_url: str, url: str) -> None:
        self.url = self._url = url
        self._directory = Directory(redis_url, url)
        self._others: dict[str, Report] = {}
        self._reserve: list[str] = []
        self._claimed: set[str] = set()
        self._lost: set[str] = set()
        self._boards: Boards = {}  # as Redis last had them
        self._reachable: bool | None = None
        self._wake = asyncio.Event()
        self._lookups: set[asyncio.Task[None]] = set()

    @contextlib.asynccontextmanager
    async def joined(self, hall: Hall) -> AsyncIterator[None]:
        self._hall = hall
        await self._exchange(everything=True)
        rounds = asyncio.create_task(self._keep_exchanging())
        try:
            yield
        finally:
            rounds.cancel()
            with contextlib.suppress(*Failure):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._directory.announce(None, {}, self._claimed)
                    await self._share_records()
            await self._directory.close()

    def urls(self) -> tuple[str, ...]:
        return tuple(random.sample(list(self._others), min(MOST_URLS, len(self._others))))

    def is_alive(self, url: str) -> bool:
        return url in self._others

    def less_loaded(self) -> str | None:
        able = (node for node in self._others.values() if not node.draining)
        best = min(able, key=lambda node: node.load, default=None)
        # The guest who is asking would move, so does not count here.
        if best and (self.draining or (self._reachable and best.load < self._load() - 1)):
            best.load += 1  # or all who ask before its next report would go there too
            return best.url
        return None

    def public_rooms(self) -> list[RoomFacts]:
        return [room for node in self._others.values() for room in node.rooms]

    def reserved_code(self) -> str | None:
        self._wake.set()
        if self._reachable and not self._reserve:
            raise RefusedError("ERR_TOO_FAST")
        return self._reserve.pop() if self._reserve else None

    def lives_elsewhere(self, code: str) -> bool:
        return code in self._lost

    def locate(self, code: str, then: Callable[[Whereabouts | None], object]) -> None:
        async def look() -> None:
            found = None
            with contextlib.suppress(*Failure):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    found = await self._directory.locate(tidy_code(code))
            then(found if found and found.url != self.url else None)

        if self._reachable and len(self._lookups) < MOST_LOOKUPS:
            self._lookups.add(task := asyncio.create_task(look()))
            task.add_done_callback(self._lookups.discard)
        else:
            raise RefusedError("ERR_NO_DIRECTORY")

    def codes_changed(self) -> None:
        self._wake.set()

    def _load(self) -> int:
        return len(self._hall.guests)

    async def _keep_exchanging(self) -> None:
        due = time.monotonic()
        while True:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), due - time.monotonic())
            self._wake.clear()
            if everything := time.monotonic() >= due:
                due = time.monotonic() + ROUND_SECONDS
            if everything or self._reachable:
                await self._exchange(everything)
            await asyncio.sleep(0.02)

    async def _exchange(self, everything: bool) -> None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._announce(everything)
                if everything:
                    await self._share_records()
        except Failure as error:
            if self._reachable is not False:
                cause = str(error) or "no answer"
                log.error(
                    "Redis cannot be reached (%s). Games go on, and it is tried again.", cause
                )
            self._reachable = False
        else:
            if not self._reachable:
                log.info("This node is in the directory, as %s", self.url)
            self._reachable = True

    async def _announce(self, everything: bool) -> None:
        """Between the full rounds, only the codes that are new or were reserved."""
        hall = self._hall
        rooms = {room.code: room for room in hall.rooms if room is not hall.arena}
        events = {tidy_code(event.plan.code): event for event in hall.programme.every()}
        fresh = {random_code() for _ in range(RESERVE - len(self._reserve))}
        fresh -= {*rooms, *events, *self._reserve}
        claims: dict[str, tuple[Claim, RoomFacts | None]] = {}
        for code in (*self._reserve, *fresh) if everything else fresh:
            claims[code] = Claim.RESERVED, None
        for code in rooms.keys() if everything else rooms.keys() - self._claimed:
            claims[code] = Claim.USED, rooms[code].facts()
        for code, event in events.items():
            claims[code] = Claim.USED if len(event.roster) else Claim.IDLE, event.facts()

        used = {*rooms, *events}
        public = hall.rooms.public()[:MOST_PUBLIC]
        report = Report(self._url, self._load(), self.draining, public)
        lost, others = await self._directory.announce(report, claims, self._claimed - used)
        for code in lost - self._lost:
            if claims[code][0] is Claim.USED:
                log.warning("Another node has the code %s too: ours is found only here", code)
        self._lost = (self._lost - claims.keys() | lost) & used
        self._reserve = [code for code in (*self._reserve, *fresh) if code not in lost]
        self._claimed, self._others = used, {node.url: node for node in others}

    async def _share_records(self) -> None:
        """Every node keeps all of them on its own disk, so any one can fill an empty Redis."""
        records, news = self._hall.house.records, {}
        for board, scores in records.scores().items():
            if better := _better(scores, self._boards.get(board, {})):
                news[board] = better
        self._boards = await self._directory.rank(news)
        known = records.scores()
        for board, scores in self._boards.items():
            for name, score in _better(scores, known.get(board, {})).items():
                records.add(board, name, 0, score)


def _better(scores: dict[str, int], than: dict[str, int]) -> dict[str, int]:
    return {name: score for name, score in scores.items() if score > than.get(name, score - 1)}
