"""A person on this server, whichever wire they came by."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from game.names import LONGEST_NAME, is_usable, printable
from netcode.notices import Notice, Place
from server.refusal import RefusedError
from server.timers import Timer

if TYPE_CHECKING:
    from server.rooms.match import Seat
    from server.rooms.room import Room


class Wire(Protocol):
    """A gateway's end of a guest. Neither call waits."""

    has_lobby: bool  # it can show a lobby, and so its guest can own a room

    def tell(self, notice: Notice) -> None: ...

    def refresh(self) -> None:
        """Something has changed about where the guest is."""


@dataclass(eq=False)
class Guest:
    name: str  # as typed
    wire: Wire | None  # None while their connection is down
    key: str = ""  # a digest of their token
    room: "Room | None" = None
    seat: "Seat | None" = None  # None for an onlooker
    timers: list[Timer] = field(default_factory=list)  # those that run while they are gone

    def tell(self, notice: Notice) -> None:
        if self.wire:
            self.wire.tell(notice)

    def refresh(self) -> None:
        if self.wire:
            self.wire.refresh()

    def place(self) -> Place:
        name, seat = (self.seat.name, self.seat.id) if self.seat else (self.name, None)
        return Place(name, self.room.view() if self.room else None, seat)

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
