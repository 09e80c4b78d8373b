"""Real channels. TCP runs on a background thread, so the window never waits; UDP is polled."""

import asyncio
import concurrent.futures
import contextlib
import functools
import ipaddress
import socket
import ssl
import threading
from collections import deque
from collections.abc import Coroutine
from typing import Any, TypeVar

import aiohttp

from game.client.net.address import Address, parse_address
from game.client.net.channel import Arrival, Kind, UdpPlace
from game.client.problem import Problem
from netcode.legacy import classic

Result = TypeVar("Result")
CONNECT_SECONDS = 5
GOODBYE_SECONDS = 0.3
HEARTBEAT_SECONDS = 3  # in a lobby, nothing else would show that the link has died
LONGEST_MESSAGE = 1 << 20
MOST_DATAGRAMS_A_POLL = 200


@functools.cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True, name="network").start()
    return loop


def in_background(work: Coroutine[Any, Any, Result]) -> concurrent.futures.Future[Result]:
    return asyncio.run_coroutine_threadsafe(work, _loop())


class _Sockets:
    """What both protocols share: an inbox, an outbox, and the task that serves them."""

    def __init__(self) -> None:
        self._udp: socket.socket | None = None
        self._inbox: deque[Arrival] = deque()
        self._outbox: asyncio.Queue[str | bytes | None] = asyncio.Queue()
        self._task: concurrent.futures.Future[None] | None = None

    def poll(self, now: float) -> list[Arrival]:
        # Datagrams first: after a long frame, the WebSocket holds the newer snapshots.
        arrivals = []
        for _ in range(MOST_DATAGRAMS_A_POLL if self._udp else 0):
            try:
                if datagram := self._receive_datagram():
                    arrivals.append(Arrival(Kind.DATAGRAM, datagram))
            except BlockingIOError:
                break
            except OSError:
                continue  # an earlier datagram was refused
        return arrivals + [self._inbox.popleft() for _ in range(len(self._inbox))]

    def send(self, data: str | bytes | None) -> None:
        _loop().call_soon_threadsafe(self._outbox.put_nowait, data)

    def close(self) -> None:
        self.send(None)
        if self._task:
            concurrent.futures.wait([self._task], GOODBYE_SECONDS)
        self._abandon()

    def _abandon(self) -> None:
        if self._task:
            self._task.cancel()
        if self._udp:
            self._udp.close()
        self._udp, self._inbox, self._outbox = None, deque(), asyncio.Queue()

    def _receive_datagram(self) -> bytes | None:
        return self._udp.recv(1 << 16) if self._udp else None


class ClassicChannel(_Sockets):
    def __init__(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        udp: socket.socket,
        first_line: bytes,
    ) -> None:
        super().__init__()
        self._udp, self._peer = udp, writer.get_extra_info("peername")
        self._inbox.append(Arrival(Kind.MESSAGE, first_line))
        self._task = in_background(self._serve(reader, writer))

    def send_datagram(self, datagram: bytes, to: UdpPlace | None = None) -> None:
        if self._udp:
            with contextlib.suppress(OSError):
                self._udp.sendto(datagram, self._peer)

    def reopen(self, url: str | None = None) -> None:
        """This protocol has no way back to a seat."""
        self._inbox.append(Arrival(Kind.CLOSED))

    def _receive_datagram(self) -> bytes | None:
        assert self._udp
        datagram, sender = self._udp.recvfrom(1 << 16)
        return datagram if sender[0] == self._peer[0] else None  # the original uses another port

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async def write() -> None:
            while (data := await self._outbox.get()) is not None:
                writer.write(data.encode() if isinstance(data, str) else data)
            writer.close()

        writing = asyncio.create_task(write())
        try:
            while (line := await reader.readline()).endswith(b"\n"):
                self._inbox.append(Arrival(Kind.MESSAGE, line))
        except (OSError, ValueError):
            pass
        finally:
            writing.cancel()
            writer.close()
            self._inbox.append(Arrival(Kind.CLOSED))


