"""What gateways and transports need of each other. Sockets provide it, and so does `memory`."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol

from netcode.legacy import boomcar, classic

Address = tuple[Any, ...]  # as a socket gives it: host, port, and two more for IPv6


class Caller(NamedTuple):
    """An address earns nothing, since a tunnel makes every visitor local. It is only counted by."""

    address: str = ""  # without a port
    is_another_site: bool = False  # a page that is not ours, on any machine
    host_pass: str = ""  # a true one, which only the host's browsers have


def is_loopback(address: str) -> bool:
    return address == "::1" or address.removeprefix("::ffff:").startswith("127.")


class Datagrams(NamedTuple):
    send: Callable[[Iterable[tuple[bytes, Address]]], None]
    port: int
    host: str | None = None  # to hand out


class Pipe(Protocol):
    """A client's reliable connection. Nothing here ever waits."""

    caller: Caller
    site: str  # this server's web address, as it is best handed on from that client

    @property
    def congested(self) -> bool:
        """The client is behind with its reading: send only what it cannot do without."""

    def send(self, *messages: str | bytes) -> None:
        """Several go in one write, which costs no more than one."""

    def close(self) -> None: ...


class MessagePipe(Pipe, Protocol):
    def ping(self) -> int:
        """Returns how many pings before this one have had no answer."""

    def widen(self) -> None:
        """Lets the client send far more than a player needs to."""


class MessageGateway(Protocol):
    """A gateway whose clients come by WebSocket."""

    def connect(self, pipe: MessagePipe) -> None: ...

    def knows(self, pipe: MessagePipe) -> bool:
        """Whether the client has got as far as having a session."""

    def receive(self, pipe: MessagePipe, data: str | bytes) -> None: ...

    def disconnect(self, pipe: MessagePipe) -> None: ...


class LineGateway(Protocol):
    """A gateway whose clients send lines over TCP."""

    def login(self, login: classic.Login, pipe: Pipe, peer: Address) -> None:
        """Raises RefusedError."""

    def line(self, pipe: Pipe, line: bytes) -> None: ...

    def disconnect(self, pipe: Pipe) -> None: ...


class Socket(Protocol):
    """A Socket.IO client. Nothing here ever waits."""

    id: str
    caller: Caller

    @property
    def congested(self) -> bool: ...

    def emit(self, kind: boomcar.Kind, message: bytes) -> None: ...

    def close(self) -> None: ...


class SocketGateway(Protocol):
    """A gateway whose clients come by Socket.IO."""

    def connect(self, socket: Socket) -> None:
        """Raises RefusedError."""

    def receive(self, socket: Socket, message: object) -> None: ...

    def disconnect(self, socket: Socket) -> None: ...
