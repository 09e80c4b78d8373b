"""This server as one node of several.

It says all that it has to the directory again and again, rather than each change once. So whatever
Redis missed or forgot is mended by the next round, and nothing is queued while Redis is down.
"""

import asyncio
import contextlib
import logging
import random
import time
from collections.abc import AsyncIterator, Awaitable

from game.common.names import random_code, tidy_code
from netcode.protocol.notices import RoomFacts
from server.cluster.directory import (
    PATIENCE_SECONDS,
    Claim,
    Claims,
    Directory,
    Failure,
    Report,
)
from server.cluster.interface import Cluster, Found, HeldTournament, Holdings, Refused, Shared
from server.refusal import RefusedError

log = logging.getLogger(__name__)
ROUND_SECONDS = 1.0
REFILL_SECONDS = 4  # in which every node has told an emptied Redis what it has
RESERVE = 64  # codes, so that making a room never waits for Redis
MOST_LOOKUPS, MOST_URLS, MOST_PUBLIC = 50, 4, 20


class Node(Cluster):
    def __init__(self, redis_url: str, url: str) -> None:
        self.url = self._url = url
        self._directory = Directory(redis_url, url)
        self._others: dict[str, Report] = {}
        self._reserve: list[str] = []
        self._claimed: set[str] = set()
        self._lost: set[str] = set()
        self._in_redis: dict[str, tuple[bytes, object]] = {}  # shared facts, as it last had them
        self._reachable: bool | None = None
        self._refilled_at = 0.0
        self._wake = asyncio.Event()
        self._lookups: set[asyncio.Task[None]] = set()

    @contextlib.asynccontextmanager
    async def joined(self, holdings: Holdings, shared: Shared) -> AsyncIterator[None]:
        self._holdings, self._shared = holdings, shared
        await self._exchange(everything=True)
        self._rounds = asyncio.create_task(self._keep_exchanging())
        try:
            yield
        finally:
            self._rounds.cancel()
            await _if_possible(self._share())
            await self._directory.close()

    async def leave(self) -> None:
        """Before the server is emptied, so that it is known which events are to be kept."""
        self._rounds.cancel()
        claims = {code: claim for code, claim in self._events().items() if claim[0] is Claim.KEPT}
        await _if_possible(self._directory.announce(None, claims, self._claimed - claims.keys()))

    def urls(self) -> tuple[str, ...]:
        return tuple(random.sample(list(self._others), min(MOST_URLS, len(self._others))))

    def is_alive(self, url: str) -> bool:
        return url in self._others

    def less_loaded(self) -> str | None:
        able = (node for node in self._others.values() if not node.draining)
        best = min(able, key=lambda node: node.load, default=None)
        # The player who is asking would move, so does not count here.
        if best and (self.draining or (self._reachable and best.load < self._load() - 1)):
            best.load += 1  # or all who ask before its next report would go there too
            return best.url
        return None

    def public_rooms(self) -> list[RoomFacts]:
        return [room for node in self._others.values() for room in node.rooms]

    def events(self) -> list[RoomFacts]:
        return [event for node in self._others.values() for event in node.events]

    def featured_after(self, moment: float) -> str | None:
        latest = max(self._others.values(), key=lambda node: node.featured_at, default=None)
        return latest.url if latest and latest.featured_at > moment else None

    def reserved_code(self) -> str | None:
        self._wake.set()
        if self._reachable and not self._reserve:
            raise RefusedError("ERR_TOO_FAST")
        return self._reserve.pop() if self._reserve else None

    def lives_elsewhere(self, code: str) -> bool:
        return code in self._lost

    def locate(self, code: str, then: Found, otherwise: Refused) -> None:
        async def look() -> None:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    found = await self._directory.locate(tidy_code(code))
            except Failure:
                otherwise(RefusedError("ERR_NO_DIRECTORY"))
            except RefusedError as error:
                otherwise(error)
            else:
                then(found if found and found.url != self.url else None)

        if self._reachable and len(self._lookups) < MOST_LOOKUPS:
            self._lookups.add(task := asyncio.create_task(look()))
            task.add_done_callback(self._lookups.discard)
        else:
            otherwise(RefusedError("ERR_NO_DIRECTORY"))

    def codes_changed(self) -> None:
        self._wake.set()

    def _load(self) -> int:
        return self._holdings.population()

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
                    await self._share()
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
        """Between the full rounds: only the codes that are new or were reserved, and without
        reading the other nodes' reports, whose cost grows with the cluster."""
        rooms, events = self._holdings.coded_rooms(), self._events()
        fresh = {random_code() for _ in range(RESERVE - len(self._reserve))}
        fresh -= {*rooms, *events, *self._reserve}
        claims: Claims = {}
        for code in (*self._reserve, *fresh) if everything else fresh:
            claims[code] = Claim.RESERVED, None
        for code in rooms.keys() if everything else rooms.keys() - self._claimed:
            claims[code] = Claim.ROOM, rooms[code].facts()
        claims |= events

        used, released = {*rooms, *events}, self._claimed - rooms.keys() - events.keys()
        lost, others, was_known = await self._directory.announce(
            self._report(), claims, released, read_others=everything
        )
        for code in lost - self._lost:
            if claims[code][0] in (Claim.ROOM, Claim.KEPT):
                log.warning("Another node has the code %s too: ours is found only here", code)
        if not was_known:
            self._refilled_at = time.monotonic() + REFILL_SECONDS
        if time.monotonic() > self._refilled_at:  # until then, what is missing may yet come back
            self._lost -= claims.keys()
            if everything:
                self._others.clear()
        self._lost = (self._lost | lost) & used
        self._others |= {node.url: node for node in others}
        self._reserve = [code for code in (*self._reserve, *fresh) if code not in lost]
        self._claimed = used
        self._holdings.let_go_of_those_elsewhere()

    def _events(self) -> Claims:
        held = self._holdings.held_tournaments()
        return {code: (_claim_for(each), each.facts) for code, each in held.items()}

    def _report(self) -> Report:
        holdings = self._holdings
        rooms = holdings.public_rooms()[:MOST_PUBLIC]
        events = [each.facts for each in holdings.held_tournaments().values() if each.is_here]
        return Report(self._url, self._load(), self.draining, rooms, events, holdings.featured_at())

    async def _share(self) -> None:
        """Every node keeps all shared facts on its own disk, so any one can fill an empty Redis.
        If two write at once, the one whose version stands writes it again in its next round."""
        if (read := await self._directory.read_shared()) is not None:
            same = {name: old for name, old in self._in_redis.items() if read.get(name) == old[0]}
            news = {
                name: (data, self._shared.decode(name, data))
                for name, data in read.items()
                if name not in same
            }
            self._in_redis = same | news
            self._shared.merge([fact for _, fact in news.values()])
        ours, theirs = (
            self._shared.facts(),
            {name: fact for name, (_, fact) in self._in_redis.items()},
        )
        differing = {name: fact for name, fact in ours.items() if theirs.get(name) != fact}
        if (gone := [name for name in theirs if name not in ours]) or differing:
            await self._directory.write_shared(differing, gone)


async def _if_possible(exchange: Awaitable[object]) -> None:
    with contextlib.suppress(*Failure):
        await asyncio.wait_for(exchange, PATIENCE_SECONDS)


def _claim_for(tournament: HeldTournament) -> Claim:
    if tournament.facts.players:
        return Claim.KEPT
    return Claim.HOSTED if tournament.has_host else Claim.IDLE
