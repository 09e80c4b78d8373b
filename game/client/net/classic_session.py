"""A session on an original server. Its protocol has no ticks, so nothing is predicted."""

import msgspec
import numpy as np

from game.client.net.channel import Arrival, Channel, Kind
from game.client.net.session import LinkReport, RateLimiter, Session, Stick
from game.client.problem import Problem
from game.common.labels import printable
from game.components import Age, Bullet, Look, Player, Position, Shape, Status
from game.components.palette import BULLET_COLOUR, player_colour
from game.engine.ecs.ruleset import Ruleset
from game.engine.mods.catalog import Catalog
from game.engine.mods.texts import texts_in
from game.systems.client.interpolation import Interpolation, Trajectory
from netcode.basics import TICK_RATE, Array, WireError
from netcode.legacy import classic
from netcode.protocol import commands
from netcode.protocol.display import Backdrop, Standing
from netcode.protocol.notices import Board, Died, Place, RoomView
from netcode.protocol.ranking import rank, top_and_own
from netcode.replication.clock import BehindClock

CONTROL_RATE = 30
SNAPSHOT_TICKS = 4
SILENCE_SECONDS = 5.0
THE_ARENA = RoomView(commands.ARENA, classic.MODE, "playing", True, classic.LARGEST_SHORT, {}, ())


class ClassicSession(Session):
    def __init__(self, channel: Channel, name: str, server: str, catalog: Catalog) -> None:
        super().__init__(channel, name, server)
        self.place, self.arriving = Place(name, THE_ARENA), False
        self.shown.mode, self.shown.readouts = classic.MODE, {"hud.age": (Age, "seconds")}
        self.use_mods(catalog)
        self._interpolation = Interpolation(self.shown.world)
        self._clock = BehindClock()
        self._send_rate = RateLimiter(CONTROL_RATE)
        self._stamp = -np.inf
        self._names: dict[int, str] | None = None
        self._players: dict[int, int] = {}
        self._age = 0

    def command(self, command: commands.Command) -> None:
        if isinstance(command, commands.Restart):
            self.shown.death = None
            self._channel.send(classic.encode_line("restart"))
        elif isinstance(command, commands.GetRecords):
            self._channel.send(classic.encode_line("full"))

    def use_mods(self, catalog: Catalog) -> None:
        systems = tuple(
            entry for entry in catalog.systems(self.shown.mode) if entry.side == "client"
        )
        self.shown.world.install(Ruleset(systems, settings=catalog.configure({})))
        self.lobby.texts = texts_in(catalog)

    def link_report(self) -> LinkReport:
        return LinkReport("classic", self._meter.per_second)

    def _receive(self, now: float, arrival: Arrival) -> None:
        match arrival:
            case (Kind.CLOSED, _):
                raise Problem("net.lost", place=self.server)
            case (Kind.DATAGRAM, bytes(datagram)):
                self._apply_snapshot(now, classic.decode_snapshot(datagram))
            case (Kind.MESSAGE, bytes(line)):
                try:
                    self._hear(classic.decode_line(line))
                except (ValueError, IndexError) as error:
                    raise WireError(str(error)) from None

    def _hear(self, fields: list[str]) -> None:
        match fields[0]:
            case "id":
                self.place = Place(self.name, THE_ARENA, classic.decode_id(fields[1]))
            case "size":
                self.shown.world.backdrop = Backdrop(int(fields[1]), int(fields[2]))
            case "list":
                living = [(int(id_), printable(n)) for id_, n in classic.decode_table(fields, 2)]
                self._names = dict(living)
                name = self._names.get(self.player_id, self.name)
                self.place = Place(name, THE_ARENA, self.player_id)
                rows = tuple(Standing(n, *player, None) for n, player in enumerate(living, 1))
                own = next((row for row in rows if row.id == self.player_id), None)
                self.shown.board = Board(len(rows), top_and_own(rows, own))
            case "die":
                self.shown.death = Died(tick=0, by=None, score=self._age, rank=None)
                self.ask_for_records()
            case "full":
                table = classic.decode_table(fields, 3)
                self.lobby.records = rank(
                    (int(id_), printable(n), int(age), age) for id_, n, age in table
                )
                names = [row.name for row in self.lobby.records]
                self.lobby.own_record = names.index(self.name) if self.name in names else None
                if self.shown.death:
                    place = 1 + sum(int(age) > self._age for *_, age in table)
                    self.shown.death = msgspec.structs.replace(
                        self.shown.death, score=self._age, rank=place
                    )

    def _apply_snapshot(self, now: float, snapshot: classic.Snapshot) -> None:
        # Snapshots are evenly spaced, so their arrival times, smoothed, can stand in for ticks.
        expected = self._stamp + SNAPSHOT_TICKS
        late = now * TICK_RATE - expected
        stamp = expected + late / 10 if abs(late) < SNAPSHOT_TICKS else now * TICK_RATE
        self._stamp = max(stamp, self._stamp + 0.1)
        self._clock.snapshot_arrived(now, self._stamp, SNAPSHOT_TICKS)
        self._show_players(snapshot.players)
        self._show_bullets(snapshot.bullets)
        self._interpolation.snapshot_ended(self._stamp)
        self._heard_at, self.shown.playing = now, True

    def _show_players(self, players: Array) -> None:
        here, listed = self.shown.world, {row[0]: row for row in players.tolist()}
        for gone in self._players.keys() - listed.keys():
            self._interpolation.forget(self._players[gone])
            here.despawn(self._players.pop(gone))
        for id_, x, y, age, state in listed.values():
            if not here.has(self._players.get(id_, 0), Player):
                look = Look(colour=player_colour(id_))
                self._players[id_] = here.spawn(
                    Player(id_), Position(), look, Status(), Age(), Trajectory()
                )
                self._interpolation.track(self._players[id_])
            entity = self._players[id_]
            look, line = here.get(entity, Look), here.get(entity, Trajectory)
            look.size = classic.BALL_SIZE + classic.GROWTH * age
            look.label = (self._names or {}).get(id_, look.label)
            line.x, line.y, line.tick = x, y, self._stamp
            here.get(entity, Status).state, here.get(entity, Age).seconds = state, age
            if id_ == self.player_id:
                self._age = age
        here.set_own(self._players.get(self.player_id))

    def _show_bullets(self, bullets: Array) -> None:
        """They have no ids, so whichever entities there are take on the new lines."""
        here = self.shown.world
        rows = here.rows(Bullet, Trajectory)
        for entity in here.entities(rows[len(bullets) :]):
            here.despawn(entity)
        for _ in range(len(bullets) - len(rows)):
            look = Look(Shape.SPARK, classic.BULLET_SIZE, BULLET_COLOUR)
            here.spawn(Bullet(), Position(), Trajectory(), look)
        rows, line = here.rows(Bullet, Trajectory), here.columns(Trajectory)
        line.x[rows], line.y[rows], line.tick[rows] = bullets["x"], bullets["y"], self._stamp
        line.dx[rows], line.dy[rows] = bullets["vx"], bullets["vy"]

    def _advance(self, now: float, dt: float, stick: Stick) -> None:
        if now - self._heard_at > SILENCE_SECONDS:
            raise Problem("net.lost" if self.shown.playing else "net.no_udp", place=self.server)
        # A control that reaches an original server before its first list can break it.
        if self._names is not None and self._send_rate.is_due(now):
            self._channel.send_datagram(classic.CONTROL.pack(self.player_id, stick.x, stick.y))
        if self.shown.playing:
            self._interpolation.tick = self._interpolation.past_tick = self._clock.tick(now)
            self._interpolation.process(dt)
