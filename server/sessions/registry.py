"""Who is here, and the tokens that bring a dropped player back to their seat."""

import hashlib
import logging
import secrets
from collections.abc import Iterator

from game.engine.ecs.timers import Timers
from netcode.protocol.messages import SEAT_SECONDS
from netcode.protocol.notices import Refusal
from server.refusal import RefusedError
from server.sessions.placement import Placement
from server.sessions.session import Peer, Session
from server.tournaments.tournament import Tournament

log = logging.getLogger(__name__)
AWAY_SECONDS = 5  # longer than a reload takes


class SessionRegistry:
    def __init__(self, placement: Placement, timers: Timers, most: int, node: str | None) -> None:
        """In a cluster a token ends with its `node`, so any other can send its holder there."""
        self._suffix = f"@{node}" if node else ""
        self._placement, self._timers, self.most = placement, timers, most
        self._by_key: dict[str, Session] = {}
        self._dropped: dict[Session, None] = {}  # longest gone first

    def __len__(self) -> int:
        return len(self._by_key)

    def __iter__(self) -> Iterator[Session]:
        return iter(list(self._by_key.values()))

    def admit(self, name: str, peer: Peer, address: str) -> tuple[Session, str]:
        """The new session, and its token."""
        if len(self) >= self.most:
            if not (gone := next((each for each in self._dropped if not each.entrant), None)):
                raise RefusedError("ERR_OVER_CLIENT_AMOUNT")
            self.dismiss(gone)
        token = secrets.token_urlsafe(16) + self._suffix
        session = self._by_key[_digest(token)] = Session(name, peer, _digest(token), address)
        return session, token

    def await_entrants(self, tournament: Tournament) -> None:
        """Those whose tokens are from before a restart."""
        for entrant in tournament.roster:
            if entrant.key:
                session = Session(entrant.name, None, entrant.key, away=True)
                self._by_key[entrant.key] = session
                self._placement.take_place(session, tournament, entrant)
                self.drop(session)

    def resume(self, token: str, peer: Peer, address: str) -> Session:
        if not (session := self._by_key.get(_digest(token))):
            raise RefusedError("ERR_SEAT_NOT_FOUND")
        session.tell(Refusal("ERR_SEAT_MOVED", final=True))
        self._stop_waiting_for(session)
        session.peer = None  # the old one is gone, and the new one is not ready for news
        self._placement.mark_away(session, False)
        session.peer, session.address = peer, address
        if session.seat:
            log.info("%s is back", session.seat.name)
        return session

    def drop(self, session: Session) -> None:
        """Their life goes on, unsteered, while the seat waits for them."""
        session.peer = None
        self._dropped[session] = None
        session.timers = [
            self._timers.after(AWAY_SECONDS, lambda: self._placement.mark_away(session, True)),
            self._timers.after(SEAT_SECONDS, lambda: self._give_up_on(session)),
        ]
        if session.seat:
            log.info("%s dropped; the seat is kept", session.seat.name)

    def dismiss(self, session: Session) -> None:
        self._stop_waiting_for(session)
        session.peer = None
        self._placement.leave(session)
        self._by_key.pop(session.key, None)

    def _give_up_on(self, session: Session) -> None:
        """A phone may sleep through a whole round, so an event's entrant is waited for."""
        if session.entrant:
            session.timers = [self._timers.after(SEAT_SECONDS, lambda: self._give_up_on(session))]
        else:
            self.dismiss(session)

    def _stop_waiting_for(self, session: Session) -> None:
        self._dropped.pop(session, None)
        while session.timers:
            session.timers.pop().cancel()


def _digest(token: str) -> str:
    """Only this is kept, so neither a stored file nor a lookup's timing gives a token away."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
