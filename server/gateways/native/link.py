"""The part of a connection by which a match's feed reaches one client."""

from dataclasses import dataclass, field

from netcode.basics import TICK_RATE
from netcode.transport import auth
from server.people.budget import Budget
from server.transport.ports import Address, MessagePipe

UDP_TRUST_TICKS = TICK_RATE * 2 // 3  # an address is streamed to this long after it last answered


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

    def udp_address(self, tick: int) -> Address | None:
        """Where snapshots go, or None for the pipe."""
        is_trusted = self.answered_at >= tick - UDP_TRUST_TICKS
        return self.address if self.wants_udp and is_trusted else None

    def deliver(
        self,
        news: list[str],
        snapshot: bytes,
        address: Address | None,
        datagrams: list[tuple[bytes, Address]],
    ) -> None:
        """With an address, the snapshot is added to the `datagrams`, which all go out together."""
        if not address:
            self.pipe.send(*news, snapshot)
            return
        datagrams.append((self.key.seal(auth.SNAPSHOT + snapshot), address))
        if news:
            self.pipe.send(*news)
