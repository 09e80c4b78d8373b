"""Who has entered an event."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from game.names import bot_name
from netcode.protocol.notices import Member
from netcode.protocol.plan import Plan, Round


class Entrant(Struct):
    """`key` is the digest of their token. It is empty for a bot, and for someone who has left.
    A protocol that hands out no tokens leaves `has_token` false."""

    id: int
    name: str
    bot: bool = False
    key: str = ""
    has_token: bool = False

    @property
    def present(self) -> bool:
        return self.bot or bool(self.key)


class Saved(Struct):
    """All that is stored of an event. `rounds` are the finished ones."""

    plan: Plan
    version: Literal[1] = 1
    entrants: dict[int, Entrant] = {}
    last_id: int = 0
    rounds: list[Round] = []
    locked: bool = False
    over: bool = False


class Roster:
    def __init__(self, saved: Saved) -> None:
        self._saved = saved
        self.away: set[int] = set()  # those whose connection is down

    def __len__(self) -> int:
        return len(self._saved.entrants)

    def __iter__(self) -> Iterator[Entrant]:
        return iter(list(self._saved.entrants.values()))

    def get(self, entrant_id: int) -> Entrant | None:
        return self._saved.entrants.get(entrant_id)

    def names(self, but: Entrant | None = None) -> dict[str, Entrant]:
        """Case-folded."""
        return {each.name.casefold(): each for each in self if each is not but}

    def present(self) -> set[int]:
        return {each.id for each in self if each.present}

    def add(self, name: str | None) -> Entrant:
        """Without a name, a bot."""
        saved = self._saved
        saved.last_id += 1
        entrant = Entrant(saved.last_id, name or bot_name(self.names()), bot=name is None)
        saved.entrants[entrant.id] = entrant
        return entrant

    def detach(self, entrant: Entrant) -> None:
        entrant.key = ""
        self.away.discard(entrant.id)

    def remove(self, entrant: Entrant) -> None:
        self.detach(entrant)
        del self._saved.entrants[entrant.id]

    def members(self) -> tuple[Member, ...]:
        return tuple(
            Member(each.id, each.name, each.bot, not each.present or each.id in self.away)
            for each in self
        )
