"""Native clients: their greeting, their commands, and the proof of their datagrams."""

import hashlib
import secrets
import struct
from collections import defaultdict
from hmac import compare_digest

from netcode.basics import WireError
from netcode.protocol import commands, inputs, messages
from netcode.protocol.notices import Pong, Redirect, Refusal, Welcome
from netcode.transport import auth
from server.commands.router import Router
from server.gateways.native.connection import Connection
from server.gateways.native.feed import Feed
from server.gateways.native.places import Places
from server.gateways.native.relay import Relay
from server.host.password import Password
from server.matches.base import BaseMatch
from server.matches.match import Match
from server.monitoring.counters import drops
from server.people import tokens
from server.people.arrivals import Arrivals
from server.people.visibility import Visibility
from server.refusal import RefusedError
from server.rooms.services import Services
from server.studio.playing.remote_match import RemoteMatch
from server.transport.limits import BUSY_COMMAND, DATAGRAMS_A_TICK
from server.transport.ports import Address, Datagrams, MessagePipe

UNANSWERED_PINGS = 3
_LAST_TICK = struct.Struct(f"<{auth.CLIENT_HEADER.size + inputs.HEADER.size - 4}xI")
_WITHOUT_INPUTS = _LAST_TICK.size + len(inputs.END) + auth.TAG_BYTES


