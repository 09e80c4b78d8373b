"""What a session needs from the network, and a way to make any network worse."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, Protocol

from netcode.transport.conditioner import Conditioner, Conditions

UdpPlace = tuple[str | None, int]


class Kind(Enum):
    OPENED = auto()
    MESSAGE = auto()  # a WebSocket message, or a classic line
    DATAGRAM = auto()
    CLOSED = auto()


class Arrival(NamedTuple):
    kind: Kind
    data: str | bytes = b""


class Channel(Protocol):
    """A reliable connection with UDP beside it. Nothing here waits for the other end."""

    def poll(self, now: float) -> list[Arrival]: ...

    def send(self, data: str | bytes) -> None: ...

    def send_datagram(self, datagram: bytes, to: UdpPlace | None = None) -> None:
        """`to` is where the server says that it listens, for a channel that cannot know."""

    def reopen(self, url: str | None = None) -> None:
        """Tries another connection, by default to the first place. OPENED or CLOSED follows."""

    def close(self) -> None: ...


class ConditionedChannel:
    """A channel behind a simulated link."""

    def __init__(self, channel: Channel, conditions: Conditions, seed: int | None = None) -> None:
        self._channel = channel
        self._now = 0.0
        self._out: Conditioner[Callable[[], None]] = Conditioner(conditions, seed)
        self._in: Conditioner[Arrival] = Conditioner(conditions, None if seed is None else seed + 1)

    def poll(self, now: float) -> list[Arrival]:
        self._now = now
        self._deliver(now)
        for arrival in self._channel.poll(now):
            if arrival.kind is Kind.DATAGRAM:
                self._in.send_datagram(now, arrival)
            else:
                self._in.send_reliably(now, arrival)
        return self._in.receive(now)

    def send(self, data: str | bytes) -> None:
        self._out.send_reliably(self._now, partial(self._channel.send, data))
        self._deliver(self._now)

    def send_datagram(self, datagram: bytes, to: UdpPlace | None = None) -> None:
        self._out.send_datagram(self._now, partial(self._channel.send_datagram, datagram, to))
        self._deliver(self._now)

    def reopen(self, url: str | None = None) -> None:
        self._deliver(float("inf"))
        self._in.receive(float("inf"))
        self._channel.reopen(url)

    def close(self) -> None:
        self._deliver(float("inf"))
        self._channel.close()

    def _deliver(self, now: float) -> None:
        for send in self._out.receive(now):
            send()
