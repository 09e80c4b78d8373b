"""A native player: their seat, which outlasts a connection, and the connection of the moment."""

import secrets
from dataclasses import dataclass, field

from netcode import messages, seal
from netcode.messages import Board, Died, Hud, Notice, RoundEnded, Standing
from netcode.publisher import Viewer
from netcode.ranking import top_and_own
from server.gateways.ports import Address, Pipe
from server.room import LifeEnd, Room


@dataclass(eq=False)
class Connection:
    """All that starts afresh when a player reconnects."""

    pipe: Pipe
    session: int
    key: bytes = field(default_factory=lambda: secrets.token_bytes(seal.KEY_BYTES))
    epoch: int = 0
    viewer: Viewer = field(default_factory=Viewer)
    wants_scene: bool = False

    counter: int = -1  # of the newest datagram
    address: Address | None = None  # where the cookie last came back from
    cookie: bytes = b""
    answered_at: int = 0
    wants_udp: bool = False  # the newest inputs came that way

    number: int = -1  # of the newest input packet
    number_arrived_at: int = 0

    board: Board | None = None
    hud: Hud = field(default_factory=lambda: Hud({}))
    wants_records: bool = False


class NativeClient:
    def __init__(self, room: Room, name: str) -> None:
        self.seat = room.join(name, self)
        self.token = secrets.token_urlsafe(16)
        self.connection: Connection | None = None
        self.slot = 0  # in the room's input queue

    def tell(self, notice: Notice) -> None:
        if self.connection:
            self.connection.pipe.send(messages.encode(notice))

    def life_ended(self, end: LifeEnd) -> None:
        self.tell(Died(*end))

    def round_ended(self, standings: tuple[Standing, ...]) -> None:
        own = next((row for row in standings if row.id == self.seat.id), None)
        self.tell(RoundEnded(top_and_own(standings, own)))
