"""A session on the native protocol: predicted, and back in its seat by itself after a drop."""

import itertools
from collections import deque
from collections.abc import Iterator

import msgspec

from game.client.match.client_mods import mismatches
from game.client.match.match import ClientMatch
from game.client.match.sketch import Sketch
from game.client.net.channel import Arrival, Channel, Kind
from game.client.net.session import LinkReport, RateLimiter, Session, Stick
from game.client.problem import Problem
from game.components import State, Status
from game.engine.mods.catalog import Catalog
from game.engine.mods.texts import texts_in
from game.engine.world.events import Hit
from netcode.protocol import commands, messages, notices, patches
from netcode.protocol.tiles import ChangedTiles, TileGrid, WholeLevel
from netcode.transport.fallback import Fallback

INPUT_RATE = 60
STALE_BY_THEN = commands.Tap | commands.Draw | commands.ListRooms  # after a drop
SILENCE_SECONDS = 3.0  # in a match, without a snapshot by either path, the connection is dead
WELCOME_SECONDS = 8.0
RETRY_SECONDS = 1.0
RESTART_SECONDS = (
    120  # in a cluster, before an entrant takes another node's word that theirs is lost
)
EVENT_SECONDS = 600  # an entrant's place outlasts even a restart of the server
MISMATCH_SECONDS = 1.0  # when a mod is saved, one end reloads it a moment before the other


