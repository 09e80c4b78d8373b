"""What flows between a match and its native clients: inputs in; snapshots, board and HUD out."""

import itertools
from dataclasses import dataclass, field

import msgspec

from game.components import VisibleTo
from game.engine.ecs.timers import Timers
from game.kit.secrets import hidden_from
from netcode.basics import NO_ENTITY, TICK_RATE
from netcode.protocol import inputs, messages, snapshot
from netcode.protocol.display import Standing, sends_all
from netcode.protocol.notices import Board, Hud, HudValues, Notice, Scene, Sounds
from netcode.protocol.ranking import TOP_ROWS, top_and_own
from netcode.protocol.snapshot import NO_ECHO
from netcode.replication.changes import ChangeTracker, Columns
from netcode.replication.encoder import Camera, Encoder
from netcode.replication.viewer import Viewer
from server.gateways.native.link import Link
from server.gateways.native.scene import describe
from server.gateways.native.updates import Copy, Updates
from server.matches.match import Match
from server.matches.seat import Seat
from server.monitoring.counters import drops
from server.transport.ports import Address, Datagrams

HUD_TICKS, BOARD_TICKS, CROWDED_BOARD_TICKS = 12, 48, 120
OPENING_TICKS = TICK_RATE  # whoever is there by then hears the sounds of the match's start


@dataclass(eq=False, slots=True)
class Stream:
    """A client's share of one match."""

    offset: int  # ticks, so that not everyone gets their news at once
    seat: Seat | None = None  # if it is in this match
    news_at: int = 0  # the tick at which the HUD is next looked at
    board_at: int = 0
    heard: int = 0  # the number of the last sound
    viewer: Viewer = field(default_factory=Viewer)
    wants_scene: bool = True
    in_step: bool = False  # its inputs are stamped with this match's ticks
    packet_arrived_at: int = -NO_ECHO
    board: str = ""  # as it was sent
    hud: Hud = field(default_factory=lambda: Hud({}))
    tiles: Copy = None
    drawing: Copy = None


Delivery = tuple[Link, Stream, Address | None, list[str]]  # the last is news that goes first


