"""Who has entered an event, and which session each of them is at present."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from game.names import bot_name
from netcode.protocol.notices import Member
from netcode.protocol.plan import Plan, Round
from server.sessions.session import Session


class Entrant(Struct):
    """`key` is the digest of their token. It is empty for a bot, and for someone who has left.
    A wire that hands out no tokens leaves `has_token` false."""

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
        self._sessions: dict[int, Session] = {}
        self._entrants: dict[Session, Entrant] = {}

    def __len__(self) -> int:
        return len(self._saved.entrants)

    def __iter__(self) -> Iterator[Entrant]:
        return iter(list(self._saved.entrants.values()))

    def get(self, entrant_id: int) -> Entrant | None:
        return self._saved.entrants.get(entrant_id)

    def of(self, session: Session) -> Entrant | None:
        return self._entrants.get(session)

    def session_of(self, entrant_id: int) -> Session | None:
        return self._sessions.get(entrant_id)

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

    def attach(self, entrant: Entrant, session: Session) -> None:
        entrant.key, session.name = session.key, entrant.name
        entrant.has_token = session.has_lobby
        self._sessions[entrant.id], self._entrants[session] = session, entrant

    def detach(self, entrant: Entrant) -> None:
        entrant.key = ""
        if session := self._sessions.pop(entrant.id, None):
            del self._entrants[session]

    def remove(self, entrant: Entrant) -> None:
        self.detach(entrant)
        del self._saved.entrants[entrant.id]

    def members(self) -> tuple[Member, ...]:
        def away(entrant: Entrant) -> bool:
            session = self.session_of(entrant.id)
            return not entrant.bot and (session is None or session.away)

        return tuple(Member(each.id, each.name, each.bot, away(each)) for each in self)