class NativeGateway:
    def __init__(
        self,
        arrivals: Arrivals,
        visibility: Visibility,
        password: Password,
        router: Router,
        services: Services,
        udp: Datagrams,
        period: int,
    ) -> None:
        self._sessions, self._router, self._services = arrivals.sessions, router, services
        self._arrivals, self._password = arrivals, password
        self._udp, self._period = udp, period
        self._secret = secrets.token_bytes(auth.KEY_BYTES)
        self._run = secrets.token_hex(4)
        self._by_pipe: dict[MessagePipe, Connection] = {}
        self._by_name: dict[bytes, Connection] = {}
        self._feeds: dict[BaseMatch, Feed | Relay] = {}
        self._feed_of: dict[Connection, Feed | Relay] = {}
        self._places = Places(services.timers, visibility, self._start_streaming)
        self._ping_owners()

    def connect(self, pipe: MessagePipe) -> None:
        """The client speaks first."""

    def knows(self, pipe: MessagePipe) -> bool:
        return pipe in self._by_pipe

    def receive(self, pipe: MessagePipe, data: str | bytes) -> None:
        """A WebSocket message: a command as text, or inputs as bytes."""
        connection = self._by_pipe.get(pipe)
        try:
            if isinstance(data, bytes):
                if connection and (feed := self._feed_of.get(connection)):
                    feed.receive(connection, data, False)
            elif connection:
                self._handle(connection, messages.decode_command(data))
            else:
                self._greet(pipe, messages.decode_command(data))
        except WireError as error:
            drops["bad_message"] += 1
            pipe.send(messages.encode(Refusal("ERR_BAD_MESSAGE", {"cause": str(error)[:200]})))
        except RefusedError as error:
            pipe.send(messages.encode(error.notice(final=connection is None)))
            if connection is None:
                pipe.close()

    def receive_datagrams(self, datagrams: list[tuple[bytes, Address]]) -> None:
        by_name: defaultdict[bytes, list[tuple[bytes, Address]]] = defaultdict(list)
        for each in datagrams:
            by_name[each[0][: auth.NAME_BYTES]].append(each)
        tick = self._services.timers.tick
        for name, theirs in by_name.items():
            if not (connection := self._by_name.get(name)):
                drops["stray_datagram"] += len(theirs)
                continue
            # A packet repeats the inputs of those before it, so the last is often all that counts.
            if len(theirs) > 1 and _repeats(theirs[-1][0], theirs[0][0]):
                counter = connection.counter
                self._take(connection, *theirs.pop(), tick)
                if connection.counter > counter:
                    continue
            for datagram, sender in theirs:
                self._take(connection, datagram, sender, tick)

    def disconnect(self, pipe: MessagePipe) -> None:
        if connection := self._by_pipe.get(pipe):
            self._hang_up(connection)
            self._sessions.drop(connection.session)

    def after_tick(self) -> None:
        self._places.after_tick()

    def send_snapshots(self) -> None:
        for feed in self._feeds.values():
            self._services.faults.contain(feed.send)

    def _ping_owners(self) -> None:
        """A dead connection is cut after 15 s, which is too long for a whole room to wait."""
        self._services.timers.after(1, self._ping_owners)
        for pipe, connection in list(self._by_pipe.items()):
            session = connection.session
            if session.away or (session.room and session.room.waits_for(session.seat)):
                self._sessions.note_silence(session, pipe.ping() >= UNANSWERED_PINGS)

    def _greet(self, pipe: MessagePipe, hello: commands.Command) -> None:
        if not isinstance(hello, commands.Hello):
            raise WireError("the first command is hello")
        if hello.version != messages.VERSION:
            raise RefusedError("ERR_VERSION", server=messages.VERSION, client=hello.version)
        cluster, token = self._services.cluster, hello.token
        if is_sent_here := bool(hello.here and cluster.url):
            token = token and tokens.moved_to(token, str(cluster.url))
        home = tokens.node_of(token or "")
        if cluster.url and home and home != cluster.url:
            if not cluster.is_alive(home):
                raise RefusedError("ERR_NODE_LOST", url=pipe.site)
            pipe.send(messages.encode(Redirect(home)))
            pipe.close()
            return
        numbers = iter(lambda: secrets.randbits(32), None)
        number = next(each for each in numbers if auth.name_of(each) not in self._by_name)
        name, secret = auth.name_of(number), secrets.token_bytes(auth.KEY_BYTES)
        connection = Connection(name, self._refresh, self._hang_up, pipe=pipe, key=auth.Key(secret))
        caller = pipe.caller
        if hello.host_pass and self._password.is_a_pass(hello.host_pass):
            caller = caller._replace(host_pass=hello.host_pass)
        if token is None:
            connection.session, token = self._arrivals.new_session(hello.name, caller)
        else:
            connection.session = self._arrivals.session_for(token, hello.name, caller, is_sent_here)
        connection.budget = connection.session.budget  # which outlasts a reload
        self._arrivals.connect(connection.session, connection, caller)
        self._by_pipe[pipe] = self._by_name[name] = connection
        udp, nodes = self._udp, (cluster.url, *cluster.urls()) if cluster.url else ()
        connection.tell(
            Welcome(token, number, secret, udp.port, pipe.site, udp.host, nodes, self._run)
        )
        self._places.tell(connection)

    def _handle(self, connection: Connection, command: commands.Command) -> None:
        self._sessions.note_silence(connection.session, False)
        match command:
            case commands.Hello():
                raise WireError("this connection has already said hello")
            case commands.Leave():
                self._hang_up(connection)
                self._sessions.dismiss(connection.session)
            case commands.Ping():
                connection.tell(Pong())
            case commands.GetScene():
                self._router.charge(connection.session, BUSY_COMMAND)
                if feed := self._feed_of.get(connection):
                    feed.resend_scene(connection)
            case commands.SetView(upright):
                connection.upright = upright
            case _:
                if answer := self._router.handle(connection.session, command):
                    connection.pipe.send(text := messages.encode(answer))
                    self._router.count_answer(connection.session, len(text.encode()))
                self._places.acted(connection)

    def _take(self, connection: Connection, datagram: bytes, sender: Address, tick: int) -> None:
        try:
            self._take_message(connection, connection.key.unseal(datagram), sender, tick)
        except (WireError, struct.error):
            drops["bad_datagram"] += 1

    def _take_message(
        self, connection: Connection, message: bytes, sender: Address, tick: int
    ) -> None:
        _, counter, their_cookie = auth.CLIENT_HEADER.unpack_from(message)
        if counter <= connection.counter:
            drops["stale_datagram"] += 1
            return
        if connection.counted_at != tick:
            connection.counted_at, connection.datagrams = tick, 0
        elif (count := connection.datagrams + 1) < DATAGRAMS_A_TICK:
            connection.datagrams = count
        else:
            drops["flood"] += 1
            return
        connection.counter, packet = counter, message[auth.CLIENT_HEADER.size :]
        known = hash(sender) == connection.address_hash
        cookie = connection.cookie if known else self._cookie(sender)
        if proven := compare_digest(their_cookie, cookie):
            connection.answered_at = tick
            if not known:
                connection.address, connection.address_hash = sender, hash(sender)
                connection.cookie = cookie
        if not (proven and packet):
            # Shorter than what it answers, so it cannot be used to flood a third party.
            challenge = auth.CHALLENGE + auth.CHALLENGE_BODY.pack(counter, cookie)
            self._udp.send([(connection.key.seal(challenge), sender)])
        if packet and (feed := self._feed_of.get(connection)):
            feed.receive(connection, packet, True)

    def _refresh(self, connection: Connection) -> None:
        room, feed = connection.session.room, self._feed_of.get(connection)
        if feed and not (room and room.match and room.match.number == feed.number):
            self._stop_streaming(connection)
        elif feed:
            feed.follow_seat(connection, connection.session.seat)
        self._places.changed(connection)

    def _start_streaming(self, connection: Connection) -> None:
        room = connection.session.room
        if room and (match := room.match) and connection not in self._feed_of:
            if match not in self._feeds:
                self._feeds[match] = self._new_feed(match)
            feed = self._feed_of[connection] = self._feeds[match]
            feed.add(connection, connection.session.seat)

    def _new_feed(self, match: BaseMatch) -> Feed | Relay:
        if isinstance(match, RemoteMatch):
            return Relay(match, self._services.timers, self._udp)
        assert isinstance(match, Match)
        return Feed(match, self._services.timers, self._udp, self._period)

    def _stop_streaming(self, connection: Connection) -> None:
        if feed := self._feed_of.pop(connection, None):
            feed.remove(connection)
            if not feed.streams:
                del self._feeds[feed.match]

    def _cookie(self, address: Address) -> bytes:
        text = repr(address).encode()
        return hashlib.blake2s(text, key=self._secret, digest_size=auth.COOKIE_BYTES).digest()

    def _hang_up(self, connection: Connection) -> None:
        self._stop_streaming(connection)
        self._places.forget(connection)
        del self._by_pipe[connection.pipe], self._by_name[connection.name]
        connection.pipe.close()


def _repeats(later: bytes, earlier: bytes) -> bool:
    """Whether a datagram's inputs span all the ticks of an earlier one's, if both are genuine."""
    if min(len(later), len(earlier)) <= _WITHOUT_INPUTS:
        return False
    ticks_on: int = _LAST_TICK.unpack_from(later)[0] - _LAST_TICK.unpack_from(earlier)[0]
    return 0 < ticks_on * inputs.INPUT.size <= len(later) - len(earlier)
