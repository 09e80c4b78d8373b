"""Native clients' commands, their seats across reconnections, and the proof of their datagrams."""

import hashlib
import itertools
import logging
import secrets

from netcode import messages, seal
from netcode.basics import TICK_RATE, WireError
from netcode.messages import GetRecords, GetScene, Hello, Leave, Refusal, Restart, Welcome
from server.gateways.native.client import Connection, NativeClient
from server.gateways.native.feed import Feed
from server.gateways.ports import Address, Pipe, SendDatagram
from server.room import Room, RoomFullError

log = logging.getLogger(__name__)


class NativeGateway:
    def __init__(self, room: Room, feed: Feed, send_datagram: SendDatagram, udp_port: int) -> None:
        self._room = room
        self._feed = feed
        self._send_datagram = send_datagram
        self._udp_port = udp_port
        self._secret = secrets.token_bytes(seal.KEY_BYTES)
        self._session_numbers = itertools.count(1)
        self._by_token: dict[str, NativeClient] = {}
        self._by_pipe: dict[Pipe, NativeClient] = {}
        self._by_session: dict[int, NativeClient] = {}
        self._dropped_at: dict[NativeClient, int] = {}  # oldest first

    def knows(self, pipe: Pipe) -> bool:
        return pipe in self._by_pipe

    def receive(self, pipe: Pipe, data: str | bytes) -> None:
        """A WebSocket message: a command as text, or inputs as bytes."""
        client = self._by_pipe.get(pipe)
        try:
            if isinstance(data, str):
                self._obey(pipe, client, messages.decode_command(data))
            elif client and client.connection:
                self._feed.receive(client, client.connection, data, udp=False)
        except WireError as error:
            pipe.send(messages.encode(Refusal("ERR_BAD_MESSAGE", {"cause": str(error)[:200]})))

    def datagram(self, datagram: bytes, sender: Address) -> None:
        client = self._by_session.get(seal.session_of(datagram))
        if client is None or (connection := client.connection) is None:
            return
        opened = seal.open_from_client(connection.key, datagram)
        if opened.counter <= connection.counter:
            return
        connection.counter = opened.counter
        cookie = connection.cookie if sender == connection.address else self._cookie(sender)
        if proven := secrets.compare_digest(opened.cookie, cookie):
            connection.address, connection.cookie = sender, cookie
            connection.answered_at = self._room.world.tick
        if not (proven and opened.inputs):
            # Shorter than what it answers, so it cannot be used to flood a third party.
            body = seal.CHALLENGE_BODY.pack(opened.counter, cookie)
            self._send_datagram(seal.seal(connection.key, seal.CHALLENGE, body), sender)
        if opened.inputs:
            self._feed.receive(client, connection, opened.inputs, udp=True)

    def disconnect(self, pipe: Pipe) -> None:
        """The ball stays in play, unsteered, while the seat waits for its player."""
        if client := self._by_pipe.get(pipe):
            self._hang_up(client)
            self._dropped_at[client] = self._room.world.tick
            log.info(
                "%s dropped; the seat is kept for %d s", client.seat.name, messages.SEAT_SECONDS
            )

    def after_tick(self) -> None:
        oldest_kept = self._room.world.tick - messages.SEAT_SECONDS * TICK_RATE
        while self._dropped_at and next(iter(self._dropped_at.values())) < oldest_kept:
            self._remove(next(iter(self._dropped_at)))

    def close(self) -> None:
        for client in list(self._by_token.values()):
            client.tell(Refusal("ERR_SERVER_STOPPED"))
            self._remove(client)

    def _obey(self, pipe: Pipe, client: NativeClient | None, command: messages.Command) -> None:
        if client is None or client.connection is None:
            if not isinstance(command, Hello):
                raise WireError("the first command is hello")
            if refusal := self._greet(pipe, command):
                pipe.send(messages.encode(refusal))
                pipe.close()
            return
        match command:
            case Hello():
                raise WireError("this connection has already said hello")
            case Restart():
                self._room.restart(client.seat)
            case GetRecords():
                client.connection.wants_records = True
            case GetScene():
                client.connection.wants_scene = True
            case Leave():
                self._remove(client)

    def _greet(self, pipe: Pipe, hello: Hello) -> Refusal | None:
        if hello.version != messages.VERSION:
            return Refusal("ERR_VERSION", {"server": messages.VERSION, "client": hello.version})
        if hello.token is None:
            try:
                client = NativeClient(self._room, hello.name)
            except RoomFullError:
                return Refusal("ERR_OVER_CLIENT_AMOUNT")
            self._by_token[client.token] = client
            self._feed.add(client)
        elif hello.token in self._by_token:
            client = self._by_token[hello.token]
            client.tell(Refusal("ERR_SEAT_MOVED"))
            self._hang_up(client)
            self._dropped_at.pop(client, None)
            log.info("%s is back", client.seat.name)
        else:
            return Refusal("ERR_SEAT_NOT_FOUND")

        connection = client.connection = Connection(pipe, next(self._session_numbers) & 0xFFFFFFFF)
        self._by_pipe[pipe] = self._by_session[connection.session] = client
        seat, session, key = client.seat, connection.session, connection.key
        client.tell(Welcome(seat.id, seat.name, client.token, session, key, self._udp_port))
        self._feed.send_scene(client, connection)
        if seat.end:
            client.life_ended(seat.end)
        return None

    def _cookie(self, address: Address) -> bytes:
        text = repr(address).encode()
        return hashlib.blake2s(text, key=self._secret, digest_size=seal.COOKIE_BYTES).digest()

    def _hang_up(self, client: NativeClient) -> None:
        if connection := client.connection:
            client.connection = None
            del self._by_pipe[connection.pipe], self._by_session[connection.session]
            connection.pipe.close()

    def _remove(self, client: NativeClient) -> None:
        self._hang_up(client)
        self._dropped_at.pop(client, None)
        del self._by_token[client.token]
        self._feed.remove(client)
        self._room.leave(client.seat)
