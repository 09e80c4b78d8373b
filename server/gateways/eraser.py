"""The classic Eraser wire, as the original Java client speaks it."""

from collections import deque

import numpy as np

from game.components import Age, Bullet, Player, Position, Status
from game.engine.grid import Grid
from game.systems.collision import on_map
from netcode import classic
from netcode.basics import TICK_RATE, VIEW_HEIGHT, VIEW_WIDTH, Array
from netcode.notices import Died, Notice, Refusal
from server.gateways.ports import Address, Datagrams, Pipe
from server.guests import Guests
from server.records import Records
from server.refusal import RefusedError
from server.rooms.arena import Arena

MARGIN = 60  # px around the view; whole grid cells add up to another CELL
CELL = 128
MOST_PLAYERS, MOST_BULLETS = 1000, 3000  # in a snapshot: together they fit one datagram
# `list` goes to a few clients a tick, so it reaches a crowd more slowly than a small arena.
LISTS_A_TICK, LIST_BYTES_A_TICK = 6, 16_000
# The original client quits on a `die` that comes before its first snapshot.
EARLIEST_DIE_TICKS = TICK_RATE // 4


class ClassicClient:
    has_lobby = False

    def __init__(
        self, guests: Guests, arena: Arena, name: str, pipe: Pipe, address: Address
    ) -> None:
        self.pipe, self.address = pipe, address
        self.listed = b""
        self.owed_die = self.owed_full = False
        self.guest, _ = guests.admit(name, self, address[0])
        try:
            arena.join(self.guest, name)
        except RefusedError:
            guests.dismiss(self.guest)
            raise
        assert self.guest.seat and arena.match
        self.seat, self.joined_at = self.guest.seat, arena.match.world.tick

    def tell(self, notice: Notice) -> None:
        self.owed_die |= isinstance(notice, Died)
        if isinstance(notice, Refusal) and notice.final:
            self.pipe.close()  # this wire has no line for an error

    def refresh(self) -> None:
        """A classic player is never anywhere but in the arena."""


