"""One native connection: all that starts afresh when a player reconnects."""

from collections.abc import Callable
from dataclasses import dataclass, field

from game.engine.ecs.timers import Timer
from netcode.protocol import messages
from netcode.protocol.notices import Notice, Place, Refusal
from netcode.transport import auth
from server.people.session import Session
from server.transport.ports import Address, MessagePipe


@dataclass(eq=False, slots=True)
class Connection:
    pipe: MessagePipe
    name: bytes  # how its datagrams begin
    key: auth.Key
    on_refresh: Callable[["Connection"], None]
    on_end: Callable[["Connection"], None]
    session: Session = field(init=False)
    has_lobby: bool = True
    place: Place | None = None  # as last sent
    quiet_until: float = 0.0  # news is gathered until then
    reminder: Timer = field(default_factory=Timer)
    epoch: int = 0
    upright: bool = False

    counter: int = -1  # of the newest datagram
    counted_at: int = -1  # a tick, and the datagrams after the first in it
    datagrams: int = 0
    number: int = -1  # of the newest input packet
    address: Address | None = None  # where the cookie last came back from
    address_hash: int = 0  # quicker to compare
    cookie: bytes = b""
    answered_at: int = 0  # by the server's ticks
    wants_udp: bool = False  # the newest inputs came that way

    def tell(self, notice: Notice) -> None:
        self.pipe.send(messages.encode(notice))
        if isinstance(notice, Refusal) and notice.final:
            self.on_end(self)

    def refresh(self) -> None:
        self.on_refresh(self)
