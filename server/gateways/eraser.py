"""The classic Eraser protocol, as the original Java client speaks it."""

import math
from collections import deque
from collections.abc import Callable

import numpy as np

from game.components import Age, Bullet, Player, Position, Status, VisibleTo
from game.systems.collision import on_map
from netcode.basics import TICK_RATE
from netcode.compiled.kernel import Floats, Ints, kernel
from netcode.legacy import classic
from netcode.protocol.notices import Died, Notice, Refusal
from server.commands.rooms import RoomCommands
from server.gateways.classic_view import Cutter, things
from server.matches.match import Match
from server.matches.seat import Seat
from server.monitoring.counters import drops
from server.people.session import Session
from server.people.sessions import SessionRegistry
from server.refusal import RefusedError
from server.rooms.arena import Arena
from server.rooms.services import Services
from server.transport.ports import Address, Caller, Datagrams, Pipe

MOST_PLAYERS, MOST_BULLETS = 300, 3000  # in a snapshot, the nearest; they fit one datagram
# `list` goes to a few clients with each snapshot, so it reaches a crowd more slowly.
SMALL_ARENA = 50
LISTS_A_TURN, LIST_BYTES_A_TURN = 24, 64_000
# The original client quits on a `die` that comes before its first snapshot.
EARLIEST_DIE_TICKS = TICK_RATE // 4


class ClassicClient:
    has_lobby = False

    session: Session
    seat: Seat

    def __init__(
        self,
        pipe: Pipe,
        owed: dict["ClassicClient", None],
        tick: int,
        on_end: Callable[["ClassicClient"], None],
    ) -> None:
        self.pipe, self._owed, self.joined_at, self._on_end = pipe, owed, tick, on_end
        self.listed = b""
        self.owed_die = self.owed_full = False

    def tell(self, notice: Notice) -> None:
        if isinstance(notice, Died):
            self.owed_die, self._owed[self] = True, None
        if isinstance(notice, Refusal) and notice.final:
            self.pipe.close()  # this protocol has no line for an error
            self._on_end(self)

    def refresh(self) -> None:
        """A classic player is never anywhere but in the arena."""


