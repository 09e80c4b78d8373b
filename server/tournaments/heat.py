"""One group's room. Its seats are the entrants', and stay whoever sits in them."""

from collections.abc import Callable, Sequence

from netcode.protocol.display import Standing
from netcode.protocol.plan import Entry, Group
from netcode.protocol.ranking import rank
from server.rooms.modes import Setup
from server.rooms.room import Room
from server.rooms.round_match import RoundMatch
from server.rooms.seat import Seat
from server.rooms.services import Services
from server.tournaments.roster import Entrant


class Heat(Room):
    match: RoundMatch | None
    comes_first = True

    def __init__(
        self,
        services: Services,
        code: str,
        setup: Setup,
        entrants: Sequence[Entrant],
        ended: Callable[["Heat", list[Entry]], None],
    ) -> None:
        super().__init__(services, code, setup)
        self.outcome: Group | None = None
        self.ended_at = 0.0  # by the server's clock
        self._ended = ended
        self.seat_of = {
            each.id: Seat(number, each.name, each.bot, away=not each.bot)
            for number, each in enumerate(entrants, 1)
        }
        self.seats = {seat.id: seat for seat in self.seat_of.values()}
        self._seat_ids = {entrant: seat.id for entrant, seat in self.seat_of.items()}

    def expel(self, entrant: Entrant) -> None:
        if seat := self.seat_of.pop(entrant.id, None):
            seat.kicked = True
            self.remove_seat(seat)

    def restore(self, entrant: Entrant) -> None:
        """They are ranked as someone who left at the moment of their removal."""
        if self.match and (seat := self.match.departed.get(self._seat_ids.get(entrant.id, 0))):
            seat.kicked = False

    def rename(self, entrant: Entrant) -> None:
        if seat := self.seat_of.get(entrant.id):
            self.rename_seat(seat, entrant.name)

    def call_time(self) -> None:
        if self.match:
            self.match.world.end_round()

    def step(self) -> None:
        if self.seats:
            super().step()
        else:  # the host has removed them all
            self.finish(())

    def finish(self, results: tuple[Standing, ...]) -> None:
        merits = self.match.merits if self.match and results else {}
        counted = {seat.id for seat in self.match.ranked_seats()} if self.match else set()
        entrant_at = {id_: entrant for entrant, id_ in self._seat_ids.items() if id_ in counted}
        # Numbered anew, since someone may have been removed after the result was decided.
        teams = self.match.team_results if self.match else ()
        of_team = {member: team.score for team in teams for member in team.members}
        finer = self.match.finer if self.match else {}
        rows = rank(
            (r.id, r.name, of_team.get(r.id, finer.get(r.id, r.score)), r.place)
            for r in results
            if r.id in entrant_at
        )
        merits = merits | of_team
        self._ended(self, [Entry(entrant_at[r.id], r.place, r.score, merits[r.id]) for r in rows])

    def _vacate(self, seat: Seat) -> None:
        seat.occupant = None
        self.mark_away(seat, True)
