"""Each name's quickest replay on each board, for one version of that board's course."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from server.storage.records import KEPT


class StoredReplay(NamedTuple):
    board: str
    name: str
    course: str
    seconds: float
    data: bytes


class Replays:
    def __init__(
        self,
        stored: Iterable[StoredReplay] = (),
        save: Callable[[StoredReplay], object] = lambda replay: None,
    ) -> None:
        self._save = save
        self._boards: defaultdict[tuple[str, str], dict[str, StoredReplay]] = defaultdict(dict)
        for replay in stored:
            self._boards[replay.board, replay.course][replay.name] = replay

    def add(self, replay: StoredReplay) -> None:
        by_name = self._boards[replay.board, replay.course]
        if replay.name not in by_name or replay.seconds < by_name[replay.name].seconds:
            by_name[replay.name] = replay
            self._save(replay)
        if len(by_name) > KEPT:
            del by_name[max(by_name.values(), key=_seconds).name]

    def best(self, board: str, course: str, name: str) -> list[StoredReplay]:
        """Everyone's, and then that name's if it is another."""
        by_name = self._boards[board, course]
        quickest = min(by_name.values(), key=_seconds, default=None)
        return list(filter(None, dict.fromkeys([quickest, by_name.get(name)])))


def _seconds(replay: StoredReplay) -> float:
    return replay.seconds
