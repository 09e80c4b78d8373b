"""A world's music, and the sounds that it has played lately. Each client hears those when its
turn comes."""

import itertools
from collections import deque
from typing import NamedTuple

MOST_SOUNDS = 64


class Played(NamedTuple):
    number: int
    name: str
    entity: int | None  # who alone hears it


class Sounds:
    def __init__(self) -> None:
        self.latest = 0  # the number of the last one
        self.music: str | None = None
        self._played: deque[Played] = deque(maxlen=MOST_SOUNDS)

    def play(self, name: str, entity: int | None) -> None:
        self.latest += 1
        self._played.append(Played(self.latest, name, entity))

    def after(self, number: int, entity: int | None) -> tuple[str, ...]:
        """The names of the later ones that this player hears, each once."""
        later = itertools.dropwhile(lambda each: each.number <= number, self._played)
        return tuple(dict.fromkeys(each.name for each in later if each.entity in (None, entity)))
