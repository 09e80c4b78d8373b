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
from server.rooms.services import House
from server.sessions.session import Guest

log = logging.getLogger(__name__)


class Room:
    def __init__(self, house: House, code: str, setup: Setup) -> None:
        self.code, self.setup = code, setup
        self.seats: dict[int, Seat] = {}
        self.guests: dict[Guest, None] = {}  # seated or looking on, in the order of their coming
        self.match: Match | None = None
        self.results: tuple[Standing, ...] = ()
        self._house = house
        self._names: set[str] = set()
        self._view: RoomView | None = None

    @property
    def capacity(self) -> int:
        """A game with fewer seats than there are people turns nobody out."""
        mode = self.match.mode if self.match else self._house.playbook.mode(self.setup.mode)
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

    def join(self, guest: Guest, name: str) -> None:
        """Leaves the guest where they were if it refuses."""
        raise RefusedError("ERR_GAME_HAS_STARTED")

    def watch(self, guest: Guest) -> None:
        if guest.room is not self:
            guest.leave_room()
            guest.room, self.guests[guest] = self, None
            guest.refresh()

    def leave(self, guest: Guest) -> None:
        seat, guest.room, guest.seat = guest.seat, None, None
        del self.guests[guest]
        if seat:
            self._unseat(seat)
            log.info("%s left %s (id %d, %d there)", seat.name, self.code, seat.id, len(self.seats))
        guest.refresh()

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
        self.match, self.results = Match(self._house, self.setup, self._line_up()), ()
        self._house.playing[self] = None
        self._changed()

    def step(self) -> None:
        if self.match and (self.seats or self.guests):  # an empty arena waits, at no cost
            self.match.step()
        if self.match and (self.match.finished or not (self.seats or self.setup.endless)):
            self.finish(self.match.results or ())

    def finish(self, results: tuple[Standing, ...]) -> None:
        self.stop(results)

    def stop(self, results: tuple[Standing, ...] = ()) -> None:
        match, self.match, self.results = self.match, None, results
        self._house.playing.pop(self, None)
        self._changed()  # first, so that the wires let go of the match
        if match:
            match.close()

    def close(self) -> None:
        for guest in list(self.guests):
            self.leave(guest)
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

    def _seat(self, name: str, guest: Guest | None) -> Seat:
        seat = Seat(next(self._free_ids()), name, guest, bot=guest is None)
        self.seats[seat.id] = seat
        self._names.add(name.casefold())
        if self.match and self.setup.endless:
            self.match.enter(seat)
        if guest:
            guest.leave_room()
            guest.name, guest.room, guest.seat, self.guests[guest] = name, self, seat, None
            seat.away = guest.away
            log.info("%s joined %s (id %d, %d there)", name, self.code, seat.id, len(self.seats))
            guest.refresh()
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
        for guest in list(self.guests):
            guest.refresh()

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
