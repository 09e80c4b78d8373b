"""A person on this server, whichever wire they came by."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from game.names import LONGEST_NAME, is_usable, printable
from netcode.protocol.notices import Notice, Place
from server.refusal import RefusedError
from server.timers import Timer
from server.transport.limits import COMMANDS, Allowance

if TYPE_CHECKING:
    from server.rooms.match import Seat
    from server.rooms.room import Room
    from server.tournaments.tournament import Tournament


class Wire(Protocol):
    """A gateway's end of a session. Neither call waits."""

    has_lobby: bool  # it can show a lobby, and so its session can own a room

    def tell(self, notice: Notice) -> None: ...

    def refresh(self) -> None:
        """Something has changed about where the session is."""


@dataclass(eq=False)
class Session:
    name: str  # as typed
    wire: Wire | None  # None while their connection is down
    key: str = ""  # a digest of their token
    address: str = ""
    admin: bool = False
    away: bool = False  # their connection has been down for longer than a reload takes
    event: "Tournament | None" = None
    room: "Room | None" = None
    seat: "Seat | None" = None  # None for an onlooker
    allowance: Allowance = field(default_factory=lambda: Allowance(COMMANDS))
    timers: list[Timer] = field(default_factory=list)  # those that run while they are gone

    @property
    def has_lobby(self) -> bool:
        """Only wires that have one keep a session through a drop."""
        return self.wire is None or self.wire.has_lobby

    @property
    def entrant(self) -> int | None:
        entrant = self.event.roster.of(self) if self.event else None
        return entrant.id if entrant else None

    def mark_away(self, away: bool) -> None:
        if away != self.away:
            self.away = away
            if self.room and self.seat:
                self.room.mark_away(self.seat, away)
            if self.event and self.entrant:
                self.event.changed()

    def tell(self, notice: Notice) -> None:
        if self.wire:
            self.wire.tell(notice)

    def refuse(self, error: RefusedError) -> None:
        self.tell(error.notice())

    def refresh(self) -> None:
        if self.wire:
            self.wire.refresh()

    def place(self) -> Place:
        name, seat = (self.seat.name, self.seat.id) if self.seat else (self.name, None)
        room = self.room.view() if self.room else None
        event = self.event.view() if self.event else None
        return Place(name, room, seat, event, self.entrant, self.admin)

    def leave_event(self) -> None:
        if self.event:
            self.event.leave(self)

    def leave_room(self) -> None:
        if self.room:
            self.room.leave(self)


def checked_name(typed: str, taken: Container[str] = ()) -> str:
    """For wires that can say what is wrong with a name. `taken` holds case-folded names."""
    if not is_usable(name := printable(typed)):
        raise RefusedError("ERR_NICKNAME_NOT_VALID", most=LONGEST_NAME)
    if name.casefold() in taken:
        raise RefusedError("ERR_DUPLICATED_NICKNAME", name=name)
    return name
