"""One group's room. Its seats are the entrants', and stay whether or not their sessions do."""

from collections.abc import Callable, Sequence

from netcode.protocol.display import Standing
from netcode.protocol.plan import Entry, Group
from netcode.protocol.ranking import rank
from server.rooms.match import Seat
from server.rooms.modes import Setup
from server.rooms.room import Room
from server.rooms.services import Services
from server.sessions.session import Session
from server.tournaments.roster import Entrant


class Heat(Room):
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
        self._ended = ended
        self.seat_of = {
            each.id: Seat(number, each.name, None, each.bot, away=not each.bot)
            for number, each in enumerate(entrants, 1)
        }
        self.seats = {seat.id: seat for seat in self.seat_of.values()}

    def take_seat(self, entrant: Entrant, session: Session) -> None:
        self.watch(session)
        seat = session.seat = self.seat_of[entrant.id]
        seat.session = session
        self.mark_away(seat, session.away)

    def leave(self, session: Session) -> None:
        seat, session.seat = session.seat, None
        super().leave(session)
        if seat:
            seat.session = None
            self.mark_away(seat, True)

    def expel(self, entrant: Entrant) -> None:
        if seat := self.seat_of.pop(entrant.id, None):
            seat.kicked = True
            self._unseat(seat)

    def rename(self, entrant: Entrant) -> None:
        if self.match and (seat := self.seat_of.get(entrant.id)):
            self.match.rename(seat, entrant.name)
            self._changed()

    def call_time(self) -> None:
        if self.match:
            self.match.world.end_round()

    def finish(self, results: tuple[Standing, ...]) -> None:
        merits = self.match.merits if self.match else {}
        entrant_at = {seat.id: entrant for entrant, seat in self.seat_of.items()}
        # Numbered anew, since someone may have been removed after the result was decided.
        rows = rank((r.id, r.name, r.score, r.place) for r in results if r.id in entrant_at)
        self._ended(self, [Entry(entrant_at[r.id], r.place, r.score, merits[r.id]) for r in rows])
