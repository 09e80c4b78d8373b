"""A room: seats, onlookers and, while they play, a match. One that waits has no world at all."""

import itertools
import logging
from collections.abc import Iterator

from game.names import bot_name
from netcode.protocol.display import Standing
from netcode.protocol.notices import Member, Phase, RoomFacts, RoomView
from server.refusal import RefusedError
from server.rooms.match import Match, Seat
from server.rooms.modes import Setup
from server.rooms.services import Services
from server.sessions.session import Session

log = logging.getLogger(__name__)


class Room:
    def __init__(self, services: Services, code: str, setup: Setup) -> None:
        self.code, self.setup = code, setup
        self.seats: dict[int, Seat] = {}
        self.sessions: dict[
            Session, None
        ] = {}  # seated or looking on, in the order of their coming
        self.match: Match | None = None
        self.results: tuple[Standing, ...] = ()
        self._services = services
        self._names: set[str] = set()
        self._view: RoomView | None = None

    @property
    def capacity(self) -> int:
        """A game with fewer seats than there are people turns nobody out."""
        mode = self.match.mode if self.match else self._services.modes.mode(self.setup.mode)
        return max(mode.seats, len(self.seats))

    @property
    def phase(self) -> Phase:
        return "playing" if self.match else "results" if self.results else "lobby"

    def facts(self) -> RoomFacts:
        return RoomFacts(self.code, self.setup.mode, self.phase, len(self.seats), self.capacity)

    def view(self) -> RoomView:
        """The same object until something changes."""
        self._view = self._view or self._describe()
        return self._view

    def join(self, session: Session, name: str) -> None:
        """Leaves the session where they were if it refuses."""
        raise RefusedError("ERR_GAME_HAS_STARTED")

    def watch(self, session: Session) -> None:
        if session.room is not self:
            session.leave_room()
            session.room, self.sessions[session] = self, None
            session.refresh()

    def leave(self, session: Session) -> None:
        seat, session.room, session.seat = session.seat, None, None
        del self.sessions[session]
        if seat:
            self._unseat(seat)
            log.info("%s left %s (id %d, %d there)", seat.name, self.code, seat.id, len(self.seats))
        session.refresh()

    def add_bot(self) -> None:
        self._check_space()
        self._seat(bot_name(self._names), None)

    def mark_away(self, seat: Seat, away: bool) -> None:
        if seat.away != away:
            seat.away = away
            if self.match:
                self.match.show_presence(seat)
            self._seats_changed()

    def start(self) -> None:
        self.match, self.results = Match(self._services, self.setup, self._line_up()), ()
        self._services.playing[self] = None
        self._changed()

    def step(self) -> None:
        if self.match and (self.seats or self.sessions):  # an empty arena waits, at no cost
            self.match.step()
        if self.match and (self.match.finished or not (self.seats or self.setup.endless)):
            self.finish(self.match.results or ())

    def finish(self, results: tuple[Standing, ...]) -> None:
        self.stop(results)

    def stop(self, results: tuple[Standing, ...] = ()) -> None:
        match, self.match, self.results = self.match, None, results
        self._services.playing.pop(self, None)
        self._changed()  # first, so that the wires let go of the match
        if match:
            match.close()

    def close(self) -> None:
        for session in list(self.sessions):
            self.leave(session)
        self.stop()

    def _line_up(self) -> list[Seat]:
        """The order in which a match spawns the seats."""
        return list(self.seats.values())

    def _free_ids(self) -> Iterator[int]:
        """The lowest first, since an id is also a colour."""
        taken = self.seats | self.match.departed if self.match else self.seats
        return (id_ for id_ in itertools.count(1) if id_ not in taken)

    def _check_space(self) -> None:
        if len(self.seats) >= self.capacity:
            raise RefusedError("ERR_ROOM_FULL", seats=self.capacity)

    def _seat(self, name: str, session: Session | None) -> Seat:
        seat = Seat(next(self._free_ids()), name, session, bot=session is None)
        self.seats[seat.id] = seat
        self._names.add(name.casefold())
        if self.match and self.setup.endless:
            self.match.enter(seat)
        if session:
            session.leave_room()
            session.name, session.room, session.seat, self.sessions[session] = (
                name,
                self,
                seat,
                None,
            )
            seat.away = session.away
            log.info("%s joined %s (id %d, %d there)", name, self.code, seat.id, len(self.seats))
            session.refresh()
        self._seats_changed()
        return seat

    def _unseat(self, seat: Seat) -> None:
        if self.match and seat.id in self.match.seats:
            self.match.exit(seat)
        del self.seats[seat.id]
        self._names.discard(seat.name.casefold())
        self._seats_changed()

    def _seats_changed(self) -> None:
        self._changed()

    def _changed(self) -> None:
        self._view = None
        for session in list(self.sessions):
            session.refresh()

    def _members(self) -> tuple[Member, ...]:
        seats = sorted(self.seats.items())
        return tuple(Member(id_, seat.name, seat.bot, seat.away) for id_, seat in seats)

    def _describe(self) -> RoomView:
        setup = self.setup
        return RoomView(
            code=self.code,
            mode=setup.mode,
            phase=self.phase,
            endless=setup.endless,
            seats=self.capacity,
            choices=setup.choices,
            results=self.results,
            members=self._members(),
        )