class ClassicGateway:
    def __init__(
        self, guests: Guests, arena: Arena, records: Records, udp: Datagrams, snapshot_ticks: int
    ) -> None:
        assert arena.match
        self._guests, self._arena, self._match = guests, arena, arena.match
        self._records, self._udp = records, udp
        self._clients: dict[int, ClassicClient] = {}
        self._shifts: list[list[ClassicClient]] = [[] for _ in range(snapshot_ticks)]
        self._list_turns: deque[ClassicClient] = deque()
        self._list: tuple[object, bytes] = None, b""
        self._full: tuple[object, bytes] = None, b""

    def login(self, login: classic.Login, pipe: Pipe, peer: Address) -> ClassicClient:
        address = peer[0], login.udp_port, *peer[2:]
        client = ClassicClient(self._guests, self._arena, login.name, pipe, address)
        self._clients[client.seat.id] = client
        min(self._shifts, key=len).append(client)
        self._list_turns.append(client)
        backdrop = self._match.world.backdrop
        client.listed = self._list_line(exact=True)
        pipe.send(
            classic.encode_line("id", client.seat.id)
            + classic.encode_line("size", backdrop.width, backdrop.height)
            + client.listed
        )
        return client

    def line(self, client: ClassicClient, line: bytes) -> None:
        match line.strip():
            case b"restart":
                self._match.restart(client.seat)
            case b"full":
                client.owed_full = True

    def control(self, datagram: bytes, sender: Address) -> None:
        player, x, y = classic.decode_control(datagram)
        if (client := self._clients.get(player)) and client.address == sender:
            scale = max(1.0, abs(x), abs(y))
            self._match.steer(client.seat, x / scale, y / scale)

    def disconnect(self, client: ClassicClient) -> None:
        if self._clients.get(client.seat.id) is client:
            del self._clients[client.seat.id]
            next(shift for shift in self._shifts if client in shift).remove(client)
            self._list_turns.remove(client)
            self._guests.dismiss(client.guest)

    def after_tick(self) -> None:
        if shift := self._shifts[self._match.world.tick % len(self._shifts)]:
            self._send_snapshots(shift)
            for client in shift:
                if client.owed_die or client.owed_full:
                    self._send_owed_lines(client)
        if self._clients:
            self._send_lists()

    def _send_owed_lines(self, client: ClassicClient) -> None:
        if client.pipe.congested:
            return
        if client.owed_die and self._match.world.tick >= client.joined_at + EARLIEST_DIE_TICKS:
            client.owed_die = False
            client.pipe.send(classic.encode_line("die"))
        if client.owed_full:
            client.owed_full = False
            standings = self._records.standings(self._match.mode.name)
            if standings is not self._full[0]:
                rows = ((row.id, row.name, row.score) for row in standings)
                self._full = standings, classic.encode_table("full", rows)
            client.pipe.send(self._full[1])

    def _send_lists(self) -> None:
        line = self._list_line()
        count = max(1, min(LISTS_A_TICK, LIST_BYTES_A_TICK // len(line), len(self._list_turns)))
        for _ in range(count):
            self._list_turns.rotate()
            client = self._list_turns[0]
            # The original's game-over dialog takes the name from the last list, so `die` is first.
            if client.listed is not line and not (client.pipe.congested or client.owed_die):
                client.listed = line
                client.pipe.send(line)

    def _list_line(self, exact: bool = False) -> bytes:
        """The same object while the order stays the same."""
        standings = self._match.standings(exact)
        if standings is not self._list[0]:
            line = classic.encode_table("list", ((row.id, row.name) for row in standings))
            self._list = standings, self._list[1] if line == self._list[1] else line
        return self._list[1]

    def _send_snapshots(self, clients: list[ClassicClient]) -> None:
        world, motion = self._match.world, self._match.motion
        own = np.array([client.seat.row for client in clients])

        rows = world.rows(Player, Position)
        players = np.empty(len(rows), classic.PLAYER)
        players["id"] = world.columns(Player).id[rows]
        ages, states = world.store.table(Age), world.store.table(Status)
        age = ages.arrays["seconds"][rows] * ages.present[rows]
        players["age"] = np.minimum(age, classic.LARGEST_SHORT)
        players["status"] = np.where(states.present[rows], states.arrays["state"][rows], 1)
        seen_players = self._cut(players, rows, own, MOST_PLAYERS)

        rows = world.rows(Bullet, Position)
        rows = rows[on_map(world, rows)]
        bullets = np.empty(len(rows), classic.BULLET)
        bullets["vx"], bullets["vy"] = motion.dx[rows], motion.dy[rows]
        seen_bullets = self._cut(bullets, rows, own, MOST_BULLETS)

        for client, *parts in zip(clients, seen_players, seen_bullets, strict=True):
            self._udp.send(classic.encode_snapshot(*parts), client.address)

    def _cut(self, records: Array, rows: Array, own: Array, most: int) -> list[bytes]:
        """Encodes the records once, sorted by cell, and joins each viewer's from a few slices."""
        motion = self._match.motion
        records["x"], records["y"] = x, y = motion.x[rows], motion.y[rows]
        grid = Grid(x, y, CELL)
        encoded, size = records[grid.order].tobytes(), records.itemsize
        reach = MARGIN + min(motion.radius[rows].max(initial=0), VIEW_HEIGHT)
        viewer, start, stop = grid.runs(
            motion.x[own], motion.y[own], VIEW_WIDTH / 2 + reach, VIEW_HEIGHT / 2 + reach
        )
        spans = zip((start * size).tolist(), (stop * size).tolist(), strict=True)
        slices = [encoded[begin:end] for begin, end in spans]
        ends = viewer.searchsorted(np.arange(len(own) + 1)).tolist()
        cuts = [b"".join(slices[ends[n] : ends[n + 1]]) for n in range(len(own))]
        for n, row in enumerate(own.tolist()):
            if len(cuts[n]) > most * size:
                distance = np.hypot(x - motion.x[row], y - motion.y[row]) - (rows == row)
                cuts[n] = records[distance.argsort()[:most]].tobytes()
        return cuts