class NativeChannel(_Sockets):
    def __init__(self, address: Address) -> None:
        super().__init__()
        self._first = self._address = address
        self._peer: tuple[Any, ...] | None = None

    def poll(self, now: float) -> list[Arrival]:
        if self._task is None:  # not sooner: the server does not wait for a window to open
            self.reopen()
        return super().poll(now)

    def send_datagram(self, datagram: bytes, to: UdpPlace | None = None) -> None:
        if not (self._peer and to):
            return
        with contextlib.suppress(OSError, ValueError, OverflowError):
            if self._udp is None:
                # Behind a web address is a proxy, and UDP goes past it to the server's own port.
                host, dialled, *scope = self._peer
                port = to[1] if self._address.scheme else dialled
                if to[0] and self._address.scheme:
                    host, scope = to[0], [0, 0] * (ipaddress.ip_address(to[0]).version == 6)
                udp = socket.socket(socket.AF_INET6 if scope else socket.AF_INET, socket.SOCK_DGRAM)
                udp.setblocking(False)
                udp.connect((host, port, *scope))
                self._udp = udp
            self._udp.send(datagram)

    def reopen(self, url: str | None = None) -> None:
        address = parse_address(f"node@{url}") if url else self._first
        if self._first.scheme == "https" and address.scheme != "https":
            raise Problem("net.insecure", place=address.place)
        if self._task and url:  # lets a goodbye out first
            self.send(None)
            _loop().call_soon_threadsafe(_loop().call_later, GOODBYE_SECONDS, self._task.cancel)
            self._task = None
        self._abandon()
        self._address, self._peer = address, None
        self._task = in_background(self._serve(address, self._inbox, self._outbox))

    async def _serve(
        self, address: Address, inbox: deque[Arrival], outbox: asyncio.Queue[str | bytes | None]
    ) -> None:
        url = f"{address.url}/play"
        cause = "net.closed"
        trust = ssl.create_default_context() if address.scheme == "https" else True
        try:
            async with aiohttp.ClientSession() as http:
                async with asyncio.timeout(CONNECT_SECONDS):
                    web_socket = await http.ws_connect(
                        url, max_msg_size=LONGEST_MESSAGE, heartbeat=HEARTBEAT_SECONDS, ssl=trust
                    )
                self._peer = web_socket.get_extra_info("peername")
                inbox.append(Arrival(Kind.OPENED))
                writing = asyncio.create_task(_write(web_socket, outbox))
                try:
                    async for message in web_socket:
                        if isinstance(message.data, str | bytes):
                            inbox.append(Arrival(Kind.MESSAGE, message.data))
                finally:
                    writing.cancel()
        except (OSError, ValueError, aiohttp.ClientError) as error:
            cause = _cause_of(error)
        inbox.append(Arrival(Kind.CLOSED, cause))


async def _write(
    web_socket: aiohttp.ClientWebSocketResponse, outbox: asyncio.Queue[str | bytes | None]
) -> None:
    with contextlib.suppress(OSError, aiohttp.ClientError):
        while (data := await outbox.get()) is not None:
            await (
                web_socket.send_str(data) if isinstance(data, str) else web_socket.send_bytes(data)
            )
        await web_socket.close()


async def dial(address: Address, classic_only: bool = False) -> ClassicChannel | NativeChannel:
    """A classic login comes first, since HTTP would kill an original server."""
    if address.scheme:
        return NativeChannel(address)
    with contextlib.ExitStack() as cleanup:
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                reader, writer = await asyncio.open_connection(
                    address.host, address.port, limit=LONGEST_MESSAGE, happy_eyeballs_delay=0.25
                )
                cleanup.callback(writer.close)
                tcp = writer.get_extra_info("socket")
                udp = cleanup.enter_context(socket.socket(tcp.family, socket.SOCK_DGRAM))
                host, _, *scope = tcp.getsockname()
                udp.bind((host, 0, *scope))
                udp.setblocking(False)
                offer = () if classic_only else (classic.UPGRADE,)
                writer.write(classic.encode_line(address.name, udp.getsockname()[1], *offer))
                line = await reader.readline()
        except (OSError, ValueError) as error:
            raise Problem(_cause_of(error), place=address.place, host=address.host) from None
        word = classic.decode_line(line)[0]
        if word == classic.UPGRADE:
            return NativeChannel(address._replace(host=writer.get_extra_info("peername")[0]))
        if word != "id":
            raise Problem("net.not_eraser" if line else "net.closed", place=address.place)
        cleanup.pop_all()
        return ClassicChannel(reader, writer, udp, line)


def _cause_of(error: Exception) -> str:
    if isinstance(error, socket.gaierror | UnicodeError | aiohttp.ClientConnectorDNSError):
        return "net.unknown_host"
    if isinstance(error, TimeoutError):
        return "net.timeout"
    if isinstance(error, ssl.SSLError | aiohttp.ClientSSLError):
        return "net.tls"
    return "net.refused" if isinstance(error, OSError) else "net.not_eraser"
