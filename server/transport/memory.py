"""A network with no sockets, between a server and clients in the same process. Internal."""

from collections.abc import Callable
from typing import Protocol

from game.client.net.channel import Arrival, Kind, UdpPlace
from netcode.legacy.classic import Login
from server.transport.ports import Address, Caller, LineGateway, MessageGateway

TCP_HEADERS, UDP_HEADERS = 52, 28  # IPv4, and TCP with timestamps
SEGMENT = 1448


class Gateways(Protocol):
    @property
    def native(self) -> MessageGateway: ...

    @property
    def classic(self) -> LineGateway: ...

    def receive(self, datagrams: list[tuple[bytes, Address]]) -> None: ...


class MemoryPipe:
    def __init__(self, channel: "MemoryChannel") -> None:
        self.congested = False
        self.site, self.caller = "http://memory", Caller(channel.address[0])
        self._channel, self._pings = channel, 0

    def widen(self) -> None:
        """Memory has no limits."""

    def ping(self) -> int:
        self._pings = self._pings + 1 if self._channel.unplugged else 1
        return self._pings - 1

    def send(self, *messages: str | bytes) -> None:
        for message in messages if self._channel.pipe is self else ():
            self._channel.deliver(message)

    def close(self) -> None:
        if self._channel.pipe is self:
            self._channel.pipe = None
            self._channel.inbox.append(Arrival(Kind.CLOSED))


class MemoryChannel:
    """One client's end. `bytes_down` counts what a real link would carry, headers and all."""

    def __init__(self, server: Gateways, address: Address) -> None:
        self.address = address
        self.udp_blocked = self.unplugged = False
        self.pipe: MemoryPipe | None = None
        self.inbox: list[Arrival] = []
        self.bytes_down = 0
        self._server = server
        self._hang_up: Callable[[], None] = lambda: None

    def poll(self, now: float) -> list[Arrival]:
        arrivals, self.inbox = self.inbox, []
        return [] if self.unplugged else arrivals

    def send_datagram(self, datagram: bytes, to: UdpPlace | None = None) -> None:
        if not (self.udp_blocked or self.unplugged):
            self._server.receive([(datagram, self.address)])

    def receive_datagram(self, datagram: bytes) -> None:
        if not self.udp_blocked:
            self.bytes_down += len(datagram) + UDP_HEADERS
            self.inbox.append(Arrival(Kind.DATAGRAM, datagram))

    def drop(self) -> None:
        """The connection breaks, and both ends notice."""
        if self.pipe:
            self.pipe.close()
            self._hang_up()

    def close(self) -> None:
        self.drop()
        self.inbox.clear()

    def deliver(self, data: str | bytes) -> None:
        raise NotImplementedError

    def _count_stream(self, size: int) -> None:
        self.bytes_down += size + TCP_HEADERS * -(-size // SEGMENT)


class NativeMemoryChannel(MemoryChannel):
    def __init__(self, server: Gateways, address: Address) -> None:
        super().__init__(server, address)
        self.reopen()

    def reopen(self, url: str | None = None) -> None:
        if self.unplugged:
            self.pipe = None  # and the server does not hear of it
        else:
            self.close()
            pipe = self.pipe = MemoryPipe(self)
            self._hang_up = lambda: self._server.native.disconnect(pipe)
            self.inbox.append(Arrival(Kind.OPENED))

    def send(self, data: str | bytes) -> None:
        if self.pipe and not self.unplugged:
            self.bytes_down += TCP_HEADERS  # its acknowledgement
            self._server.native.receive(self.pipe, data)

    def deliver(self, data: str | bytes) -> None:
        size = len(data.encode() if isinstance(data, str) else data)
        self._count_stream(size + (2 if size < 126 else 4))  # a WebSocket frame's header
        self.inbox.append(Arrival(Kind.MESSAGE, data))


class ClassicMemoryChannel(MemoryChannel):
    def __init__(self, server: Gateways, address: Address, name: str) -> None:
        super().__init__(server, address)
        pipe = self.pipe = MemoryPipe(self)
        server.classic.login(Login(name, address[1], False), pipe, address)
        self._hang_up = lambda: server.classic.disconnect(pipe)

    def reopen(self, url: str | None = None) -> None:
        self.drop()

    def send(self, data: str | bytes) -> None:
        if self.pipe and isinstance(data, bytes):
            self.bytes_down += TCP_HEADERS
            self._server.classic.line(self.pipe, data)

    def deliver(self, data: str | bytes) -> None:
        self._count_stream(len(data))
        self.inbox += [Arrival(Kind.MESSAGE, line) for line in data.splitlines()]
