"""What flows between a match and its native clients: inputs in; snapshots, board and HUD out."""

import msgspec
import numpy as np

from game.components import Input
from netcode import inputs, publisher, seal, snapshot
from netcode.basics import NO_ENTITY, TICK_RATE
from netcode.display import Standing
from netcode.ledger import Columns, Ledger
from netcode.notices import Board, Hud, Scene
from netcode.ranking import TOP_ROWS, top_and_own
from server.gateways.native.connection import Connection, Stream
from server.gateways.native.scene import describe
from server.gateways.ports import Datagrams
from server.rooms.house import House
from server.rooms.match import Match, Seat
from server.tally import drops

UDP_TRUST_TICKS = TICK_RATE * 2 // 3  # an address is streamed to this long after it last answered
# A crowd is spread over the ticks of a snapshot period. A few are cheaper to serve all at once.
SMALL_SHIFT = 32
HUD_TICKS, BOARD_TICKS, CROWDED_BOARD_TICKS = 12, 24, 120


class Feed:
    def __init__(self, match: Match, house: House, udp: Datagrams, period: int) -> None:
        self.match, self._store = match, match.world.store
        self.streams: dict[Connection, Stream] = {}
        self._house, self._udp, self._period = house, udp, period
        self._shifts: list[dict[Connection, Stream]] = [{} for _ in range(period)]
        self._inputs = inputs.InputQueue()
        self._slots = self._rows = np.zeros(0, np.int64)
        self._rows_as_of = -1
        self._standings: tuple[Standing, ...] = ()
        self._standing_of: dict[int, Standing] = {}
        self._described: tuple[object, ...] = ()
        self._scene: Scene | None = None
        self._follow_scene()

    def add(self, connection: Connection) -> None:
        stream = connection.stream = self.streams[connection] = Stream(self, self._inputs.open())
        roomy = (shift for shift in self._shifts if len(shift) < SMALL_SHIFT)
        next(roomy, min(self._shifts, key=len))[connection] = stream
        self._rows_as_of = -1

    def remove(self, connection: Connection) -> None:
        self._inputs.close(self.streams.pop(connection).slot)
        for shift in self._shifts:
            shift.pop(connection, None)
        connection.stream, self._rows_as_of = None, -1
        if seat := self._seat_of(connection):
            self.match.steer(seat, 0, 0)

    def receive(self, connection: Connection, stream: Stream, data: bytes, udp: bool) -> None:
        epoch, number, newest, earlier, last_tick, packed = inputs.decode(data)
        if number <= connection.number:
            return
        connection.number, connection.wants_udp = number, udp
        tick, current = self._store.tick, epoch == connection.epoch and not stream.wants_scene
        if current or stream.in_step:
            stream.in_step, stream.packet_arrived_at = True, tick
            self._inputs.put(stream.slot, last_tick, packed, tick)
        if current and stream.viewer.acked < newest <= tick:
            stream.viewer.acknowledge(newest, earlier, self._period)

    def before_tick(self) -> None:
        if self._rows_as_of != self.match.changes:
            self._rows_as_of = self.match.changes
            seats = ((stream, self._seat_of(each)) for each, stream in self.streams.items())
            pairs = [(stream.slot, seat.row) for stream, seat in seats if seat]
            self._slots, self._rows = np.array(pairs, np.int64).reshape(-1, 2).T
        stick, rows = self.match.world.columns(Input), self._rows
        taken = self._inputs.take(self._slots, self.match.world.tick + 1)
        stick.x[rows], stick.y[rows], stick.buttons[rows] = taken

    def after_tick(self) -> None:
        # Matches take turns too, by their numbers.
        shift = self._shifts[(self._house.timers.tick + self.match.number) % self._period]
        if not shift:
            return
        self._follow_scene()
        streaming = []
        for connection, stream in shift.items():
            # A stalled client gets nothing, rather than a queue of stale news.
            if reading := not connection.pipe.congested:
                self._send_news(connection, stream)
            if not stream.wants_scene and (reading or self._on_udp(connection)):
                streaming.append((connection, stream))
            else:
                drops["stalled_client"] += 1
        if streaming:
            self._send_snapshots(streaming)

    def _seat_of(self, connection: Connection) -> Seat | None:
        seat = connection.guest.seat
        return seat if seat and self.match.seats.get(seat.id) is seat else None

    def _on_udp(self, connection: Connection) -> bool:
        answering = self._house.timers.tick - connection.answered_at <= UDP_TRUST_TICKS
        return connection.wants_udp and answering and connection.address is not None

    def _send_snapshots(self, due: list[tuple[Connection, Stream]]) -> None:
        world, motion, tick = self.match.world, self.match.motion, self.match.world.tick
        tables = map(world.store.table, self._kinds)
        columns = [Columns(table.present, list(table.arrays.values())) for table in tables]
        self._ledger.observe(tick, motion, columns)
        wide, endless = world.backdrop.camera != "follow", self.match.setup.endless
        for connection, stream in due:
            seat, viewer = self._seat_of(connection), stream.viewer
            viewer.own, viewer.upright = seat.row if seat else NO_ENTITY, connection.upright
            viewer.sees_all = wide or seat is None or bool(seat.death and not endless)
        packets = publisher.cut(self._ledger, motion, tick, [stream.viewer for _, stream in due])
        datagrams = []
        for (connection, stream), (lines, body) in zip(due, packets, strict=True):
            arrived_at, echo = stream.packet_arrived_at, connection.number & 0xFFFF
            held = (
                snapshot.NO_ECHO if arrived_at is None else min(tick - arrived_at, snapshot.NO_ECHO)
            )
            header = snapshot.HEADER.pack(
                connection.epoch, tick, echo, held, stream.viewer.own, lines
            )
            if connection.address and self._on_udp(connection):
                sealed = seal.seal(connection.key, seal.SNAPSHOT, header + body)
                datagrams.append((sealed, connection.address))
            else:
                connection.pipe.send(header + body)
        self._udp.send(datagrams)

    def _send_news(self, connection: Connection, stream: Stream) -> None:
        match, seat = self.match, self._seat_of(connection)
        if stream.wants_scene and self._scene:
            # A new epoch begins, in which the client knows nothing yet.
            connection.epoch, stream.viewer = (connection.epoch + 1) % 256, publisher.Viewer()
            stream.wants_scene = False
            connection.tell(msgspec.structs.replace(self._scene, epoch=connection.epoch))
            if seat and seat.death:
                connection.tell(seat.death)
        turn = match.world.tick + stream.slot * self._period  # spreads the clients over the ticks
        if turn % HUD_TICKS < self._period:
            hud = Hud(match.world.hud_of(seat.entity if seat else None))
            if hud != stream.hud:
                stream.hud = hud
                connection.tell(hud)
        crowded = match.setup.endless and len(match.seats) > TOP_ROWS
        if (
            turn % (CROWDED_BOARD_TICKS if crowded else BOARD_TICKS) < self._period
            or not stream.board
        ):
            if (standings := match.standings()) is not self._standings:
                self._standings, self._standing_of = standings, {row.id: row for row in standings}
            own = self._standing_of.get(seat.id) if seat else None
            board = Board(len(standings), top_and_own(standings, own))
            if board != stream.board:
                stream.board = board
                connection.tell(board)

    def _follow_scene(self) -> None:
        """A new round or map, a reloaded mod or a system that was switched off makes a new one."""
        world = self.match.world
        sources = world.rules, world.backdrop, world.round_began, len(world.faults)
        if sources == self._described:
            return
        self._described, self._kinds = sources, world.rules.replicated
        scene = describe(self.match, self._house.playbook.catalog, self._period)
        if scene != self._scene:
            self._scene = scene
            unit = snapshot.position_unit(scene.backdrop.width, scene.backdrop.height)
            self._ledger = Ledger(scene.components, unit)
            for stream in self.streams.values():
                stream.wants_scene = True
