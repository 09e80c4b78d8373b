"""Who has entered an event, and whose each place is."""

import itertools
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from game.lookalikes import Names, look_alike
from game.names import bot_name
from netcode.protocol.notices import Member
from netcode.protocol.plan import Plan, Round

MOST_EARLIER_KEYS = 8


class Entrant(Struct):
    """A place. `key` is the digest of its holder's token: empty for a bot, and while nobody holds
    it. A protocol that hands out no tokens leaves `has_token` false."""

    id: int
    name: str
    bot: bool = False
    key: str = ""
    has_token: bool = False
    # Of those who held it before, the first first: whether each lost it without having left.
    earlier_keys: dict[str, bool] = {}
    waits: bool = False  # nobody holds it, and yet nobody has left it
    by_name: bool = False  # that is how its holder got it

    @property
    def present(self) -> bool:
        return self.bot or bool(self.key) or self.waits

    @property
    def is_vacant(self) -> bool:
        return not (self.bot or self.key)

    @property
    def keys(self) -> list[str]:
        """Of its last holder, whom a removal binds."""
        return list(self.earlier_keys)[-1:]

    def hand_to(self, key: str, has_token: bool) -> None:
        """An earlier holder wins it back from all who came later."""
        before = itertools.takewhile(lambda pair: pair[0] != key, self.earlier_keys.items())
        returns, self.earlier_keys = key in self.earlier_keys, dict(before)
        self.by_name = bool(self.earlier_keys) or not returns
        self.key, self.has_token, self.waits = key, has_token, False

    def vacate(self, by_choice: bool) -> None:
        if self.key and (self.has_token or not by_choice):
            self.earlier_keys[self.key] = not by_choice
        if len(self.earlier_keys) > MOST_EARLIER_KEYS:
            del self.earlier_keys[list(self.earlier_keys)[1]]
        self.waits = self.present and not (by_choice or self.bot)
        self.key, self.by_name = "", False


class Saved(Struct):
    """All that is stored of an event. `rounds` are the finished ones. Version 1 had no cups, no
    `removed` and no entrant's field past `has_token`, and opens with their defaults."""

    plan: Plan
    version: Literal[1, 2] = 2
    entrants: dict[int, Entrant] = {}
    removed: dict[int, Entrant] = {}
    last_id: int = 0
    rounds: list[Round] = []
    locked: bool = False
    over: bool = False


class Roster:
    def __init__(self, saved: Saved) -> None:
        self._saved = saved
        self.away_since: dict[int, float] = {}  # by the server's clock

    def __len__(self) -> int:
        return len(self._saved.entrants)

    def __iter__(self) -> Iterator[Entrant]:
        return iter(list(self._saved.entrants.values()))

    @property
    def removed(self) -> list[Entrant]:
        return list(self._saved.removed.values())

    def get(self, entrant_id: int) -> Entrant | None:
        return self._saved.entrants.get(entrant_id)

    def named(self, name: str) -> Entrant | None:
        alike = [each for each in self if look_alike(each.name, name)]
        return min(alike, key=lambda each: each.name.casefold() != name.casefold(), default=None)

    def once_held_by(self, key: str) -> Entrant | None:
        return next((each for each in self if key in each.earlier_keys), None)

    def names(self, but: Entrant | None = None) -> Names:
        """With those of the removed, who may be put back."""
        return Names(each.name for each in (*self, *self.removed) if each is not but)

    def names_by_id(self) -> dict[int, str]:
        return {each.id: each.name for each in self}

    def present(self) -> set[int]:
        return {each.id for each in self if each.present}

    def add(self, name: str | None) -> Entrant:
        """Without a name, a bot."""
        saved = self._saved
        saved.last_id += 1
        entrant = Entrant(saved.last_id, name or bot_name(self.names()), bot=name is None)
        saved.entrants[entrant.id] = entrant
        return entrant

    def let_go(self, entrant: Entrant, keep_results: bool = False) -> None:
        entrant.vacate(by_choice=True)
        self.away_since.pop(entrant.id, None)
        if not keep_results:
            del self._saved.entrants[entrant.id]

    def remove(self, entrant: Entrant) -> None:
        entrant.vacate(by_choice=False)
        self._saved.removed[entrant.id] = self._saved.entrants.pop(entrant.id)

    def restore(self, entrant_id: int) -> Entrant | None:
        saved = self._saved
        if entrant := saved.removed.pop(entrant_id, None):
            saved.entrants = dict(sorted((saved.entrants | {entrant.id: entrant}).items()))
        return entrant

    def member(self, entrant: Entrant) -> Member:
        away = entrant.is_vacant or entrant.id in self.away_since
        return Member(entrant.id, entrant.name, entrant.bot, away, entrant.by_name)
