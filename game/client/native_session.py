"""A session on the native wire: predicted, and back in its seat by itself after a drop."""

from game.client.channel import Arrival, Channel, Kind
from game.client.client_rules import mismatches, rules_for
from game.client.input_sender import InputSender
from game.client.mirror import Mirror
from game.client.problem import Problem
from game.client.session import LinkReport, Metronome, Session, Stick
from game.components import State, Status
from game.engine.catalog import Catalog
from game.engine.events import Hit
from game.engine.simulation import Simulation
from netcode import inputs, messages, snapshot
from netcode.clock import BehindClock
from netcode.messages import Scene, Welcome
from netcode.route import Route

INPUT_RATE = 60
SILENCE_SECONDS = 3.0  # without a snapshot by either path, the connection is taken for dead
FIRST_SNAPSHOT_SECONDS = 8.0
RETRY_SECONDS = 1.0
FURTHEST_PREDICTION = 150  # ticks past the newest snapshot


class NativeSession(Session):
    def __init__(self, channel: Channel, name: str, place: str, catalog: Catalog) -> None:
        super().__init__(channel, name, place)
        self.mirror = Mirror(self.world, ())
        self._catalog = catalog
        self._welcome: Welcome | None = None
        self._scene: Scene | None = None
        self._route: Route | None = None  # set while the server has welcomed this connection
        self._sender = InputSender()
        self._behind = BehindClock()
        self._metronome = Metronome(INPUT_RATE)
        self._retry_at: float | None = None
        self._earlier_mispredictions = 0
        self._warned: set[str] = set()

    def restart(self) -> None:
        self._command(messages.Restart())

    def ask_for_records(self) -> None:
        self._command(messages.GetRecords())

    def close(self) -> None:
        self._command(messages.Leave())
        super().close()

    def use_mods(self, catalog: Catalog) -> None:
        """After a reload. They take effect with the scene, which the server then sends again."""
        self._catalog = catalog
        self._command(messages.GetScene())

    def link_report(self) -> LinkReport:
        wire = "UDP" if self._route and self._route.on_udp else "WebSocket"
        wrong = self._earlier_mispredictions + self.mirror.prediction.mispredictions
        sender = self._sender
        return LinkReport(wire, self._meter.per_second, sender.round_trip, sender.loss, wrong)

    def _command(self, command: messages.Command) -> None:
        if self._route:
            self._channel.send(messages.encode(command))

    def _receive(self, now: float, arrival: Arrival) -> None:
        match arrival:
            case (Kind.OPENED, _):
                token = self._welcome.token if self._welcome else None
                hello = messages.Hello(messages.VERSION, self.name, token)
                self._channel.send(messages.encode(hello))
            case (Kind.CLOSED, cause):
                if not self._welcome:
                    host = self.place.rpartition(":")[0]
                    raise Problem(str(cause or "net.closed"), place=self.place, host=host)
                self._lose_connection(retry_at=now + RETRY_SECONDS * self.reconnecting)
            case (Kind.MESSAGE, str(text)):
                self._hear(now, messages.decode_notice(text))
            case (Kind.MESSAGE, bytes(data)):
                self._apply_snapshot(now, data)
            case (Kind.DATAGRAM, bytes(datagram)) if self._route:
                body = self._route.open(now, datagram)
                if body and self._apply_snapshot(now, body):
                    self._route.fresh_snapshot_came(now)

    def _hear(self, now: float, notice: messages.Notice) -> None:
        match notice:
            case Welcome():
                self._welcome, self._route = notice, Route(notice.session, notice.key)
                self.player_id, self.name = notice.player_id, notice.name
                self._sender, self._scene = InputSender(), None
                self._heard_at, self._retry_at, self.hud = now, None, {}
            case Scene():
                self._enter(notice)
            case messages.Board():
                self.board = notice
            case messages.Hud():
                self.hud = notice.values
            case messages.Died():
                self.death = notice
            case messages.RoundEnded():
                self.round_results.append(notice.rows)
            case messages.Records():
                self.records = notice.rows
            case messages.Refusal():
                raise Problem(notice.reason_key, **notice.details)

    def _enter(self, scene: Scene) -> None:
        self._scene, self.mode, self.controls = scene, scene.mode, scene.controls
        self.texts = self._catalog.texts()
        for language, texts in scene.translations.items():
            self.texts.setdefault(language, {}).update(texts)
        self.world.close()
        self.world = Simulation(rules_for(self._catalog, scene), on_server=False)
        self.world.backdrop, self.world.watcher = scene.backdrop, self._watch
        self.camera = (
            self.camera if self.playing else (scene.backdrop.width / 2, scene.backdrop.height / 2)
        )
        old = self.mirror.prediction
        self._earlier_mispredictions += old.mispredictions
        self.mirror = Mirror(self.world, scene.components)
        self.mirror.prediction.inputs = old.inputs
        self._sender.begin_epoch()
        problems = {repr(problem): problem for problem in mismatches(self._catalog, scene)}
        self.warnings += (problem for key, problem in problems.items() if key not in self._warned)
        self._warned = set(problems)

    def _watch(self, event: object) -> None:
        if isinstance(event, Hit):
            self.hits.append(event.by)

    def _apply_snapshot(self, now: float, data: bytes) -> bool:
        """Whether it was fresh. One that was overtaken counts as lost, and is made up for."""
        scene = self._scene
        if scene is None or data[:1] != bytes([scene.epoch]):
            return False
        unit = snapshot.position_unit(scene.backdrop.width, scene.backdrop.height)
        decoded = snapshot.decode(data, scene.components, unit)
        tick = decoded.header.tick
        if tick <= self._sender.newest_snapshot:
            return False
        self._sender.snapshot_applied(now, decoded.header, scene.snapshot_ticks)
        spare_snapshots = 2 if self._sender.loss else 1
        self._behind.snapshot_arrived(now, tick, spare_snapshots * scene.snapshot_ticks)
        self.mirror.apply(decoded)
        self._heard_at, self.playing, self.reconnecting = now, True, False
        if self.death and tick > self.death.tick and not self._own_is_dead():
            self.death = None
        return True

    def _own_is_dead(self) -> bool:
        here, own = self.world, self.world.own or 0
        return here.has(own, Status) and here.get(own, Status).state == State.DEAD

    def _advance(self, now: float, dt: float, stick: Stick) -> None:
        self._keep_connected(now)
        prediction, interpolation = self.mirror.prediction, self.mirror.interpolation
        if newest := self._sender.newest_snapshot:
            ahead = self._sender.clock.tick(now) if self._sender.clock.known else newest
            prediction.tick = interpolation.tick = min(
                max(ahead, newest), newest + FURTHEST_PREDICTION
            )
            prediction.input = inputs.pack(*stick)
            prediction.process(dt)
            interpolation.past_tick = self._behind.tick(now)
            interpolation.process(dt)
        if self._route and self._scene and self._welcome and self._metronome.is_due(now):
            packet = self._sender.packet(now, self._scene.epoch, prediction.inputs)
            if datagram := self._route.datagram_for(now, packet):
                self._channel.send_datagram(datagram, self._welcome.udp_port)
            if not self._route.on_udp:
                self._channel.send(packet)

    def _keep_connected(self, now: float) -> None:
        silence = now - self._heard_at
        if not self.playing:
            if silence > FIRST_SNAPSHOT_SECONDS:
                raise Problem("net.timeout", place=self.place)
        elif silence > messages.SEAT_SECONDS:
            raise Problem("net.lost", place=self.place)
        elif self._route and silence > SILENCE_SECONDS:
            self._lose_connection(retry_at=now)
        if self._retry_at is not None and now >= self._retry_at:
            self._retry_at = now + 2 * SILENCE_SECONDS  # in case the attempt gets no answer at all
            self._channel.reopen()

    def _lose_connection(self, retry_at: float) -> None:
        self._route, self._retry_at, self.reconnecting = None, retry_at, True