class ClassicGateway:
    def __init__(
        self,
        sessions: SessionRegistry,
        rooms: RoomCommands,
        arena: Arena,
        services: Services,
        udp: Datagrams,
    ) -> None:
        assert isinstance(arena.match, Match)
        self._sessions, self._arena, self._match = sessions, arena, arena.match
        self._rooms, self._udp = rooms, udp
        self._records, self._timers = services.records.scores, services.timers
        self._clients: dict[Pipe, ClassicClient] = {}
        # Visiting a thousand Python objects for each packet would cost more than sending it. So
        # a packet is checked against a column, by id, of the hashes of the clients' addresses.
        self._senders = np.zeros(1 << 16, np.int64)
        self._addresses: dict[int, Address] = {}  # by id
        self._cutter = Cutter()
        self._owed: dict[ClassicClient, None] = {}
        self._list_turns: deque[ClassicClient] = deque()
        self._list: tuple[object, bytes] = None, b""
        self._full: tuple[object, bytes] = None, b""

    def login(self, login: classic.Login, pipe: Pipe, peer: Address) -> None:
        address = peer[0], login.udp_port, *peer[2:]
        client = ClassicClient(pipe, self._owed, self._match.world.tick, self._stop_serving)
        client.session = self._sessions.add_guest(login.name, client, Caller(peer[0]))
        try:
            self._rooms.join(client.session, self._arena, login.name)
        except RefusedError:
            self._sessions.dismiss(client.session)
            raise
        assert client.session.seat
        client.seat, self._clients[pipe] = client.session.seat, client
        self._senders[client.seat.id] = hash(address)
        self._addresses[client.seat.id] = address
        self._list_turns.append(client)
        backdrop = self._match.world.backdrop
        # Ranking a crowd again for each newcomer would be slow, and a newcomer is the youngest.
        standings = self._match.standings(exact=len(self._match.seats) <= SMALL_ARENA)
        client.listed = self._list_line()
        if all(row.id != client.seat.id for row in reversed(standings)):
            client.listed = classic.extend_table(client.listed, client.seat.id, client.seat.name)
        pipe.send(
            classic.encode_line("id", client.seat.id)
            + classic.encode_line("size", backdrop.width, backdrop.height)
            + client.listed
        )

    def line(self, pipe: Pipe, line: bytes) -> None:
        client = self._clients[pipe]
        match line.strip():
            case b"restart":
                self._match.restart(client.seat)
            case b"full":
                client.owed_full, self._owed[client] = True, None

    def steer(self, controls: list[tuple[bytes, Address]]) -> None:
        """All of a tick's at once. Of two for the same player, the later one stands."""
        datagrams, addresses = zip(*controls, strict=True)
        ids, x, y = classic.decode_controls(b"".join(datagrams))
        senders = np.fromiter(map(hash, addresses), np.int64, len(controls))
        count = _keep_sound(self._senders, senders, ids, x, y)
        drops["stray_datagram"] += len(controls) - count
        self._match.inputs.hold(ids[:count], x[:count], y[:count])

    def disconnect(self, pipe: Pipe) -> None:
        if client := self._clients.pop(pipe, None):
            self._stop_serving(client)
            self._sessions.dismiss(client.session)

    def _stop_serving(self, client: ClassicClient) -> None:
        """Its socket may take a while to close, and its life may end before that."""
        if client in self._list_turns:
            del self._addresses[client.seat.id]
            self._senders[client.seat.id] = 0
            self._owed.pop(client, None)
            self._list_turns.remove(client)

    def send_snapshots(self) -> None:
        if self._addresses:
            self._send_views()
            for client in list(self._owed):
                self._send_owed_lines(client)
            self._send_lists()

    def _send_owed_lines(self, client: ClassicClient) -> None:
        if client.pipe.congested:
            return
        if client.owed_die and self._match.world.tick >= client.joined_at + EARLIEST_DIE_TICKS:
            client.owed_die = False
            client.pipe.send(classic.encode_line("die"))
        budget, now = client.session.budget, self._timers.seconds
        if client.owed_full and budget.may_download(now):
            client.owed_full = False
            standings = self._records.standings(self._arena.board())
            if standings is not self._full[0]:
                rows = ((row.id, row.name, row.score) for row in standings)
                self._full = standings, classic.encode_table("full", rows)
            client.pipe.send(self._full[1])
            budget.count_download(now, len(self._full[1]))
        if not (client.owed_die or client.owed_full):
            del self._owed[client]

    def _send_lists(self) -> None:
        line = self._list_line()
        count = max(1, min(LISTS_A_TURN, LIST_BYTES_A_TURN // len(line), len(self._list_turns)))
        for _ in range(count):
            self._list_turns.rotate()
            client = self._list_turns[0]
            # The original's game-over dialog takes the name from the last list, so `die` is first.
            if client.listed is not line and not (client.pipe.congested or client.owed_die):
                client.listed = line
                client.pipe.send(line)

    def _list_line(self) -> bytes:
        """The same object while the order stays the same."""
        standings = self._match.standings()
        if standings is not self._list[0]:
            line = classic.encode_table("list", ((row.id, row.name) for row in standings))
            self._list = standings, self._list[1] if line == self._list[1] else line
        return self._list[1]

    def _send_views(self) -> None:
        world, motion = self._match.world, self._match.motion
        own = self._match.inputs.rows_of(np.fromiter(self._addresses, np.int64))

        # One view is cut for all, so here a secret is kept from its owner too.
        rows = world.store.rows((Player, Position), without=VisibleTo)
        players = np.empty(len(rows), classic.PLAYER)
        players["id"] = world.columns(Player).id[rows]
        ages, states = world.store.table(Age), world.store.table(Status)
        age = ages.arrays["seconds"][rows] * ages.present[rows]
        players["age"] = np.minimum(age, classic.LARGEST_SHORT)
        players["status"] = np.where(states.present[rows], states.arrays["state"][rows], 1)
        all_players = things(players, rows, motion, MOST_PLAYERS)

        rows = world.store.rows((Bullet, Position), without=VisibleTo)
        rows = rows[on_map(world, rows)]
        bullets = np.empty(len(rows), classic.BULLET)
        bullets["vx"], bullets["vy"] = motion.step.take(rows, 1)
        all_bullets = things(bullets, rows, motion, MOST_BULLETS)

        snapshots = self._cutter.cut(all_players, all_bullets, own, motion)
        self._udp.send(zip(snapshots, self._addresses.values(), strict=True))


@kernel
def _keep_sound(expected: Ints, senders: Ints, ids: Ints, x: Floats, y: Floats) -> int:
    """Moves the controls that count to the front, with neither axis past 1. Returns how many."""
    count = 0
    for n in range(len(ids)):
        if expected[ids[n]] == senders[n] and abs(x[n]) + abs(y[n]) < math.inf:
            scale = max(max(abs(x[n]), abs(y[n])), 1.0)
            ids[count], x[count], y[count] = ids[n], x[n] / scale, y[n] / scale
            count += 1
    return count
