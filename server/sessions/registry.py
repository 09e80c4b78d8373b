"""Who is here, and the tokens that bring a dropped player back to their seat."""

import hashlib
import itertools
import logging
import secrets
from collections.abc import Iterator

from netcode.protocol.messages import SEAT_SECONDS
from netcode.protocol.notices import Refusal
from server.refusal import RefusedError
from server.rooms.services import Services
from server.sessions.placement import Placement
from server.sessions.session import Peer, Session
from server.tournaments.tournament import Tournament
from server.transport.limits import HOST_PLACES
from server.transport.ports import Caller, Origin

log = logging.getLogger(__name__)
AWAY_SECONDS = 5  # longer than a reload takes


class SessionRegistry:
    def __init__(self, placement: Placement, services: Services, most: int) -> None:
        # In a cluster a token ends with its node, so any other can send its holder there.
        self._suffix = f"@{node}" if (node := services.cluster.url) else ""
        self._placement, self._services, self.most = placement, services, most
        self._timers, self._ids = services.timers, itertools.count(1)
        self._by_key: dict[str, Session] = {}
        self._dropped: dict[Session, None] = {}  # longest gone first
        self._reserved: dict[Session, None] = {}  # those in the host's places

    def __len__(self) -> int:
        return len(self._by_key)

    def __iter__(self) -> Iterator[Session]:
        return iter(list(self._by_key.values()))

    def get(self, key: str) -> Session | None:
        return self._by_key.get(key)

    def admit(self, name: str, peer: Peer, caller: Caller) -> tuple[Session, str]:
        """The new session, and its token."""
        token = secrets.token_urlsafe(16) + self._suffix
        return self.add(Session(name, peer, key_of(token), caller)), token

    def add(self, session: Session) -> Session:
        if self._is_full and not self._dismiss_a_dropped_one():
            if not session.caller.is_the_hosts:
                raise RefusedError("ERR_OVER_CLIENT_AMOUNT")
            if len(self._reserved) >= HOST_PLACES:
                self._free_a_reserved_place(session)
            self._reserved[session] = None
        return self._register(session)

    def await_entrants(self, tournament: Tournament) -> None:
        """Those whose tokens are from before a restart."""
        for entrant in tournament.roster:
            if entrant.key:
                session = Session(entrant.name, None, entrant.key, knows_password=True, away=True)
                self._placement.take_place(self._register(session), tournament, entrant)
                self.drop(session)

    def resume(self, session: Session, peer: Peer, caller: Caller) -> None:
        session.tell(Refusal("ERR_SEAT_MOVED", final=True))
        self._stop_waiting_for(session)
        session.peer = None  # the old one is gone, and the new one is not ready for news
        self._placement.mark_away(session, False)
        session.peer, session.caller = peer, caller
        if session.seat:
            log.info("%s is back", session.seat.name)

    def note_silence(self, session: Session, is_silent: bool) -> None:
        """Of a connection that is open, and may or may not be dead."""
        self._placement.mark_away(session, is_silent)

    def drop(self, session: Session) -> None:
        """Their life goes on, unsteered, while the seat waits for them."""
        session.peer, session.dropped_at = None, self._timers.seconds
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
        self._reserved.pop(session, None)

    def check_place(self, session: Session) -> None:
        """One who came into a place of the host's may play once there is an ordinary one."""
        if session in self._reserved:
            if self._is_full and not self._dismiss_a_dropped_one():
                raise RefusedError("ERR_OVER_CLIENT_AMOUNT")
            del self._reserved[session]

    @property
    def _is_full(self) -> bool:
        return len(self) - len(self._reserved) >= self.most

    def _register(self, session: Session) -> Session:
        session.id, self._by_key[session.key] = next(self._ids), session
        return session

    def _dismiss_a_dropped_one(self) -> bool:
        able = (each for each in self._dropped if not (each.entrant or each in self._reserved))
        if gone := next(able, None):
            self.dismiss(gone)
        return gone is not None

    def _free_a_reserved_place(self, newcomer: Session) -> None:
        """A page may be the console, so for that even a connection that is in use gives way."""
        is_a_page = newcomer.caller.origin is not Origin.OWN_PROGRAM
        able = [s for s in self._reserved if not s.is_connected or (is_a_page and not s.admin)]
        if not able:
            raise RefusedError("ERR_OVER_CLIENT_AMOUNT")
        session = min(able, key=lambda each: (each.is_connected, not each.is_idle))
        session.tell(Refusal("ERR_OVER_CLIENT_AMOUNT", final=True))
        self.dismiss(session)

    def _give_up_on(self, session: Session) -> None:
        """A phone may sleep through a whole round, or a pause: its player is waited for."""
        if session.entrant or (session.seat and self._services.scheduler.paused):
            session.timers = [self._timers.after(SEAT_SECONDS, lambda: self._give_up_on(session))]
        else:
            self.dismiss(session)

    def _stop_waiting_for(self, session: Session) -> None:
        self._dropped.pop(session, None)
        while session.timers:
            session.timers.pop().cancel()


def key_of(token: str) -> str:
    """Only this is kept, so neither a stored file nor a lookup's timing gives a token away."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
