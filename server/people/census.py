"""What this server holds at present, as the cluster and /metrics ask for it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from game.common.names import tidy_code
from netcode.protocol.notices import RoomFacts
from server.cluster.interface import HeldTournament
from server.people.placement import Placement
from server.people.sessions import SessionRegistry
from server.record_book import RecordBook
from server.rooms.coded_room import CodedRoom
from server.rooms.registry import RoomRegistry
from server.rooms.room import Room
from server.tournaments.registry import TournamentRegistry


@dataclass
class Census:
    sessions: SessionRegistry
    placement: Placement
    rooms: RoomRegistry
    tournaments: TournamentRegistry
    records: RecordBook

    def population(self) -> int:
        return len(self.sessions)

    def key_holders(self) -> list[Collection[str]]:
        """The keys of all who are connected, or have a place or a record."""
        return [self.sessions.keys(), self.records.scores.owners, self.tournaments.keys()]

    def name_held_by(self, key: str) -> str:
        """That of their latest place, or else of a record."""
        events = reversed(self.tournaments.every())
        places = (each for event in events for each in event.roster.everyone if each.key == key)
        return next((each.name for each in places), "") or self.records.name_in_records(key)

    def rooms_and_heats(self) -> list[Room]:
        heats = (heat for each in self.tournaments.every() for heat in each.heats.values())
        return [*self.rooms, *heats]

    def refresh_all(self) -> None:
        for session in self.sessions:
            session.refresh()

    def close_room(self, room: Room) -> None:
        """The arena stays, empty."""
        for session in self.sessions:
            if session.room is room:
                self.placement.send_out(session, "ERR_ROOM_CLOSED")
        if isinstance(room, CodedRoom):
            self.rooms.remove(room)

    def phases(self) -> Counter[str]:
        return Counter(room.phase for room in self.rooms_and_heats())

    def coded_rooms(self) -> dict[str, CodedRoom]:
        return {room.code: room for room in self.rooms if isinstance(room, CodedRoom)}

    def public_rooms(self) -> list[RoomFacts]:
        return self.rooms.public()

    def featured_at(self) -> float:
        return self.tournaments.featured_at

    def held_tournaments(self) -> dict[str, HeldTournament]:
        return {
            tidy_code(each.plan.code): HeldTournament(
                facts=each.facts(),
                is_here=self.tournaments.is_here(each),
                has_host=any(session.admin for session in self.placement.followers(each)),
            )
            for each in self.tournaments.every()
        }

    def let_go_of_those_elsewhere(self) -> None:
        """Their consoles and screens then ask for them again, and are sent to the right node."""
        for tournament in self.tournaments.every():
            if not self.tournaments.is_here(tournament):
                self.placement.dismiss_followers(tournament)
