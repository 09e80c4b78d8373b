"""What a gateway needs from the network. Sockets provide it, and so does `server.testing`."""

from collections.abc import Callable
from typing import Any, Protocol

Address = tuple[Any, ...]  # as a socket gives it: host, port, and two more for IPv6
SendDatagram = Callable[[bytes, Address], None]


class Pipe(Protocol):
    """A client's reliable connection. Nothing here ever waits."""

    @property
    def congested(self) -> bool:
        """The client is behind with its reading: send only what it cannot do without."""

    def send(self, data: str | bytes) -> None: ...

    def close(self) -> None: ...
