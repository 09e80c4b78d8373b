"""The part of a connection by which a match's feed reaches one client."""

from dataclasses import dataclass, field

from netcode.transport import auth
from server.people.budget import Budget
from server.transport.ports import Address, MessagePipe


@dataclass(eq=False, slots=True, kw_only=True)
class Link:
    pipe: MessagePipe
    key: auth.Key
    budget: Budget = field(default_factory=Budget)
    epoch: int = 0
    upright: bool = False
    number: int = -1  # of the newest input packet
    address: Address | None = None  # where the cookie last came back from
    answered_at: int = 0  # by the server's ticks
    wants_udp: bool = False  # the newest inputs came that way
