"""Finds the session for a token. One that has lapsed still counts where it has been noted: it
wins its place in an event back, and a removal still binds it."""

import contextlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from server.refusal import RefusedError
from server.rooms.coded_room import CodedRoom
from server.rooms.registry import RoomRegistry
from server.sessions.admission import Admission
from server.sessions.placement import Placement
from server.sessions.registry import SessionRegistry, key_of
from server.sessions.session import Peer, Session
from server.tournaments.registry import TournamentRegistry
from server.tournaments.tournament import Tournament
from server.transport.ports import Caller


@dataclass
class Returning:
    sessions: SessionRegistry
    placement: Placement
    admission: Admission
    rooms: RoomRegistry
    tournaments: TournamentRegistry

    def resume(self, token: str, peer: Peer, caller: Caller) -> Session:
        if not (session := self.sessions.get(key := key_of(token))):
            if (name := next((name for name, keys in self._noted() if key in keys), None)) is None:
                raise RefusedError("ERR_SEAT_NOT_FOUND")
            session = self.sessions.add(Session(name, None, key, caller, knows_password=True))
        for tournament in self.tournaments:
            self._give_back(session, tournament)
        self.sessions.resume(session, peer, caller)
        return session

    def restore_entrant(self, tournament: Tournament, entrant_id: int) -> None:
        if entrant := tournament.restore(entrant_id):
            self.admission.removed.forget(entrant.keys)
            for session in filter(None, map(self.sessions.get, entrant.keys)):
                self._give_back(session, tournament)

    def _give_back(self, session: Session, tournament: Tournament) -> None:
        """Only a place that was taken from them. One that they left waits until they join."""
        entrant = session.is_idle and tournament.roster.once_held_by(session.key)
        if entrant and entrant.earlier_keys[session.key]:
            with contextlib.suppress(RefusedError):
                name = self.admission.check(session, entrant.name)
                self.placement.join_tournament(session, tournament, name)

    def _noted(self) -> Iterator[tuple[str, Collection[str]]]:
        rooms = (room for room in self.rooms if isinstance(room, CodedRoom))
        for removals in self.admission.removed, *(room.removed for room in rooms):
            yield from ((each.name, each.keys) for each in removals)
        for roster in (tournament.roster for tournament in self.tournaments):
            yield from ((each.name, each.earlier_keys) for each in (*roster, *roster.removed))
