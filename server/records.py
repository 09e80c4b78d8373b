"""Each name's best life in each mode. The ranking lives in memory, so a tick never waits."""

import bisect
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from netcode.display import Standing
from netcode.ranking import rank

KEPT = 1000


class Record(NamedTuple):
    mode: str
    name: str
    player_id: int
    score: int
    set_at: float  # Unix time; the earlier of two equal scores is listed first


def _order(record: Record) -> tuple[int, float]:
    return -record.score, record.set_at


class Records:
    def __init__(
        self, stored: Iterable[Record] = (), save: Callable[[Record], object] = lambda record: None
    ) -> None:
        self._save = save
        self._best: defaultdict[str, list[Record]] = defaultdict(list)
        self._by_name: dict[tuple[str, str], Record] = {}
        self._listed: dict[str, tuple[Standing, ...]] = {}
        for record in stored:
            self._enter(record)

    def add(self, mode: str, name: str, player_id: int, score: int) -> int | None:
        """The place that this life takes among everyone's best, or None if it is below them all."""
        record = Record(mode, name, player_id, score, time.time())
        if self._enter(record):
            self._save(record)
        place = bisect.bisect_left(self._best[mode], -score, key=lambda each: -each.score) + 1
        return place if place <= KEPT else None

    def standings(self, mode: str) -> tuple[Standing, ...]:
        """The same object until the ranking changes."""
        if mode not in self._listed:
            self._listed[mode] = rank(
                (r.player_id, r.name, r.score, r.score) for r in self._best[mode]
            )
        return self._listed[mode]

    def _enter(self, record: Record) -> bool:
        best = self._best[record.mode]
        beaten = self._by_name.get((record.mode, record.name))
        if beaten is None and len(best) == KEPT:
            beaten = best[-1]
        if beaten:
            if _order(beaten) <= _order(record):
                return False
            del best[best.index(beaten, bisect.bisect_left(best, _order(beaten), key=_order))]
            del self._by_name[beaten.mode, beaten.name]
        bisect.insort(best, record, key=_order)
        self._by_name[record.mode, record.name] = record
        self._listed.pop(record.mode, None)
        return True
