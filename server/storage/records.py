"""Each name's best score on each board. The ranking lives in memory, so a tick never waits."""

import bisect
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from netcode.protocol.display import Standing, clock_text
from netcode.protocol.ranking import rank

KEPT = 1000


class Record(NamedTuple):
    board: str  # a mode for its lives, or `Setup.board` for times
    name: str
    player_id: int
    score: int  # a time is in milliseconds, and negative so that more is still better
    set_at: float  # Unix time; the earlier of two equal scores is listed first


def _order(record: Record) -> tuple[int, float]:
    return -record.score, record.set_at


def _shown(record: Record) -> int | str:
    return clock_text(record.score / -1000, 3) if "/" in record.board else record.score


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

    def add(self, board: str, name: str, player_id: int, score: int) -> int | None:
        """The place that this name now has in the list, if it is in it."""
        record = Record(board, name, player_id, score, time.time())
        if self._enter(record):
            self._save(record)
        if not (best := self._by_name.get((board, name))):
            return None
        return bisect.bisect_left(self._best[board], -best.score, key=lambda each: -each.score) + 1

    def add_time(self, board: str, name: str, player_id: int, seconds: float) -> None:
        self.add(board, name, player_id, -round(seconds * 1000))

    def scores(self) -> dict[str, dict[str, int]]:
        """By board and name."""
        return {board: {r.name: r.score for r in best} for board, best in self._best.items()}

    def standings(self, board: str) -> tuple[Standing, ...]:
        """The same object until the ranking changes."""
        if board not in self._listed:
            self._listed[board] = rank(
                (r.player_id, r.name, _shown(r), r.score) for r in self._best[board]
            )
        return self._listed[board]

    def _enter(self, record: Record) -> bool:
        best = self._best[record.board]
        beaten = self._by_name.get((record.board, record.name))
        if beaten is None and len(best) == KEPT:
            beaten = best[-1]
        if beaten:
            if _order(beaten) <= _order(record):
                return False
            del best[best.index(beaten, bisect.bisect_left(best, _order(beaten), key=_order))]
            del self._by_name[beaten.board, beaten.name]
        bisect.insort(best, record, key=_order)
        self._by_name[record.board, record.name] = record
        self._listed.pop(record.board, None)
        return True