class Feed:
    def __init__(self, match: Match, timers: Timers, udp: Datagrams, period: int) -> None:
        self.match, self._store = match, match.world.store
        self.number = match.number  # a feed ends when its match gets another
        self.streams: dict[Link, Stream] = {}
        self._timers, self._udp, self._period = timers, udp, period
        self._encoder, self._tiles, self._drawing = Encoder(), Updates(), Updates()
        self._tick = -1  # of the last snapshots
        self._offsets = itertools.count(0, period)
        self._standings: tuple[Standing, ...] = ()
        self._boards: dict[Standing | None, str] = {}  # by the row that follows the top ones
        self._standing_of: dict[int, Standing] = {}
        self._described: tuple[object, ...] = ()
        self._scene: Scene | None = None
        self._tracker: ChangeTracker
        self._watched: object = None  # the store's `entity_at`, which is replaced with its columns
        self._follow_scene()

    def add(self, link: Link, seat: Seat | None) -> None:
        stream = self.streams[link] = Stream(next(self._offsets))
        if self._store.tick > OPENING_TICKS:
            stream.heard = self.match.world.sounds.latest
        self.follow_seat(link, seat)

    def resend_scene(self, link: Link) -> None:
        self.streams[link].wants_scene = True

    def follow_seat(self, link: Link, seat: Seat | None) -> None:
        stream = self.streams[link]
        stream.seat = seat if seat and self.match.seats.get(seat.id) is seat else None

    def remove(self, link: Link) -> None:
        if seat := self.streams.pop(link).seat:
            self.match.inputs.release(seat)

    def receive(self, link: Link, data: bytes, udp: bool) -> None:
        stream = self.streams[link]
        epoch, number, newest, earlier, last_tick, packed = inputs.decode(data)
        if number <= link.number:
            return
        link.number, link.wants_udp = number, udp
        tick, current = self._store.tick, epoch == link.epoch and not stream.wants_scene
        if current or stream.in_step:
            stream.in_step, stream.packet_arrived_at = True, tick
            if stream.seat:
                self.match.inputs.put(stream.seat, last_tick, packed, newest)
        if current and stream.viewer.acked < newest <= tick:
            stream.viewer.acknowledge(newest, earlier, self._period)

    def send(self) -> None:
        # The room is resting, has given up its turn, or is paused.
        if (is_still := self._store.tick == self._tick) and not self.match.context.paused:
            return
        tick = self._tick = self._store.tick
        self._follow_scene()
        self._tiles.follow(self.match.world.tiles)
        self._drawing.follow(self.match.world.drawing)
        now = self._timers.seconds
        wide = sends_all(self.match.world.backdrop)
        has_secrets, sounds = self._store.has_any(VisibleTo), self.match.world.sounds
        due: list[Delivery] = []
        for link, stream in self.streams.items():
            is_behind = stream.tiles != self._tiles.latest or stream.drawing != self._drawing.latest
            # In a pause, someone may arrive, and the host may wipe a drawing.
            if is_still and not (stream.wants_scene or is_behind):
                continue
            if stream.wants_scene and not link.budget.may_download(now):
                continue
            on_udp = link.udp_address(self._timers.tick) if link.address else None
            has_news = stream.wants_scene or is_behind or tick >= stream.news_at
            # A stalled client gets nothing, rather than a queue of stale news.
            stalled = (has_news or not on_udp) and link.pipe.congested
            if stalled and (stream.wants_scene or not on_udp):
                drops["stalled_client"] += 1
                continue
            updates = is_behind and not stalled and link.budget.may_download(now)
            news = self._news(link, stream, tick) if has_news and not stalled else []
            if updates:
                news = self._with_updates(link, stream, news)
            seat, viewer = stream.seat, stream.viewer
            viewer.own, viewer.upright = seat.row if seat else NO_ENTITY, link.upright
            viewer.sees_all = wide or seat is None or self.match.is_out(seat)
            viewer.hidden = self._hidden_from(seat) if has_secrets else ()
            if stream.heard < sounds.latest:
                if not stalled and (
                    names := sounds.after(stream.heard, seat.entity if seat else 0)
                ):
                    news.append(messages.encode(Sounds(names)))
                stream.heard = sounds.latest
            due.append((link, stream, on_udp, news))
        if due:
            self._deliver(due)

    def _hidden_from(self, seat: Seat | None) -> list[int]:
        secrets = hidden_from(self.match.world, seat.entity if seat else 0)
        return [self._store.row_of[entity] for entity in secrets]

    def _deliver(self, due: list[Delivery]) -> None:
        motion, tick = self.match.motion, self._store.tick
        if self._watched is not self._store.entity_at:
            self._watched, tables = self._store.entity_at, map(self._store.table, self._kinds)
            self._tracker.watch([Columns(t.present, list(t.arrays.values())) for t in tables])
        self._tracker.observe(tick, motion)
        world, viewers = self.match.world, [each[1].viewer for each in due]
        width, height = (world.backdrop.width, world.backdrop.height) if world.tiles else (0, 0)
        camera = Camera(width, height, world.backdrop.camera == "chase")
        packets = self._encoder.cut(self._tracker.changes, motion, tick, viewers, camera)
        datagrams: list[tuple[bytes, Address]] = []
        pack = snapshot.HEADER.pack
        for (link, stream, address, news), (lines, body) in zip(due, packets, strict=True):
            held, echo = min(tick - stream.packet_arrived_at, NO_ECHO), link.number & 0xFFFF
            message = pack(link.epoch, tick, echo, held, stream.viewer.own, lines) + body
            link.deliver(news, message, address, datagrams)
        if datagrams:
            self._udp.send(datagrams)

    def _with_updates(self, link: Link, stream: Stream, news: list[str]) -> list[str]:
        """A scene needs its level, and the scene of a new match clears a client's drawing."""
        level, drawn = self._tiles.text_for(stream.tiles), self._drawing.text_for(stream.drawing)
        stream.tiles, stream.drawing = self._tiles.latest, self._drawing.latest
        link.budget.count_download(self._timers.seconds, len(level) + len(drawn))
        return list(filter(None, [level, *news, drawn]))

    def _news(self, link: Link, stream: Stream, tick: int) -> list[str]:
        match, seat = self.match, stream.seat
        news = []
        if is_new := bool(stream.wants_scene and self._scene):
            news.append(self._begin_epoch(link, stream))
            if seat and seat.death:
                news.append(messages.encode(seat.death))
        stream.news_at = _next_turn(tick, stream.offset, HUD_TICKS)
        if (hud := self._hud_of(seat)) != stream.hud:
            news.append(messages.encode(hud if is_new else _change(stream.hud, hud)))
            stream.hud = hud
        if tick >= stream.board_at:
            crowded = match.endless and len(match.seats) > TOP_ROWS
            pause = CROWDED_BOARD_TICKS if crowded else BOARD_TICKS
            stream.board_at = _next_turn(tick, stream.offset, pause)
            if (board := self._board_for(seat)) != stream.board:
                stream.board = board
                news.append(board)
        return news

    def _board_for(self, seat: Seat | None) -> str:
        """All who are among its top rows share one text."""
        match = self.match
        if (standings := match.standings()) is not self._standings or match.results is not None:
            self._standings, self._boards = standings, {}
            self._standing_of = {row.id: row for row in standings[TOP_ROWS:]}
        own = self._standing_of.get(seat.id) if seat else None
        if own not in self._boards or not standings:
            rows = top_and_own(standings, own)
            seats = filter(None, (match.seats.get(row.id) for row in rows))
            styles = {each.id: each.style for each in seats if each.style}
            board = Board(len(standings), rows, match.team_standings(), styles)
            self._boards[own] = messages.encode(board)
        return self._boards[own]

    def _hud_of(self, seat: Seat | None) -> Hud:
        world, ended = self.match.world, self.match.ended
        entity, player = (seat.entity, seat.id) if seat else (None, 0)
        values, news = world.hud_of(entity), world.announcement
        moment = None if seat else self.match.moment
        if ended:
            return Hud(values, announcement=news, ended=ended, moment=moment)
        question = world.questions.shown_to(entity, player)
        if question and not seat:
            question = msgspec.structs.replace(question, typed=False)
        music, turn, due = world.sounds.music, world.hud.turn, world.hud.due
        return Hud(values, question, news, None, music, turn, due, moment)

    def _begin_epoch(self, link: Link, stream: Stream) -> str:
        """Returns the scene's message. In the new epoch, the client knows nothing yet."""
        assert self._scene
        link.epoch, stream.viewer = (link.epoch + 1) % 256, Viewer()
        stream.wants_scene = False
        text = messages.encode(msgspec.structs.replace(self._scene, epoch=link.epoch))
        link.budget.count_download(self._timers.seconds, len(text))
        return text

    def _follow_scene(self) -> None:
        """A new round or map, a reloaded mod, a system that was switched off, a first use of a
        component of the kit or a change of speed makes a new one."""
        world = self.match.world
        rest = len(world.faults), len(self._store.tables), self.match.inputs.at_once
        sources = world.ruleset, world.backdrop, world.tables, world.tiles, world.round_began, rest
        if sources == self._described:
            return
        self._described, self._kinds = sources, world.replicated
        self._watched = None
        scene = describe(self.match, self._period)
        if scene != self._scene:
            self._scene = scene
            unit = snapshot.position_unit(scene.backdrop.width, scene.backdrop.height)
            self._tracker = ChangeTracker(scene.components, unit)
            for stream in self.streams.values():
                stream.wants_scene = True


def _change(old: Hud, new: Hud) -> Notice:
    """A speed or a clock changes all the time, and the rest seldom."""
    if (
        list(old.values) != list(new.values)
        or msgspec.structs.replace(old, values=new.values) != new
    ):
        return new
    return HudValues({key: each for key, each in new.values.items() if each != old.values[key]})


def _next_turn(tick: int, offset: int, pause: int) -> int:
    """Different offsets spread the clients over the ticks."""
    return tick + pause - (tick + offset) % pause
