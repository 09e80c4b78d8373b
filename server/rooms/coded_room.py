"""Rooms that people make. Each has a code to join by, and expires when it stays empty."""

from collections.abc import Callable

from game.common.names import usable_name
from netcode.protocol.display import Standing
from server.matches.context import Setup
from server.matches.endless_match import EndlessMatch
from server.matches.seat import Occupant, Seat
from server.person import Person
from server.person_registry import check_not_removed
from server.refusal import checked_name
from server.rooms.room import Room
from server.rooms.services import Services

LINGER_SECONDS, UNDO_SECONDS = 30, 600  # for an empty room, and one that has a removal to undo
MOST_REMOVED = 50


class CodedRoom(Room):
    def __init__(
        self, services: Services, code: str, setup: Setup, expire: Callable[[Room], None]
    ) -> None:
        super().__init__(services, code, setup)
        self.public = False
        self._expire = expire
        self._expiry = services.time_limits.after(LINGER_SECONDS, self._expire_if_empty)

    @property
    def kicked(self) -> list[Seat]:
        """The seats of those whom its owner has removed."""
        return [seat for seat in self.all_seats.values() if self in seat.person.kicked_from]

    def bars(self, person: Person) -> bool:
        return self in person.kicked_from or super().bars(person)

    def kick(self, seat: Seat) -> None:
        seat.person.kicked_from.add(self)
        if len(kicked := self.kicked) > MOST_REMOVED:
            oldest = next(each for each in kicked if each is not seat)
            oldest.person.kicked_from.remove(self)
            self.remove_seat(oldest)

    def make_seat(self, occupant: Occupant, name: str) -> Seat:
        person = occupant.person
        check_not_removed(person, name, {seat.person: seat.name for seat in self.kicked})
        name = (checked_name if occupant.has_lobby else usable_name)(name, self._names)
        if self.match and not self.match.endless:  # a bot plays the round out, and gives way then
            people = sum(not seat.bot for seat in self.seats.values())
            return self._new_seat(name, person, extra=people < self.match.mode.seats)
        if len(self.seats) >= self.capacity:
            self._dismiss_a_bot()
        return self._new_seat(name, person)

    def remove(self, occupant: Occupant) -> None:
        super().remove(occupant)
        if not self.occupants:
            seconds = UNDO_SECONDS if len(self.all_seats) > len(self.seats) else LINGER_SECONDS
            self._expiry.cancel()
            self._expiry = self._services.time_limits.after(seconds, self._expire_if_empty)

    def remove_seat(self, seat: Seat) -> None:
        super().remove_seat(seat)
        if seat.bot or not self.match:
            return
        if all(each.bot for each in self.seats.values()):
            self.stop()
        elif not (self.match.endless or self.match.has_people):
            self.match.end_round()  # or latecomers would wait for the bots

    def stop(self, results: tuple[Standing, ...] = ()) -> None:
        seats = self.match.mode.seats if self.match else len(self.seats)
        super().stop(results)
        while len(self.seats) > seats and self._dismiss_a_bot():
            pass

    def lose_mode(self) -> None:
        self.setup = self._services.modes.set_up(self._services.modes.default)
        self.stop()

    def _dismiss_a_bot(self) -> bool:
        bot = next((seat for seat in reversed(self.seats.values()) if seat.bot), None)
        if bot:
            self.remove_seat(bot)
        return bot is not None

    def _line_up(self) -> list[Seat]:
        seats = super()._line_up()
        return [seats[index] for index in self._services.random.permutation(len(seats))]

    def _expire_if_empty(self) -> None:
        if not self.occupants:
            self._expire(self)


class DropInRoom(CodedRoom):
    """For clients that have no start button: it plays whenever anyone is seated."""

    match_kind = EndlessMatch

    def add(self, occupant: Occupant, seat: Seat | None) -> None:
        super().add(occupant, seat)
        if seat and not self.match:
            self.start()
