"""One group's room. Its seats are the entrants', and stay whoever sits in them."""

from collections.abc import Callable, Mapping

from netcode.protocol.display import Standing
from netcode.protocol.plan import Entry, Group
from netcode.protocol.ranking import rank
from server.matches.base import BROKEN, BaseMatch
from server.matches.context import Setup
from server.matches.match import Match
from server.matches.seat import Seat
from server.person import Person
from server.rooms.room import Room
from server.rooms.services import Services


class Heat(Room):
    comes_first = True

    def __init__(
        self,
        services: Services,
        code: str,
        setup: Setup,
        event_id: str,
        seat_of: Mapping[int, Seat],
        decided: Callable[["Heat"], None],
    ) -> None:
        """`seat_of` is by entrant. `decided` is called on each tick from the one that decides the
        match, until the heat is closed."""
        super().__init__(services, code, setup)
        self.seat_of, self._event_id, self._decided = seat_of, event_id, decided
        self.was_attended = False  # by a bot, or by someone who was connected
        self.decided_at = 0.0  # by the server's clock
        self.outcome: Group | None = None  # once it is shown
        for seat in seat_of.values():
            self._add_seat(seat)

    def bars(self, person: Person) -> bool:
        return person.is_removed_from(self._event_id)

    def call_time(self) -> None:
        if self.match:
            self.match.end_round()

    def step(self) -> None:
        super().step()
        if self.match and self.match.results is not None:
            self._decided(self)

    def lose_mode(self) -> None:
        if isinstance(self.match, Match):
            super().lose_mode()
        else:
            self.call_time()

    def finish(self, results: tuple[Standing, ...]) -> None:
        """Its event closes it, once the result is stored."""

    def entries(self) -> list[Entry]:
        """Of a match that is decided. They are numbered anew, without the match's own bots."""
        assert self.match and self.match.results is not None
        match = self.match
        entrant_at = {seat.id: entrant for entrant, seat in self.seat_of.items()}
        of_team = {member: team.score for team in match.team_results for member in team.members}
        rows = rank(
            (r.id, r.name, of_team.get(r.id, match.finer.get(r.id, r.score)), r.place)
            for r in self.match.results
            if r.id in entrant_at
        )
        merits = match.merits | of_team
        return [Entry(entrant_at[r.id], r.place, r.score, merits[r.id]) for r in rows]

    def _lose_match(self, match: BaseMatch) -> None:
        """It is played again, unless its game is at fault."""
        if match.lost == BROKEN:
            match.end_round()
        else:
            self.stop()
            self.start()

    def _keeps(self, seat: Seat) -> bool:
        return True
