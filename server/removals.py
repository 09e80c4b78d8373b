"""People who were removed from somewhere. That binds their token and their name, and not their
address, which a whole hall may share."""

import itertools
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple, Protocol

from game.lookalikes import look_alike
from game.names import NO_NAME, usable_name
from netcode.protocol.notices import Member
from server.refusal import RefusedError


class Person(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def keys(self) -> Collection[str]:
        """The digests of their tokens."""


def check_not_removed(removed: Iterable[Person], key: str, typed: str) -> None:
    for each in removed:
        # Whole protocols have no names, and all their players come as this one.
        same_name = each.name != NO_NAME and look_alike(each.name, usable_name(typed, ()))
        if same_name or key in each.keys:
            raise RefusedError("ERR_KICKED")


class Removal(NamedTuple):
    name: str
    keys: Collection[str]
    put_back: Callable[[], object]
    namesakes: Collection[str] = ()  # the keys of others who had that name already


class Removals:
    def __init__(self, most: int) -> None:
        self._most, self._ids = most, itertools.count(1)
        self._by_id: dict[int, Removal] = {}

    def __iter__(self) -> Iterator[Removal]:
        return iter(self._by_id.values())

    def add(self, removal: Removal) -> None:
        self._by_id[next(self._ids)] = removal
        if len(self._by_id) > self._most:
            del self._by_id[next(iter(self._by_id))]

    def undo(self, removal_id: int) -> None:
        if removal := self._by_id.pop(removal_id, None):
            removal.put_back()

    def forget(self, keys: Collection[str]) -> None:
        self._by_id = {
            n: each for n, each in self._by_id.items() if set(each.keys).isdisjoint(keys)
        }

    def members(self) -> tuple[Member, ...]:
        return tuple(Member(id_, each.name, False, True) for id_, each in self._by_id.items())
