"""The classic Eraser wire, as the original Java client speaks it."""

from collections import deque

import numpy as np

from game.components import Age, Bullet, Input, Player, Position, Status
from game.systems.collision import on_map
from netcode import classic
from netcode.basics import TICK_RATE
from netcode.notices import Died, Notice, Refusal
from server.gateways.classic_view import cut
from server.gateways.ports import Address, Datagrams, Pipe
from server.guests import Guests
from server.records import Records
from server.refusal import RefusedError
from server.rooms.arena import Arena
from server.tally import drops

MOST_PLAYERS, MOST_BULLETS = 300, 3000  # in a snapshot, the nearest; they fit one datagram
# `list` goes to a few clients a tick, so it reaches a crowd more slowly than a small arena.
SMALL_ARENA = 50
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
        self.key = self.seat.id.to_bytes(2, "big")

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
        self._clients: dict[bytes, ClassicClient] = {}  # by id, as a control begins
        self._controls: dict[ClassicClient, bytes] = {}  # the newest of each
        self._shifts: list[list[ClassicClient]] = [[] for _ in range(snapshot_ticks)]
        self._list_turns: deque[ClassicClient] = deque()
        self._list: tuple[object, bytes] = None, b""
        self._full: tuple[object, bytes] = None, b""

    def login(self, login: classic.Login, pipe: Pipe, peer: Address) -> ClassicClient:
        address = peer[0], login.udp_port, *peer[2:]
        client = ClassicClient(self._guests, self._arena, login.name, pipe, address)
        self._clients[client.key] = client
        min(self._shifts, key=len).append(client)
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
        return client

    def line(self, client: ClassicClient, line: bytes) -> None:
        match line.strip():
            case b"restart":
                self._match.restart(client.seat)
            case b"full":
                client.owed_full = True

    def control(self, datagram: bytes, sender: Address) -> None:
        client = self._clients.get(datagram[:2])
        if client and client.address == sender:
            self._controls[client] = datagram
        else:
            drops["stray_datagram"] += 1

    def disconnect(self, client: ClassicClient) -> None:
        if self._clients.get(client.key) is client:
            del self._clients[client.key]
            self._controls.pop(client, None)
            next(shift for shift in self._shifts if client in shift).remove(client)
            self._list_turns.remove(client)
            self._guests.dismiss(client.guest)

    def before_tick(self) -> None:
        if self._controls:
            sound, x, y = classic.decode_controls(b"".join(self._controls.values()))
            rows = np.array([client.seat.row for client in self._controls])[sound]
            stick, scale = (
                self._match.world.columns(Input),
                np.maximum(np.maximum(abs(x), abs(y)), 1),
            )
            stick.x[rows], stick.y[rows] = x / scale, y / scale
            self._controls.clear()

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

    def _list_line(self) -> bytes:
        """The same object while the order stays the same."""
        standings = self._match.standings()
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
        seen_players = cut(players, rows, own, motion, MOST_PLAYERS)

        rows = world.rows(Bullet, Position)
        rows = rows[on_map(world, rows)]
        bullets = np.empty(len(rows), classic.BULLET)
        bullets["vx"], bullets["vy"] = motion.dx[rows], motion.dy[rows]
        seen_bullets = cut(bullets, rows, own, motion, MOST_BULLETS)

        snapshots = map(classic.encode_snapshot, seen_players, seen_bullets)
        self._udp.send(list(zip(snapshots, [client.address for client in clients], strict=True)))
