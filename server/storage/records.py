"""Each person's best score on each board. The ranking lives in memory, so a tick never waits."""

import bisect
import hashlib
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from netcode.protocol.display import Standing, clock_text
from netcode.protocol.ranking import rank
from server.storage.store import Deletion, Record, Store

KEPT = 1000
BY_NAME = "name:"


class Owner(NamedTuple):
    key: str
    name: str


# The name to show for an owner, or None while their records are hidden.
Naming = Callable[[Owner], str | None]


def key_of_name(name: str) -> str:
    """For someone who has no token. It is a digest, so that a deletion keeps no name."""
    return BY_NAME + hashlib.sha256(name.encode(errors="replace")).hexdigest()[:32]


def shown_score(record: Record) -> int | str:
    return clock_text(record.score / -1000, 3) if "/" in record.board else record.score


def _order(record: Record) -> tuple[int, float, str]:
    return -record.score, record.set_at, record.owner


class Records:
    def __init__(self, store: Store, naming: Naming = lambda owner: owner.name) -> None:
        self.owners: Counter[str] = Counter()  # how many records each key has
        self.deletions = {(each.board, each.owner): each for each in store.read(Deletion)}
        self._store, self._naming = store, naming
        self._best: defaultdict[str, list[Record]] = defaultdict(list)
        self._by_owner: dict[tuple[str, str], Record] = {}
        self._visible: dict[str, list[Record]] = {}
        self._listed: dict[str, tuple[Standing, ...]] = {}
        for record in sorted(store.read(Record), key=_order):
            self._enter(record)

    def __iter__(self) -> Iterator[Record]:
        """Board by board, the best first, hidden ones too."""
        return (record for board in sorted(self._best) for record in self._best[board])

    def add(self, board: str, owner: Owner, player_id: int, score: int) -> int | None:
        """Returns the place that this owner now has in the list, if they are in it."""
        deletion = self.deletions.get((board, owner.key))
        # Later than a deletion, even one from a node whose clock is ahead.
        now = max(time.time(), deletion.deleted_at + 0.001 if deletion else 0)
        self.merge(Record(board, owner.key, owner.name, player_id, score, now))
        if not (best := self._by_owner.get((board, owner.key))):
            return None
        ranked = self._visible_on(board)
        return bisect.bisect_left(ranked, -best.score, key=lambda each: -each.score) + 1

    def add_time(self, board: str, owner: Owner, player_id: int, seconds: float) -> None:
        self.add(board, owner, player_id, -round(seconds * 1000))

    def merge(self, record: Record) -> None:
        """Keeps it if it is its owner's best, and the host has not deleted it."""
        deletion = self.deletions.get((record.board, record.owner))
        if not (deletion and record.set_at <= deletion.deleted_at) and self._enter(record):
            self._store.save(record)

    def get(self, board: str, key: str) -> Record | None:
        return self._by_owner.get((board, key))

    def merge_deletion(self, deletion: Deletion) -> None:
        which = deletion.board, deletion.owner
        if which in self.deletions and self.deletions[which] >= deletion:
            return
        self.deletions[which] = deletion
        self._store.save(deletion)
        if (record := self._by_owner.get(which)) and record.set_at <= deletion.deleted_at:
            self._drop(record)
            self._store.forget(record)

    def standings(self, board: str) -> tuple[Standing, ...]:
        """The same object until the ranking changes."""
        if board not in self._listed:
            self._listed[board] = rank(
                (each.player_id, each.name, shown_score(each), each.score)
                for each in self._visible_on(board)
            )
        return self._listed[board]

    def row_of(self, board: str, key: str) -> int | None:
        """An owner's index in the standings."""
        rows = enumerate(self._visible_on(board))
        return next((index for index, record in rows if record.owner == key), None)

    def rename(self, names: Mapping[str, str]) -> None:
        """`names` are by owner. It also looks again at who is hidden."""
        for record in list(self) if names else ():
            if (name := names.get(record.owner, record.name)) != record.name:
                self._drop(record)
                self.merge(record._replace(name=name))
        self._visible.clear()
        self._listed.clear()

    def _visible_on(self, board: str) -> list[Record]:
        if board not in self._visible:
            records = self._best.get(board, ())
            named = ((each, self._naming(Owner(each.owner, each.name))) for each in records)
            self._visible[board] = [
                each if name == each.name else each._replace(name=name)
                for each, name in named
                if name is not None
            ]
        return self._visible[board]

    def _enter(self, record: Record) -> bool:
        best = self._best[record.board]
        own = self._by_owner.get((record.board, record.owner))
        beaten = own or (best[-1] if len(best) == KEPT else None)
        if beaten:
            if _order(beaten) <= _order(record):
                return False
            self._drop(beaten)
            if not own:
                self._store.forget(beaten)
        bisect.insort(best, record, key=_order)
        self._by_owner[record.board, record.owner] = record
        self.owners[record.owner] += 1
        self._changed(record.board)
        return True

    def _drop(self, record: Record) -> None:
        best = self._best[record.board]
        del best[bisect.bisect_left(best, _order(record), key=_order)]
        del self._by_owner[record.board, record.owner]
        self.owners[record.owner] -= 1
        if not self.owners[record.owner]:
            del self.owners[record.owner]
        self._changed(record.board)

    def _changed(self, board: str) -> None:
        self._visible.pop(board, None)
        self._listed.pop(board, None)
