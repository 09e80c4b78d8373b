"""A world's music, and the sounds that it has played lately. Each client hears those when its
turn comes."""

import itertools
from collections import deque
from typing import NamedTuple

MOST_SOUNDS = 64


class Played(NamedTuple):
    name: str
    entity: int | None  # who alone hears it


class Sounds:
    def __init__(self) -> None:
        self.latest = 0  # the number of the last one
        self.music: str | None = None
        self._played: deque[Played] = deque(maxlen=MOST_SOUNDS)

    def play(self, name: str, entity: int | None) -> None:
        self.latest += 1
        self._played.append(Played(name, entity))

    def after(self, number: int, entity: int | None) -> tuple[str, ...]:
        """The names of the later ones that this player hears, each once."""
        later = itertools.islice(
            self._played, max(0, len(self._played) - self.latest + number), None
        )
        return tuple(dict.fromkeys(each.name for each in later if each.entity in (None, entity)))
