"""Who is connected, and who has dropped and is waited for."""

import logging
from collections.abc import Collection, Iterator

from netcode.protocol.messages import SEAT_SECONDS
from netcode.protocol.notices import Refusal
from server.people.placement import Placement
from server.people.session import Peer, Session
from server.person import GUEST, Person, new_key
from server.refusal import RefusedError
from server.rooms.services import Services
from server.transport.limits import HOST_PLACES
from server.transport.ports import Caller

log = logging.getLogger(__name__)
AWAY_SECONDS = 5  # longer than a reload takes


class SessionRegistry:
    def __init__(self, placement: Placement, services: Services, most: int) -> None:
        self._placement, self._services, self.most = placement, services, most
        self._by_key: dict[str, Session] = {}
        self._dropped: dict[Session, None] = {}  # longest gone first
        self._reserved: dict[Session, None] = {}  # those in the host's places

    def __len__(self) -> int:
        return len(self._by_key)

    def __iter__(self) -> Iterator[Session]:
        return iter(list(self._by_key.values()))

    def keys(self) -> Collection[str]:
        return self._by_key.keys()

    def of(self, person: Person) -> Session | None:
        return self._by_key.get(person.key)

    def add_guest(self, name: str, peer: Peer, caller: Caller) -> Session:
        """For a protocol that has no tokens."""
        return self.add(new_key(GUEST), name, peer, caller)

    def add(
        self, key: str, name: str, peer: Peer | None, caller: Caller, has_a_place: bool = False
    ) -> Session:
        """Someone who `has_a_place` in an event is let back in even if the server is full."""
        is_reserved = self._is_full and not (self._dismiss_a_dropped_one() or has_a_place)
        if is_reserved and not caller.host_pass:
            raise RefusedError("ERR_OVER_CLIENT_AMOUNT")
        if is_reserved and len(self._reserved) >= HOST_PLACES:
            self._free_a_reserved_place()
        person = self._services.people.of(key)
        session = self._by_key[key] = Session(name or person.name, peer, person, caller)
        if is_reserved:
            self._reserved[session] = None
        return session

    def resume(self, session: Session, peer: Peer, caller: Caller) -> None:
        session.tell(Refusal("ERR_SEAT_MOVED", final=True))
        self._stop_waiting_for(session)
        session.peer = None  # the old one is gone, and the new one is not ready for news
        self._placement.mark_away(session, False)
        session.peer, session.caller = peer, caller
        if session.tournament and session.entrant:
            session.tournament.note_return(session.entrant)
        if session.seat:
            log.info("%s is back", session.seat.name)

    def note_silence(self, session: Session, is_silent: bool) -> None:
        """Of a connection that is open, and may or may not be dead."""
        self._placement.mark_away(session, is_silent)

    def drop(self, session: Session) -> None:
        """Their life goes on, unsteered, while the seat waits for them."""
        timers, time_limits = self._services.timers, self._services.time_limits
        session.peer, session.dropped_at = None, time_limits.seconds
        self._dropped[session] = None
        session.timers = [
            timers.after(AWAY_SECONDS, lambda: self._placement.mark_away(session, True)),
            time_limits.after(SEAT_SECONDS, lambda: self.dismiss(session, by_choice=False)),
        ]
        if session.tournament and session.claim:
            session.tournament.review()
        if session.seat:
            log.info("%s dropped; the seat is kept", session.seat.name)

    def dismiss(self, session: Session, by_choice: bool = True) -> None:
        self._stop_waiting_for(session)
        if session.peer:
            session.peer, session.dropped_at = None, self._services.time_limits.seconds
        self._placement.leave(session, by_choice)
        self._by_key.pop(session.person.key, None)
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

    def _dismiss_a_dropped_one(self) -> bool:
        if gone := next((each for each in self._dropped if each not in self._reserved), None):
            self.dismiss(gone, by_choice=False)
        return gone is not None

    def _free_a_reserved_place(self) -> None:
        """The newcomer may be the console, so even a connection that is in use gives way."""
        able = [each for each in self._reserved if not (each.is_connected and each.admin)]
        if not able:
            raise RefusedError("ERR_OVER_CLIENT_AMOUNT")
        session = min(able, key=lambda each: (each.is_connected, not each.is_idle))
        session.tell(Refusal("ERR_OVER_CLIENT_AMOUNT", final=True))
        self.dismiss(session)

    def _stop_waiting_for(self, session: Session) -> None:
        self._dropped.pop(session, None)
        while session.timers:
            session.timers.pop().cancel()
