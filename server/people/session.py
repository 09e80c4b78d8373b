"""A person's stay on this server, whichever protocol they came by. It outlasts a short drop."""

from dataclasses import dataclass, field
from typing import Protocol

from game.engine.ecs.timers import Timer
from netcode.protocol.display import Style
from netcode.protocol.notices import Notice
from server.matches.seat import Seat
from server.people.budget import Budget
from server.person import GUEST, Person, new_key
from server.refusal import RefusedError
from server.rooms.room import Room
from server.tournaments.saved import Entrant
from server.tournaments.tournament import Tournament
from server.transport.limits import COMMANDS, SLIPS, Allowance
from server.transport.ports import Caller


class Peer(Protocol):
    """A gateway's end of a session. Neither call waits."""

    has_lobby: bool  # it can show a lobby, and so its player can own a room

    def tell(self, notice: Notice) -> None: ...

    def refresh(self) -> None:
        """Something has changed about where the player is."""


@dataclass(eq=False)
class Session:
    name: str  # as typed
    peer: Peer | None  # None while their connection is down
    person: Person = field(default_factory=lambda: Person(new_key(GUEST)))
    caller: Caller = field(default_factory=Caller)
    admin: bool = False
    password: str = ""  # the last join password that they gave while it was the right one
    admitted: bool = False  # they were let in, and have been in at every change of it since
    style: Style | None = None  # the one that they would like
    dropped_at: float = 0.0  # by the clock of time limits
    allowance: Allowance = field(default_factory=lambda: Allowance(COMMANDS))
    slips: Allowance = field(default_factory=lambda: Allowance(SLIPS))  # wrong guesses
    budget: Budget = field(default_factory=Budget)
    timers: list[Timer] = field(default_factory=list)  # those that run while they are gone
    made: Room | None = None  # the last room that they opened
    sent_out_of: Tournament | None = None  # by a removal, so that Undo takes them back there
    # Only Placement changes these:
    away: bool = False  # their connection has been down for longer than a reload takes
    room: Room | None = None
    seat: Seat | None = None  # None for an onlooker
    tournament: Tournament | None = None
    entrant: Entrant | None = None  # likewise
    claim: Entrant | None = None  # the place whose name an onlooker has typed
    joined: bool = False  # to play or to look on, unlike a console or a screen

    @property
    def address(self) -> str:
        return self.caller.address

    @property
    def is_host(self) -> bool:
        """Or a page in a browser where the host has logged in."""
        return self.admin or bool(self.caller.host_pass)

    @property
    def is_idle(self) -> bool:
        return not (self.room or self.tournament)

    @property
    def is_connected(self) -> bool:
        return self.peer is not None

    @property
    def has_lobby(self) -> bool:
        """Only protocols that have one keep a session through a drop."""
        return self.peer is None or self.peer.has_lobby

    def tell(self, notice: Notice) -> None:
        if self.peer:
            self.peer.tell(notice)

    def refuse(self, error: RefusedError) -> None:
        self.tell(error.notice())

    def refresh(self) -> None:
        if self.peer:
            self.peer.refresh()
