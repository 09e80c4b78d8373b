"""What flows between a room and its native clients: inputs in; snapshots, board and HUD out."""

import msgspec
import numpy as np

from game.components import Input
from game.engine.catalog import Catalog
from netcode import inputs, publisher, seal, snapshot
from netcode.basics import TICK_RATE
from netcode.ledger import Columns, Ledger
from netcode.messages import Board, Hud, Records, Scene, Standing
from netcode.ranking import TOP_ROWS, top_and_own
from server.gateways.native.client import Connection, NativeClient
from server.gateways.ports import SendDatagram
from server.room import Room

UDP_TRUST_TICKS = TICK_RATE  # an address is streamed to for this long after it last answered
# Each divides by every snapshot period, so a client's turn comes round.
HUD_TICKS, BOARD_TICKS, CROWDED_BOARD_TICKS = 24, 24, 120


class Feed:
    def __init__(
        self, room: Room, catalog: Catalog, send_datagram: SendDatagram, snapshot_ticks: int
    ) -> None:
        self.catalog = catalog
        self._room = room
        self._send_datagram = send_datagram
        self._period = snapshot_ticks
        self._clients: list[NativeClient] = []
        self._shifts: list[list[NativeClient]] = [[] for _ in range(snapshot_ticks)]
        self._inputs = inputs.InputQueue()
        self._slots = self._rows = np.zeros(0, np.int64)
        self._rows_as_of = -1
        self._standings: tuple[Standing, ...] = ()
        self._standing_of: dict[int, Standing] = {}
        self._open_scene(self._describe())

    def add(self, client: NativeClient) -> None:
        client.slot = self._inputs.open()
        self._clients.append(client)
        min(self._shifts, key=len).append(client)

    def remove(self, client: NativeClient) -> None:
        self._inputs.close(client.slot)
        self._clients.remove(client)
        next(shift for shift in self._shifts if client in shift).remove(client)

    def send_scene(self, client: NativeClient, connection: Connection) -> None:
        """Begins a new epoch, in which the client knows nothing yet."""
        connection.epoch, connection.viewer = (connection.epoch + 1) % 256, publisher.Viewer()
        connection.wants_scene = False
        client.tell(msgspec.structs.replace(self._scene, epoch=connection.epoch))

    def receive(self, client: NativeClient, connection: Connection, data: bytes, udp: bool) -> None:
        packet = inputs.decode(data)
        if packet.number <= connection.number:
            return
        tick = self._room.world.tick
        connection.number, connection.number_arrived_at = packet.number, tick
        connection.wants_udp = udp
        self._inputs.put(client.slot, packet, tick)
        if packet.epoch == connection.epoch and packet.newest_snapshot <= tick:
            connection.viewer.acknowledge(
                packet.newest_snapshot, packet.earlier_snapshots, self._period
            )

    def before_tick(self) -> None:
        if not self._clients:
            return
        if self._rows_as_of != self._room.changes:
            self._rows_as_of = self._room.changes
            self._slots = np.array([client.slot for client in self._clients])
            self._rows = np.array([client.seat.row for client in self._clients])
        stick, rows = self._room.world.columns(Input), self._rows
        taken = self._inputs.take(self._slots, self._room.world.tick + 1)
        stick.x[rows], stick.y[rows], stick.buttons[rows] = taken

    def after_tick(self) -> None:
        self._follow_scene()
        tick = self._room.world.tick
        shift = self._shifts[tick % self._period]
        due = [(client, client.connection) for client in shift if client.connection]
        # A stalled client gets no snapshot, rather than a queue of stale ones.
        if streaming := [
            pair for pair in due if self._on_udp(pair[1]) or not pair[1].pipe.congested
        ]:
            self._send_snapshots(streaming)
        for client, connection in due:
            if not connection.pipe.congested:
                self._send_news(client, connection)

    def _on_udp(self, connection: Connection) -> bool:
        answering = self._room.world.tick - connection.answered_at <= UDP_TRUST_TICKS
        return connection.wants_udp and answering and connection.address is not None

    def _send_snapshots(self, due: list[tuple[NativeClient, Connection]]) -> None:
        world, motion = self._room.world, self._room.motion
        tables = map(world.store.table, self._kinds)
        columns = [Columns(table.present, list(table.arrays.values())) for table in tables]
        self._ledger.observe(world.tick, motion, columns)
        for client, connection in due:
            connection.viewer.own = client.seat.row
        viewers = [connection.viewer for _, connection in due]
        packets = publisher.cut(self._ledger, motion, world.tick, viewers)
        for (client, connection), (lines, body) in zip(due, packets, strict=True):
            held = world.tick - connection.number_arrived_at
            held = min(held, snapshot.NO_ECHO) if connection.number >= 0 else snapshot.NO_ECHO
            header = snapshot.HEADER.pack(
                connection.epoch,
                world.tick,
                connection.number & 0xFFFF,
                held,
                client.seat.row,
                lines,
            )
            if connection.address and self._on_udp(connection):
                sealed = seal.seal(connection.key, seal.SNAPSHOT, header + body)
                self._send_datagram(sealed, connection.address)
            else:
                connection.pipe.send(header + body)

    def _send_news(self, client: NativeClient, connection: Connection) -> None:
        room = self._room
        turn = room.world.tick + client.slot * self._period  # spreads the clients over the ticks
        if connection.wants_scene:
            self.send_scene(client, connection)
        if connection.wants_records:
            connection.wants_records = False
            client.tell(Records(room.records.standings(room.mode.name)))
        if turn % HUD_TICKS < self._period:
            hud = Hud(room.world.hud_of(client.seat.entity))
            if hud != connection.hud:
                connection.hud = hud
                client.tell(hud)
        board_ticks = CROWDED_BOARD_TICKS if len(room.seats) > TOP_ROWS else BOARD_TICKS
        if turn % board_ticks < self._period or connection.board is None:
            if (standings := room.standings()) is not self._standings:
                self._standings, self._standing_of = standings, {row.id: row for row in standings}
            own = self._standing_of.get(client.seat.id)
            board = Board(len(standings), top_and_own(standings, own))
            if board != connection.board:
                connection.board = board
                client.tell(board)

    def _scene_sources(self) -> tuple[object, ...]:
        world = self._room.world
        return world.rules, world.backdrop, len(world.faults)

    def _follow_scene(self) -> None:
        """A new map, a reloaded mod or a system that was switched off makes a new scene."""
        if self._scene_sources() == self._described:
            return
        if (scene := self._describe()) != self._scene:
            self._open_scene(scene)
            for client in self._clients:
                if client.connection:
                    self.send_scene(client, client.connection)

    def _open_scene(self, scene: Scene) -> None:
        self._scene = scene
        unit = snapshot.position_unit(scene.backdrop.width, scene.backdrop.height)
        self._ledger = Ledger(scene.components, unit)

    def _describe(self) -> Scene:
        world, mode = self._room.world, self._room.mode
        self._described, self._kinds = self._scene_sources(), world.rules.replicated
        # Settings may hold secrets, so only those of a mod with code on the clients are sent.
        shared = {entry.mod for entry in self.catalog.systems(mode.name) if entry.side != "server"}
        return Scene(
            epoch=0,
            mode=mode.name,
            snapshot_ticks=self._period,
            backdrop=world.backdrop,
            controls=mode.controls,
            components=tuple(kind._layout for kind in self._kinds if kind._layout),
            predicted=world.predicted_systems(),
            mods=self.catalog.mod_infos(mode.name),
            settings={
                mod: msgspec.to_builtins(settings)
                for mod, settings in world.rules.settings.items()
                if mod in shared
            },
            translations=self.catalog.texts(),
        )
