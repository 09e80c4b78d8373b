"""Removing, restoring and renaming people. Each changes a mark, and all else follows from that."""

from game.common.lookalikes import Names
from game.common.names import usable_name
from server.matches.seat import Seat
from server.people.census import Census
from server.people.session import Session
from server.person import SERVER, Person
from server.person_registry import People
from server.refusal import checked_name
from server.rooms.coded_room import CodedRoom
from server.rooms.room import Room
from server.tournaments.saved import Entrant
from server.tournaments.tournament import Tournament


class Moderation:
    def __init__(self, census: Census, people: People) -> None:
        self._census, self._people = census, people
        self._sessions, self._placement = census.sessions, census.placement

    def remove(self, person: Person) -> None:
        """From the whole server, or they would only make another room."""
        if (session := self._sessions.of(person)) and not person.removed_from:
            person.name = usable_name(session.name, ())
        self._people.remove(person, SERVER)
        self.review()

    def restore(self, person: Person) -> None:
        self._people.restore(person, *person.removed_from)
        self.review()

    def remove_entrant(self, tournament: Tournament, entrant: Entrant) -> None:
        if entrant.bot and tournament.phase == "lobby":  # it has nothing to lose
            tournament.roster.delete(entrant)
            tournament.changed()
        else:
            self._people.remove(tournament.roster.person_of(entrant), tournament.saved.id)
            self.review()

    def restore_entrant(self, tournament: Tournament, entrant: Entrant) -> None:
        self._people.restore(tournament.roster.person_of(entrant), tournament.saved.id, SERVER)
        self.review()

    def kick(self, room: CodedRoom, seat: Seat) -> None:
        """A room's owner bars someone from that room alone."""
        if seat.bot:
            room.remove_seat(seat)
        else:
            room.kick(seat)
            self._review_room(room)

    def unkick(self, room: CodedRoom, seat: Seat) -> None:
        seat.person.kicked_from.discard(room)
        self._review_room(room)

    def rename(self, person: Person, typed: str) -> None:
        """They cannot change it."""
        name = checked_name(typed, Names(self._people.removed_from_server().values()))
        session = self._sessions.of(person)
        places = [(each, each.roster.place_of(person)) for each in self._census.tournaments]
        places = [(event, place) for event, place in places if self._is_at(event, place, session)]
        for event, place in places:
            checked_name(name, event.roster.names(but=place))
        if session and session.room and session.seat and not session.tournament:
            session.room.rename_seat(session.seat, name)
        for event, place in places:
            assert place
            event.rename(place, name)
        self.fix_name(person, name)

    def fix_name(self, person: Person, name: str) -> None:
        self._people.give_name(person, name)
        self._census.records.review()
        if session := self._sessions.of(person):
            session.name = session.entrant.name if session.entrant else name
            session.refresh()

    def delete_event(self, event_id: str) -> None:
        """A past one, with what the host had marked of its people."""
        tournaments = self._census.tournaments
        if past := tournaments.past.get(event_id):
            for entrant in tournaments.past.saved_of(past).entrants.values():
                if (person := self._people.get(entrant.key)) and person.given_name == entrant.name:
                    self._people.give_name(person, "")
            tournaments.past.delete(past)
            tournaments.drop_marks_of(event_id)
            self.review()

    def review(self) -> None:
        """Moves everyone out of where a mark bars them, and back to where none does any more."""
        self._census.records.review()
        for room in self._census.rooms:
            self._review_room(room)
        for tournament in self._census.tournaments.every():
            for heat in tournament.heats.values():
                heat.review()
            self._review_tournament(tournament)
        for session in self._sessions:
            session.refresh()

    def _is_at(self, event: Tournament, place: Entrant | None, session: Session | None) -> bool:
        is_looking = session is not None and session.tournament is event
        return place is not None and (is_looking or event.phase != "finished")

    def _review_room(self, room: Room) -> None:
        room.review()
        for occupant in list(room.occupants):
            if isinstance(occupant, Session) and room.bars(occupant.person):
                self._placement.send_out(occupant, "ERR_KICKED")
        for seat in [each for each in room.seats.values() if not (each.bot or each.occupant)]:
            session = self._sessions.of(seat.person)
            if session and session.is_idle:
                session.admitted = True
                self._placement.take_seat(session, room, seat)
            else:  # they have gone elsewhere, or their seat would have lapsed by now
                room.remove_seat(seat)

    def _review_tournament(self, tournament: Tournament) -> None:
        for session in self._placement.followers(tournament):
            if tournament.bars(session.person) and not session.admin:
                session.sent_out_of = tournament if session.joined else None
                self._placement.send_out(session, "ERR_KICKED")
        for session in self._sessions:
            if session.sent_out_of is tournament and not tournament.bars(session.person):
                session.sent_out_of = None
                place = tournament.roster.place_of(session.person)
                is_due = place and tournament.will_play(place) and not session.tournament
                if session.is_idle or is_due:
                    session.admitted = True
                    self._placement.take_place(session, tournament, place)
        tournament.review()
