"""A room that someone made: it has an owner and a lobby, and expires when it stays empty."""

from collections.abc import Callable
from dataclasses import replace
from weakref import WeakSet

import msgspec

from game.names import usable_name
from netcode.protocol.commands import AddBot, Kick, OwnerCommand, SetRoom, StartRound, StopRound
from netcode.protocol.notices import Refusal, RoomView
from server.refusal import RefusedError
from server.rooms.match import Seat
from server.rooms.modes import Setup
from server.rooms.room import Room
from server.rooms.services import House
from server.sessions.session import Guest, checked_name

LINGER_SECONDS = 30


class Party(Room):
    def __init__(
        self, house: House, code: str, setup: Setup, expire: Callable[[Room], None]
    ) -> None:
        super().__init__(house, code, setup)
        self.public = False
        self._kicked: WeakSet[Guest] = WeakSet()
        self._expire = expire
        self._expiry = house.timers.after(LINGER_SECONDS, self._expire_if_empty)

    @property
    def owner(self) -> Seat | None:
        """Whoever has been here longest, so ownership passes on by itself."""
        able = (guest for guest in self.guests if guest.has_lobby)
        return next((guest.seat for guest in able if guest.seat), None)

    def join(self, guest: Guest, name: str) -> None:
        if guest.room is self and guest.seat:
            return
        if guest in self._kicked:
            raise RefusedError("ERR_KICKED")
        if not guest.has_lobby:
            name = usable_name(name, self._names)
        else:
            name = checked_name(name, self._names)
        if len(self.seats) >= self.capacity:
            self._dismiss_a_bot()
        self._check_space()
        self._seat(name, guest)
        if self.setup.endless and not self.match:
            self.start()

    def leave(self, guest: Guest) -> None:
        super().leave(guest)
        if self.match and not any(each.seat for each in self.guests):
            self.stop()
        if not self.guests:
            self._expiry.cancel()
            self._expiry = self._house.timers.after(LINGER_SECONDS, self._expire_if_empty)

    def obey(self, guest: Guest, command: OwnerCommand) -> None:
        if guest.seat is None or guest.seat is not self.owner or self.setup.endless:
            raise RefusedError("ERR_PERMISSION_DENY")
        match command:
            case Kick():
                self._kick(self.seats.get(command.id))
            case StopRound():
                self.stop()
            case _ if self.match:
                raise RefusedError("ERR_GAME_HAS_STARTED")
            case SetRoom():
                self._change(command)
            case AddBot():
                if not self._house.playbook.mode(self.setup.mode).bots:
                    raise RefusedError("ERR_NO_BOTS")
                self.add_bot()
            case StartRound():
                self.start()

    def _change(self, command: SetRoom) -> None:
        kept = self.setup.choices if command.mode in (None, self.setup.mode) else {}
        setup = self._house.playbook.set_up(command.mode or self.setup.mode, kept | command.choices)
        self.setup, self.results = replace(setup, endless=self.setup.endless), ()
        self.public = self.public if command.public is None else command.public
        mode = self._house.playbook.mode(setup.mode)
        while (len(self.seats) > mode.seats or not mode.bots) and self._dismiss_a_bot():
            pass
        self._changed()

    def _kick(self, seat: Seat | None) -> None:
        if seat is None or seat is self.owner:
            return
        if guest := seat.guest:
            self._kicked.add(guest)
            seat.kicked = True
            self.leave(guest)
            guest.tell(Refusal("ERR_KICKED"))
        else:
            self._unseat(seat)

    def _dismiss_a_bot(self) -> bool:
        bot = next((seat for seat in reversed(self.seats.values()) if seat.bot), None)
        if bot:
            self._unseat(bot)
        return bot is not None

    def _line_up(self) -> list[Seat]:
        seats = super()._line_up()
        return [seats[index] for index in self._house.random.permutation(len(seats))]

    def _describe(self) -> RoomView:
        owner = self.owner.id if self.owner and not self.setup.endless else None
        return msgspec.structs.replace(super()._describe(), owner=owner, public=self.public)

    def _expire_if_empty(self) -> None:
        if not self.guests:
            self._expire(self)
