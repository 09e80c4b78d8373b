"""A person on this server, whichever protocol they came by."""

from dataclasses import dataclass, field
from typing import Protocol

from game.engine.ecs.timers import Timer
from netcode.protocol.display import Style
from netcode.protocol.notices import HostNews, Notice, Place
from server.refusal import RefusedError
from server.rooms.room import Room
from server.rooms.seat import Seat
from server.sessions.budget import Budget
from server.tournaments.roster import Entrant
from server.tournaments.tournament import Tournament
from server.transport.limits import COMMANDS, Allowance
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
    key: str = ""  # a digest of their token
    caller: Caller = field(default_factory=Caller)
    id: int = 0
    admin: bool = False
    knows_password: bool = False  # to join; or they were in before there was one
    given_name: str = ""  # by the host, in the place of any that they type
    style: Style | None = None  # the one that they would like
    dropped_at: float = 0.0  # by the server's clock
    allowance: Allowance = field(default_factory=lambda: Allowance(COMMANDS))
    budget: Budget = field(default_factory=Budget)
    timers: list[Timer] = field(default_factory=list)  # those that run while they are gone
    made: Room | None = None  # the last room that they opened
    # Only Placement changes these:
    away: bool = False  # their connection has been down for longer than a reload takes
    room: Room | None = None
    seat: Seat | None = None  # None for an onlooker
    tournament: Tournament | None = None
    entrant: Entrant | None = None  # likewise

    @property
    def address(self) -> str:
        return self.caller.address

    @property
    def away_since(self) -> float | None:
        return self.dropped_at if self.away else None

    @property
    def is_host(self) -> bool:
        """Or a page in a browser where the host has logged in."""
        return self.admin or bool(self.caller.host_pass)

    @property
    def is_trusted(self) -> bool:
        return self.knows_password or self.is_host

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

    def place(self, news: HostNews) -> Place:
        return Place(
            name=self.seat.name if self.seat else self.name,
            room=self.room.view() if self.room else None,
            seat=self.seat.id if self.seat else None,
            event=self.tournament.view() if self.tournament else None,
            entrant=self.entrant.id if self.entrant else None,
            admin=self.admin,
            host=news,
        )
