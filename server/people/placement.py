"""The one owner of who is in which room, heat and tournament.

Rooms and tournaments decide whether someone may come in. Only this moves them, so a session and the
room that lists it cannot disagree.
"""

from weakref import WeakKeyDictionary

from game.common.names import usable_name
from netcode.protocol.notices import Refusal
from server.matches.seat import Seat
from server.people.session import Session
from server.refusal import RefusedError
from server.rooms.room import Room
from server.tournaments.heat import Heat
from server.tournaments.saved import Entrant
from server.tournaments.tournament import Tournament


class Placement:
    def __init__(self) -> None:
        self._followers: WeakKeyDictionary[Tournament, dict[Session, None]] = WeakKeyDictionary()

    def followers(self, tournament: Tournament) -> list[Session]:
        """Entrants, onlookers, screens and hosts."""
        return list(self._followers.get(tournament, ()))

    def join_room(self, session: Session, room: Room, name: str) -> None:
        """A refusal leaves them where they were."""
        if not (session.room is room and session.seat):
            self.take_seat(session, room, room.make_seat(session, name))

    def take_seat(self, session: Session, room: Room, seat: Seat) -> None:
        self._move(session, room, seat)
        self._leave_tournament(session)
        session.name, session.joined = seat.name, True

    def watch_room(self, session: Session, room: Room) -> None:
        self._leave_tournament(session)
        self._move(session, room)
        session.joined = False

    def join_tournament(
        self, session: Session, tournament: Tournament, name: str, gathered: bool = False
    ) -> None:
        if session.admin or (session.tournament is tournament and session.entrant):
            self.follow(session, tournament)
            return
        entrant = tournament.admit(session.person, name, gathered)
        session.name = usable_name(name, ())
        self.take_place(session, tournament, entrant)

    def take_place(self, session: Session, tournament: Tournament, entrant: Entrant | None) -> None:
        """Without an entrant, as an onlooker."""
        self.follow(session, tournament)
        session.joined, session.entrant, session.claim = True, entrant, None
        if entrant:
            session.name = tournament.roster.person_of(entrant).name = entrant.name
            tournament.attend(entrant, session)
        else:
            session.claim = tournament.roster.named(session.name)
            tournament.review()
        self._send_to_a_heat(session, tournament)

    def follow(self, session: Session, tournament: Tournament) -> None:
        if session.tournament is not tournament:
            self.leave(session)
            session.tournament = tournament
            self._followers.setdefault(tournament, {})[session] = None
            session.refresh()

    def watch_heat(self, session: Session, group: int | None) -> None:
        """Nobody looks away from their own heat. A group that is not running is none."""
        if session.tournament and session.seat:
            raise RefusedError("ERR_PERMISSION_DENY")
        if session.tournament:
            self._move(session, None if group is None else session.tournament.heats.get(group))

    def leave(self, session: Session, by_choice: bool = True) -> None:
        """Unless it is `by_choice`, their place in an event waits for them."""
        self._leave_tournament(session, by_choice)
        self._move(session, None)
        session.joined = False

    def mark_away(self, session: Session, away: bool) -> None:
        if away != session.away:
            session.away = away
            if session.room and session.seat:
                session.room.mark_away(session.seat, away)
            if session.tournament and session.entrant:
                session.tournament.review()

    def send_out(self, session: Session, reason: str) -> None:
        """A client that has no lobby has nowhere else to be, so its connection ends. One that
        only takes part in events can wait for the next."""
        is_final = not (session.has_lobby or session.tournament)
        session.tell(Refusal(reason, final=is_final))
        if not is_final or (session.seat and session.seat.removed):
            self.leave(session, by_choice=False)

    def claims(self, tournament: Tournament) -> list[tuple[Entrant, Session]]:
        """Each onlooker who has typed an entrant's name, with that entrant."""
        waiting = (each for each in self.followers(tournament) if each.is_connected)
        return [(each.claim, each) for each in waiting if each.claim]

    def release_entrant(self, tournament: Tournament, entrant: Entrant, to: int | None) -> None:
        """The host agrees that a place may pass on: `to` the person with that id, or else to the
        only one who asks for it, or else to the next who joins."""
        asking = [each for claim, each in self.claims(tournament) if claim is entrant]
        meant = [each for each in asking if to in (None, each.person.id)]
        if not tournament.roster.may_be_claimed(entrant) or (to is not None and not meant):
            raise RefusedError("ERR_MOVED_ON")
        if len(meant) == 1:
            tournament.hand_over(entrant, meant[0].person.key)
            self.take_place(meant[0], tournament, entrant)
        elif not tournament.roster.is_there(entrant):
            tournament.offer(entrant)

    def entrant_ousted(self, tournament: Tournament, entrant: Entrant, reason: str) -> None:
        for session in self.followers(tournament):
            if session.entrant is entrant:
                self.send_out(session, reason)

    def dismiss_followers(self, tournament: Tournament) -> None:
        for session in self.followers(tournament):
            if session.entrant:
                session.tell(Refusal("ERR_EVENT_IS_OVER"))
            self.leave(session, by_choice=False)

    def tournament_changed(self, tournament: Tournament) -> None:
        is_over = tournament.phase == "finished"
        for session in self.followers(tournament):
            if session.entrant:
                session.name = session.entrant.name
            if session.claim and (is_over or not tournament.roster.get(session.claim.id)):
                session.claim = None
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

    def _leave_tournament(self, session: Session, by_choice: bool = True) -> None:
        if not (tournament := session.tournament):
            return
        entrant, claim = session.entrant, session.claim
        session.tournament = session.entrant = session.claim = None
        del self._followers[tournament][session]
        if isinstance(session.room, Heat):
            self._move(session, None)
        if entrant and by_choice:
            tournament.withdraw(entrant)
        elif entrant:
            tournament.attend(entrant, None)
        elif claim:
            tournament.review()
        session.refresh()

    def _send_to_a_heat(self, session: Session, tournament: Tournament) -> None:
        heats = tournament.heats.values()
        for heat in heats:
            if session.entrant and (seat := heat.seat_of.get(session.entrant.id)):
                self._move(session, heat, seat)
                return
        if session.has_lobby and session.joined:  # a console or a screen picks its own
            self._move(session, next(iter(heats), None))
