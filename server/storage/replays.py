"""Each person's quickest replay on each board, for one version of that board's course."""

from collections import defaultdict
from collections.abc import Mapping

from server.storage.records import KEPT, Naming, Owner, key_of_name
from server.storage.store import Store, StoredReplay


class Replays:
    def __init__(self, store: Store, naming: Naming = lambda owner: owner.name) -> None:
        self._store, self._naming = store, naming
        self._boards: defaultdict[str, dict[str, StoredReplay]] = defaultdict(dict)  # by owner
        for replay in store.read(StoredReplay):
            self._boards[replay.board][replay.owner] = replay

    def add(self, replay: StoredReplay) -> None:
        """The first on a changed course ends those of the old one."""
        by_owner = self._boards[replay.board]
        for old in [each for each in by_owner.values() if each.course != replay.course]:
            self.delete(old.board, old.owner)
        if replay.owner not in by_owner or replay.seconds < by_owner[replay.owner].seconds:
            by_owner[replay.owner] = replay
            self._store.save(replay)
        if len(by_owner) > KEPT:
            self.delete(replay.board, max(by_owner.values(), key=_seconds).owner)

    def rename(self, names: Mapping[str, str]) -> None:
        """`names` are by owner."""
        for by_owner in self._boards.values():
            for key in names.keys() & by_owner.keys():
                if by_owner[key].name != names[key]:
                    by_owner[key] = by_owner[key]._replace(name=names[key])
                    self._store.save(by_owner[key])

    def delete(self, board: str, key: str) -> None:
        if replay := self._boards[board].pop(key, None):
            self._store.forget(replay)

    def best(self, board: str, course: str, owner: Owner) -> list[StoredReplay]:
        """Everyone's, and then this owner's if it is another. One who has none yet is shown the
        one that goes by their name."""
        shown = {
            key: each._replace(name=name)
            for key, each in self._boards[board].items()
            if each.course == course and (name := self._naming(Owner(key, each.name))) is not None
        }
        quickest = min(shown.values(), key=_seconds, default=None)
        own = shown.get(owner.key) or shown.get(key_of_name(owner.name))
        return list(filter(None, dict.fromkeys([quickest, own])))


def _seconds(replay: StoredReplay) -> float:
    return replay.seconds
