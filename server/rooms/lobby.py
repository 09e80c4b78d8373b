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
from server.rooms.services import Services
from server.sessions.session import Session, checked_name

LINGER_SECONDS = 30


class LobbyRoom(Room):
    def __init__(
        self, services: Services, code: str, setup: Setup, expire: Callable[[Room], None]
    ) -> None:
        super().__init__(services, code, setup)
        self.public = False
        self._kicked: WeakSet[Session] = WeakSet()
        self._expire = expire
        self._expiry = services.timers.after(LINGER_SECONDS, self._expire_if_empty)

    @property
    def owner(self) -> Seat | None:
        """Whoever has been here longest, so ownership passes on by itself."""
        able = (session for session in self.sessions if session.has_lobby)
        return next((session.seat for session in able if session.seat), None)

    def join(self, session: Session, name: str) -> None:
        if session.room is self and session.seat:
            return
        if session in self._kicked:
            raise RefusedError("ERR_KICKED")
        if not session.has_lobby:
            name = usable_name(name, self._names)
        else:
            name = checked_name(name, self._names)
        if len(self.seats) >= self.capacity:
            self._dismiss_a_bot()
        self._check_space()
        self._seat(name, session)
        if self.setup.endless and not self.match:
            self.start()

    def leave(self, session: Session) -> None:
        super().leave(session)
        if self.match and not any(each.seat for each in self.sessions):
            self.stop()
        if not self.sessions:
            self._expiry.cancel()
            self._expiry = self._services.timers.after(LINGER_SECONDS, self._expire_if_empty)

    def obey(self, session: Session, command: OwnerCommand) -> None:
        if session.seat is None or session.seat is not self.owner or self.setup.endless:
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
                if not self._services.modes.mode(self.setup.mode).bots:
                    raise RefusedError("ERR_NO_BOTS")
                self.add_bot()
            case StartRound():
                self.start()

    def _change(self, command: SetRoom) -> None:
        kept = self.setup.choices if command.mode in (None, self.setup.mode) else {}
        setup = self._services.modes.set_up(command.mode or self.setup.mode, kept | command.choices)
        self.setup, self.results = replace(setup, endless=self.setup.endless), ()
        self.public = self.public if command.public is None else command.public
        mode = self._services.modes.mode(setup.mode)
        while (len(self.seats) > mode.seats or not mode.bots) and self._dismiss_a_bot():
            pass
        self._changed()

    def _kick(self, seat: Seat | None) -> None:
        if seat is None or seat is self.owner:
            return
        if session := seat.session:
            self._kicked.add(session)
            seat.kicked = True
            self.leave(session)
            session.tell(Refusal("ERR_KICKED"))
        else:
            self._unseat(seat)

    def _dismiss_a_bot(self) -> bool:
        bot = next((seat for seat in reversed(self.seats.values()) if seat.bot), None)
        if bot:
            self._unseat(bot)
        return bot is not None

    def _line_up(self) -> list[Seat]:
        seats = super()._line_up()
        return [seats[index] for index in self._services.random.permutation(len(seats))]

    def _describe(self) -> RoomView:
        owner = self.owner.id if self.owner and not self.setup.endless else None
        return msgspec.structs.replace(super()._describe(), owner=owner, public=self.public)

    def _expire_if_empty(self) -> None:
        if not self.sessions:
            self._expire(self)
