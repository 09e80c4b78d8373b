"""Rooms that people make. Each has a code to join by, and expires when it stays empty."""

from collections.abc import Callable

from game.names import usable_name
from netcode.protocol.display import Standing
from server.refusal import checked_name
from server.removals import Removals, check_not_removed
from server.rooms.endless_match import EndlessMatch
from server.rooms.modes import Setup
from server.rooms.room import Room
from server.rooms.seat import Occupant, Seat
from server.rooms.services import Services

LINGER_SECONDS = 30
MOST_REMOVED = 50


class CodedRoom(Room):
    def __init__(
        self, services: Services, code: str, setup: Setup, expire: Callable[[Room], None]
    ) -> None:
        super().__init__(services, code, setup)
        self.public = False
        self.removed = Removals(MOST_REMOVED)
        self._expire = expire
        self._expiry = services.timers.after(LINGER_SECONDS, self._expire_if_empty)

    def make_seat(self, occupant: Occupant, name: str) -> Seat:
        check_not_removed(self.removed, occupant.key, name)
        name = (checked_name if occupant.has_lobby else usable_name)(name, self._names)
        if self.match and not self.match.endless:  # a bot plays the round out, and gives way then
            people = sum(not seat.bot for seat in self.seats.values())
            return self._new_seat(name, extra=people < self.match.mode.seats)
        if len(self.seats) >= self.capacity:
            self._dismiss_a_bot()
        return self._new_seat(name)

    def remove(self, occupant: Occupant) -> None:
        super().remove(occupant)
        if self.match and not any(self.occupants.values()):
            self.stop()
        elif self.match and not (self.match.endless or self.match.has_people):
            self.match.world.end_round()  # or latecomers would wait for the bots
        if not self.occupants:
            self._expiry.cancel()
            self._expiry = self._services.timers.after(LINGER_SECONDS, self._expire_if_empty)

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