class NativeSession(Session):
    def __init__(self, channel: Channel, name: str, server: str, catalog: Catalog) -> None:
        super().__init__(channel, name, server)
        self.match: ClientMatch | None = None
        self._catalog = catalog
        self._welcome: notices.Welcome | None = None
        self.fallback: Fallback | None = None  # set while the server has welcomed this connection
        self._unsent: deque[commands.Command] = deque(maxlen=8)
        self._bound_for_a_room = False
        self._is_placed = False  # it is known whether a token from the last visit has a seat
        self._their_texts: dict[str, dict[str, str]] = {}
        self._document: object = None  # the place as JSON, to which changes apply
        self._tiles: TileGrid | None = None  # of the last level, which outlasts a scene
        self._packet_numbers = itertools.count(1)
        self._send_rate = RateLimiter(INPUT_RATE)
        self._retry_at: float | None = None
        self._is_sent_on = False  # to another node, which is to take our token
        self._next_url: str | None = None
        self._urls: Iterator[str | None] = itertools.repeat(None)  # to try in turn after a drop
        self._check_mods_at: float | None = None
        self._warned: set[str] = set()
        self._sent_style: object = None
        self._drawn_on: object = None  # the snapshot that the last frame drew on

    def command(self, command: commands.Command) -> None:
        self._bound_for_a_room |= isinstance(command, commands.JoinRoom | commands.CreateRoom)
        if self.fallback:
            self._channel.send(messages.encode(command))
        elif not isinstance(command, STALE_BY_THEN):
            self._unsent.append(command)

    def close(self) -> None:
        self.command(commands.Leave())
        super().close()

    def use_mods(self, catalog: Catalog) -> None:
        """After a reload. They take effect with the scene, which the server then sends again."""
        self._catalog = catalog
        self._merge_texts()
        self.command(commands.GetScene())

    def link_report(self) -> LinkReport:
        wire = "UDP" if self.fallback and self.fallback.on_udp else "WebSocket"
        if not self.match:
            return LinkReport(wire, self._meter.per_second)
        sender, wrong = self.match.sender, self.match.applier.prediction.mispredictions
        return LinkReport(wire, self._meter.per_second, sender.round_trip, sender.loss, wrong)

    def _receive(self, now: float, arrival: Arrival) -> None:
        match arrival:
            case (Kind.OPENED, _):
                hello = commands.Hello(
                    messages.VERSION, self.name[:200], self.token, here=self._is_sent_on
                )
                self._channel.send(messages.encode(hello))
            case (Kind.CLOSED, cause):
                if self._retry_at == now:
                    return  # the server has said where to go next
                if not self._welcome:
                    host = self.server.rpartition(":")[0]
                    raise Problem(str(cause or "net.closed"), place=self.server, host=host)
                self.lose_connection(now, retry_at=now + RETRY_SECONDS * self.reconnecting)
            case (Kind.MESSAGE, str(text)):
                if isinstance(notice := messages.decode_notice(text), notices.Place):
                    self._document = messages.decode_document(text)
                self._hear(now, notice)
            case (Kind.MESSAGE, bytes(data)):
                self._apply_snapshot(now, data)
            case (Kind.DATAGRAM, bytes(datagram)) if self.fallback:
                body = self.fallback.open(now, datagram)
                if body and self._apply_snapshot(now, body):
                    self.fallback.fresh_snapshot_came(now)

    def _hear(self, now: float, notice: notices.Notice) -> None:
        match notice:
            case notices.Welcome():
                self._is_placed |= not self.token
                self._welcome, self.fallback = notice, Fallback(notice.session, notice.key)
                self.token, self._urls = notice.token, itertools.cycle([*notice.nodes, None])
                self.site, self.match, self.shown.hud = notice.site, None, notices.Hud({})
                self._heard_at, self._retry_at, self.reconnecting = now, None, False
                if self.password:
                    self.command(commands.GivePassword(self.password[:200]))
                self._sent_style = None
                self._send_style()
                if self._is_placed:
                    self._send_unsent()
            case notices.Redirect(url, then):
                if then:
                    self.command(commands.Leave())
                    self._is_sent_on, self._heard_at = True, now
                    self._unsent.append(then)
                self.fallback, self.match, self._retry_at, self._next_url = None, None, now, url
            case notices.Refusal("ERR_NODE_LOST") if self._waits_for_a_restart(now):
                pass
            case notices.Games():
                self.lobby.games, self._their_texts = notice.games, notice.translations
                self.lobby.files = notice.files
                self._merge_texts()
            case notices.Place():
                if not self._is_placed:
                    self._take_up(notice)
                elif self.place.seat and not (self._is_sent_on or notice.room or notice.event):
                    self.refusals.append(Problem("ERR_SEAT_NOT_FOUND"))
                self._is_sent_on = False
                self._move(notice)
            case notices.Change(patch):
                self._document = patches.applied(self._document, patch)
                self._move(messages.place_in(self._document))
            case notices.Rooms():
                self.lobby.rooms = notice.rooms
            case notices.Scene():
                self._enter(now, notice)
            case WholeLevel():
                self._tiles = TileGrid.of(notice)
            case ChangedTiles() if self._tiles:
                self._tiles.apply(notice)
            case notices.Drawn():
                self.shown.sketch.apply(notice)
            case notices.Board():
                self.shown.board = notice
            case notices.Hud():
                self.shown.hud = notice
                if self.match and notice.ended:
                    self.match.applier.prediction.ahead = False
            case notices.HudValues(values):
                hud = self.shown.hud
                self.shown.hud = msgspec.structs.replace(hud, values=hud.values | values)
            case notices.Sounds():
                self.shown.sounds += notice.names
            case notices.ModProblem():
                self.mod_problems.append(notice.text)
            case notices.Died():
                self.shown.death = notice
            case notices.RoundEnded():
                self.shown.round_results.append(notice)
            case notices.Records():
                self.lobby.records, self.lobby.own_record = notice.rows, notice.own
            case notices.Refusal("ERR_SEAT_NOT_FOUND" | "ERR_NODE_LOST") if not self._welcome:
                self.token, self._retry_at = None, now
            case notices.Refusal():
                problem = Problem(notice.reason_key, **notice.details)
                if notice.final:
                    raise problem
                self.refusals.append(problem)
                self.arriving = False

    def _take_up(self, place: notices.Place) -> None:
        """Someone who is back in an old seat stays there, unless they asked for a certain room."""
        self._is_placed = True
        if (place.room or place.event) and commands.JoinRoom(commands.ARENA) in self._unsent:
            self._unsent.clear()
            self._bound_for_a_room = False
        self._send_unsent()

    def _send_unsent(self) -> None:
        while self._unsent and self.fallback:
            self.command(self._unsent.popleft())

    def _send_style(self) -> None:
        if self.fallback and self.style and self.style != self._sent_style:
            self._sent_style = self.style
            self.command(commands.SetStyle(self.style))

    def _waits_for_a_restart(self, now: float) -> bool:
        return bool(self.place.entrant and self._welcome) and now - self._heard_at < RESTART_SECONDS

    def _merge_texts(self) -> None:
        self.lobby.texts = texts_in(
            self._catalog, built_in=False
        )  # a server may lack a built-in game
        for language, texts in self._their_texts.items():
            self.lobby.texts.setdefault(language, {}).update(texts)

    def _move(self, place: notices.Place) -> None:
        old, room = self.place.room, place.room
        if not (old and room and old.code == room.code and room.phase == "playing"):
            self.match, self.shown.playing, self.lobby.records = None, False, None
        self.place = place
        self.arriving &= self._bound_for_a_room and not (room or place.event)

    def _enter(self, now: float, scene: notices.Scene) -> None:
        if not (self.match and self.match.scene.match == scene.match):
            self.shown.hud, self.shown.board = notices.Hud({}), notices.Board(0, ())
            self.shown.death, self.shown.sketch = None, Sketch()
            if not self.shown.playing:
                self.shown.camera = scene.backdrop.width / 2, scene.backdrop.height / 2
            if self.fallback:
                self.fallback.begin()
        self.match = ClientMatch(scene, self._catalog, self.match)
        self.match.world.tiles = self._tiles if scene.level else None
        self.shown.world.close()
        self.shown.spectator.focus = None
        self.shown.world, self.shown.world.watcher = self.match.world, self._watch
        self.shown.mode, self.shown.controls, self.shown.ends = (
            scene.mode,
            scene.controls,
            scene.ends,
        )
        kinds = self.match.kinds
        self.shown.readouts = {
            key: (kinds[kind], name)
            for key, (kind, name) in scene.readouts.items()
            if kind in kinds
        }
        self._heard_at, self._check_mods_at = now, now + MISMATCH_SECONDS

    def _watch(self, event: object) -> None:
        if isinstance(event, Hit):
            self.shown.hits.append(event.by)

    def _apply_snapshot(self, now: float, data: bytes) -> bool:
        if not (self.match and self.match.apply(now, data)):
            return False
        self._heard_at, self.shown.playing = now, True
        here, own = self.shown.world, self.shown.world.own or 0
        dead = here.has(own, Status) and here.get(own, Status).state == State.DEAD
        if (
            self.shown.death
            and self.match.sender.newest_snapshot > self.shown.death.tick
            and not dead
        ):
            self.shown.death = None
        return True

    def _advance(self, now: float, dt: float, stick: Stick) -> None:
        self._keep_connected(now)
        self._send_style()
        if not (match := self.match):
            return
        if piece := self.shown.sketch.due(now):
            self.command(piece)
        if self.place.host.paused and self._drawn_on == (match, match.sender.newest_snapshot):
            return
        self._drawn_on = match, match.sender.newest_snapshot
        self.shown.tick = match.advance(now, dt, stick, self.watching) or self.shown.tick
        if self.fallback and self._welcome and self._send_rate.is_due(now):
            made, number = match.applier.prediction.inputs, next(self._packet_numbers)
            packet = match.sender.packet(now, match.scene.epoch, number, made)
            if datagram := self.fallback.datagram_for(now, packet):
                self._channel.send_datagram(
                    datagram, (self._welcome.udp_host, self._welcome.udp_port)
                )
            if not self.fallback.on_udp:
                self._channel.send(packet)
        if self._check_mods_at is not None and now >= self._check_mods_at:
            problems = {repr(each): each for each in mismatches(self._catalog, match.scene)}
            self.warnings += (each for key, each in problems.items() if key not in self._warned)
            self._check_mods_at, self._warned = None, set(problems)

    def _keep_connected(self, now: float) -> None:
        if self.fallback and self.place.host.paused:
            self._heard_at = now
        silence = now - self._heard_at
        if not self._welcome and silence > WELCOME_SECONDS:
            raise Problem("net.timeout", place=self.server)
        is_awaited = self.place.entrant or self.place.host.paused
        patience = EVENT_SECONDS if is_awaited else messages.SEAT_SECONDS
        if self.reconnecting and silence > patience:
            raise Problem("net.lost", place=self.server)
        if self.fallback and self.match and silence > SILENCE_SECONDS:
            self.lose_connection(now, retry_at=now)
        if self._retry_at is not None and now >= self._retry_at:
            self._retry_at = now + 2 * SILENCE_SECONDS  # in case the attempt gets no answer at all
            url, self._next_url = self._next_url or next(self._urls), None
            self._channel.reopen(url)

    def lose_connection(self, now: float, retry_at: float) -> None:
        if not self.reconnecting:
            self._heard_at = now
        self.fallback, self._retry_at, self.reconnecting = None, retry_at, True
