"""One native connection: all that starts afresh when a player reconnects."""

from collections.abc import Callable
from dataclasses import dataclass, field

from game.engine.ecs.timers import Timer
from netcode.protocol import messages
from netcode.protocol.notices import Games, Notice, Place, Refusal
from server.gateways.native.link import Link
from server.people.session import Session


@dataclass(eq=False, slots=True)
class Connection(Link):
    name: bytes  # how its datagrams begin
    on_refresh: Callable[["Connection"], None]
    on_end: Callable[["Connection"], None]
    session: Session = field(init=False)
    has_lobby: bool = True
    place: Place | None = None  # as last sent, as is the next
    games: Games | None = None
    quiet_until: float = 0.0  # news is gathered until then
    reminder: Timer = field(default_factory=Timer)

    counter: int = -1  # of the newest datagram
    counted_at: int = -1  # a tick, and the datagrams after the first in it
    datagrams: int = 0
    address_hash: int = 0  # quicker to compare
    cookie: bytes = b""

    def tell(self, notice: Notice) -> None:
        self.pipe.send(messages.encode(notice))
        if isinstance(notice, Refusal) and notice.final:
            self.on_end(self)

    def refresh(self) -> None:
        self.on_refresh(self)
