"""One native connection: all that starts afresh when a guest reconnects."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from netcode import messages, seal
from netcode.notices import Board, Hud, Notice, Place, Refusal
from netcode.publisher import Viewer
from server.gateways.ports import Address, Pipe
from server.guest import Guest

if TYPE_CHECKING:
    from server.gateways.native.feed import Feed


@dataclass(eq=False, slots=True)
class Stream:
    """A connection's share of one match."""

    feed: "Feed"
    slot: int  # in the input queue
    viewer: Viewer = field(default_factory=Viewer)
    wants_scene: bool = True
    in_step: bool = False  # its inputs are stamped with this match's ticks
    packet_arrived_at: int | None = None
    board: Board | None = None
    hud: Hud = field(default_factory=lambda: Hud({}))


@dataclass(eq=False, slots=True)
class Connection:
    pipe: Pipe
    session: int
    on_refresh: Callable[["Connection"], None]
    on_end: Callable[["Connection"], None]
    guest: Guest = field(init=False)
    key: bytes = field(default_factory=lambda: secrets.token_bytes(seal.KEY_BYTES))
    has_lobby: bool = True
    place: Place | None = None  # as last sent
    stream: Stream | None = None
    epoch: int = 0
    upright: bool = False

    counter: int = -1  # of the newest datagram
    datagrams_spent: int = 0  # of all that the ticks so far have allowed
    number: int = -1  # of the newest input packet
    address: Address | None = None  # where the cookie last came back from
    cookie: bytes = b""
    answered_at: int = 0  # by the hall's ticks
    wants_udp: bool = False  # the newest inputs came that way

    def tell(self, notice: Notice) -> None:
        self.pipe.send(messages.encode(notice))
        if isinstance(notice, Refusal) and notice.final:
            self.on_end(self)

    def refresh(self) -> None:
        self.on_refresh(self)
