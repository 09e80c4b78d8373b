"""The one owner of who is in which room, heat and tournament.

Rooms and tournaments decide whether someone may come in. Only this moves them, so a session and the
room that lists it cannot disagree.
"""

import contextlib
from weakref import WeakKeyDictionary

from game.lookalikes import look_alike
from game.names import usable_name
from netcode.protocol.notices import Refusal
from server.refusal import RefusedError
from server.removals import Removal
from server.rooms.coded_room import CodedRoom
from server.rooms.room import Room
from server.rooms.seat import Seat
from server.sessions.session import Session
from server.tournaments.heat import Heat
from server.tournaments.roster import Entrant
from server.tournaments.tournament import Tournament


class Placement:
    def __init__(self) -> None:
        # Whether each follower is shown the running heats. A console or a screen picks its own.
        self._followers: WeakKeyDictionary[Tournament, dict[Session, bool]] = WeakKeyDictionary()

    def followers(self, tournament: Tournament) -> list[Session]:
        """Entrants, onlookers, screens and hosts."""
        return list(self._followers.get(tournament, ()))

    def join_room(self, session: Session, room: Room, name: str) -> None:
        """A refusal leaves them where they were."""
        if not (session.room is room and session.seat):
            seat = room.make_seat(session, name)
            session.name = seat.name
            self._move(session, room, seat)
        self._leave_tournament(session)

    def watch_room(self, session: Session, room: Room) -> None:
        self._leave_tournament(session)
        self._move(session, room)

    def join_tournament(
        self, session: Session, tournament: Tournament, name: str, gathered: bool = False
    ) -> None:
        if session.admin or (session.tournament is tournament and session.entrant):
            self.follow(session, tournament)
            return
        entrant = tournament.admit(name, session.key, session.has_lobby, gathered)
        session.name = entrant.name if entrant else usable_name(name, ())
        self.take_place(session, tournament, entrant)

    def take_place(self, session: Session, tournament: Tournament, entrant: Entrant | None) -> None:
        """Without an entrant, as an onlooker."""
        self.follow(session, tournament)
        self._followers[tournament][session], session.entrant = True, entrant
        if entrant:
            tournament.mark_away(entrant, session.away_since)
        self._send_to_a_heat(session, tournament)

    def follow(self, session: Session, tournament: Tournament) -> None:
        if session.tournament is not tournament:
            self.leave(session)
            session.tournament = tournament
            self._followers.setdefault(tournament, {})[session] = False
            session.refresh()

    def watch_heat(self, session: Session, group: int | None) -> None:
        """Nobody looks away from their own heat. A group that is not running is none."""
        if session.tournament and session.seat:
            raise RefusedError("ERR_PERMISSION_DENY")
        if session.tournament:
            self._move(session, None if group is None else session.tournament.heats.get(group))

    def leave(self, session: Session) -> None:
        self._leave_tournament(session)
        self._move(session, None)

    def mark_away(self, session: Session, away: bool) -> None:
        if away != session.away:
            session.away = away
            if session.room and session.seat:
                session.room.mark_away(session.seat, away)
            if session.tournament and session.entrant:
                session.tournament.mark_away(session.entrant, session.away_since)

    def send_out(self, session: Session, reason: str) -> None:
        """A client that has no lobby has nowhere else to be, so its connection ends."""
        has_lobby = session.has_lobby
        session.tell(Refusal(reason, final=not has_lobby))
        if has_lobby:
            self.leave(session)

    def kick_from_room(self, room: CodedRoom, seat: Seat) -> None:
        seat.kicked = True
        if isinstance(session := seat.occupant, Session):
            room.removed.add(
                Removal(seat.name, [session.key], lambda: self.put_back(session, room, seat.name))
            )
            self.leave(session)
            session.tell(Refusal("ERR_KICKED"))
        else:
            room.remove_seat(seat)

    def put_back(self, session: Session, room: Room, name: str) -> None:
        """If they are still there, and have gone nowhere else."""
        if session.is_connected and session.is_idle:
            with contextlib.suppress(RefusedError):
                self.join_room(session, room, name)

    def release_entrant(self, tournament: Tournament, entrant: Entrant) -> None:
        """Their new phone may be looking on already, under their name."""
        tournament.release(entrant)
        for session in reversed(self.followers(tournament)):
            looks_on = self._followers[tournament][session] and not session.entrant
            if looks_on and session.is_connected and look_alike(session.name, entrant.name):
                self.join_tournament(session, tournament, entrant.name)
                return

    def entrant_ousted(self, tournament: Tournament, entrant: Entrant, reason: str) -> None:
        if session := self._session_of(tournament, entrant):
            session.entrant = None  # so that they do not withdraw
            self.leave(session)
            session.tell(Refusal(reason))

    def dismiss_followers(self, tournament: Tournament) -> None:
        for session in self.followers(tournament):
            if session.entrant:
                session.tell(Refusal("ERR_EVENT_IS_OVER"))
            self.leave(session)

    def tournament_changed(self, tournament: Tournament) -> None:
        for session in self.followers(tournament):
            if session.entrant:
                session.name = session.entrant.name
            session.refresh()

    def heats_opened(self, tournament: Tournament) -> None:
        for session in self.followers(tournament):
            self._send_to_a_heat(session, tournament)

    def heat_closed(self, tournament: Tournament, heat: Heat) -> None:
        """Its players go to the standings, and its onlookers to the next heat."""
        for session in self.followers(tournament):
            if session.room is heat:
                played = session.seat is not None
                self._move(session, None)
                if not played:
                    self._send_to_a_heat(session, tournament)

    def _move(self, session: Session, room: Room | None, seat: Seat | None = None) -> None:
        if (left := session.room) is room and session.seat is seat:
            return
        session.room = session.seat = None
        if left:
            left.remove(session)
        session.room, session.seat = room, seat
        if room:
            room.add(session, seat)
        session.refresh()

    def _leave_tournament(self, session: Session) -> None:
        if not (tournament := session.tournament):
            return
        entrant, session.tournament, session.entrant = session.entrant, None, None
        del self._followers[tournament][session]
        if isinstance(session.room, Heat):
            self._move(session, None)
        if entrant:
            tournament.withdraw(entrant)
        session.refresh()

    def _send_to_a_heat(self, session: Session, tournament: Tournament) -> None:
        heats = tournament.heats.values()
        for heat in heats:
            if session.entrant and (seat := heat.seat_of.get(session.entrant.id)):
                self._move(session, heat, seat)
                return
        if session.has_lobby and self._followers[tournament][session]:
            self._move(session, next(iter(heats), None))

    def _session_of(self, tournament: Tournament, entrant: Entrant) -> Session | None:
        return next((each for each in self.followers(tournament) if each.entrant is entrant), None)
