"""A stay on a server, as the screens see it, whichever protocol is underneath."""

from abc import ABC, abstractmethod
from collections import deque
from typing import Literal, NamedTuple

from game.client.match.shown import ShownMatch
from game.client.net.channel import Arrival, Channel
from game.client.net.lobby import Lobby
from game.client.problem import Problem
from game.components import Position
from game.components.palette import default_style
from game.engine.mods.catalog import Catalog
from netcode.basics import WireError
from netcode.protocol import commands
from netcode.protocol.display import LONGEST_ANSWER, Style
from netcode.protocol.notices import Phase, Place

Stage = Literal["waiting", "rooms", "event"] | Phase


class Stick(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    buttons: int = 0
    aim: float | None = None  # radians


class Meter:
    """Bytes that arrived in the last second."""

    def __init__(self) -> None:
        self.per_second = 0
        self._arrivals: deque[tuple[float, int]] = deque()

    def add(self, now: float, size: int) -> None:
        self._arrivals.append((now, size))
        self.per_second += size
        while self._arrivals[0][0] < now - 1:
            self.per_second -= self._arrivals.popleft()[1]


class LinkReport(NamedTuple):
    """None stands for what a protocol cannot measure."""

    wire: str
    bytes_per_second: int
    round_trip: float | None = None
    loss: float | None = None
    mispredictions: int | None = None


class Session(ABC):
    def __init__(self, channel: Channel, name: str, server: str) -> None:
        self.server = server  # HOST:PORT
        self.site = ""
        self.token: str | None = None  # set it before the first update to ask for an old seat
        self.password = ""  # to join; likewise
        self.style: Style | None = None  # the player's pick, which may change at any time
        self.place = Place(name)
        self.arriving = True  # it is not yet known where we shall be
        self.reconnecting = False
        self.lobby, self.shown = Lobby(), ShownMatch()
        # News, for a screen to take and show:
        self.mod_problems: deque[str] = deque(maxlen=10)
        self.warnings: deque[Problem] = deque(maxlen=8)
        self.refusals: deque[Problem] = deque(maxlen=1)
        self._channel = channel
        self._meter = Meter()
        self._updated_at: float | None = None
        self._heard_at = 0.0

    @property
    def name(self) -> str:
        return self.place.name

    @property
    def player_id(self) -> int:
        return self.place.seat or 0

    @property
    def stage(self) -> Stage:
        room = self.place.room
        if self.arriving or (room and room.phase == "playing" and not self.shown.playing):
            return "waiting"
        return room.phase if room else "event" if self.place.event else "rooms"

    @property
    def watching(self) -> bool:
        """Out of this round, or too late for it."""
        out = self.shown.death and self.place.room and not self.place.room.endless
        return self.shown.playing and bool(
            (out and not self.shown.respawning) or self.shown.world.own is None
        )

    @property
    def names(self) -> list[str]:
        """Of everyone in this room or event."""
        room, event = self.place.room, self.place.event
        return [each.name for each in (event.entrants if event else room.members if room else ())]

    def style_of(self, seat: int) -> Style:
        members = self.place.room.members if self.place.room else ()
        picked = next((each.style for each in members if each.id == seat), None)
        return picked or self.shown.board.styles.get(seat) or default_style(seat)

    def update(self, now: float, stick: Stick) -> None:
        """One frame. Raises Problem when the session is over."""
        if self._updated_at is None:
            self._updated_at = self._heard_at = now
        dt, self._updated_at = now - self._updated_at, now
        arrivals = self._channel.poll(now)
        self._meter.add(now, sum(len(arrival.data) for arrival in arrivals))
        for arrival in arrivals:
            try:
                self._receive(now, arrival)
            except WireError:
                continue  # forged or garbled: as good as lost
        self._advance(now, dt, stick)
        if self.shown.playing:
            focus = self.shown.spectator.follow(self.shown.world, dt, self.watching)
            if focus and self.shown.world.has(focus, Position):
                position = self.shown.world.get(focus, Position)
                self.shown.camera = position.x, position.y
            self.shown.world.draw(dt)

    def restart(self) -> None:
        self.command(commands.Restart())

    def answer(self, given: int | str) -> None:
        """A button's index, or a typed text."""
        if (question := self.shown.hud.question) and isinstance(given, str):
            self.command(commands.TypeAnswer(question.number, given[:LONGEST_ANSWER]))
        elif question and isinstance(given, int):
            self.command(commands.PickAnswer(question.number, given))

    def ask_for_records(self) -> None:
        self.command(commands.GetRecords())

    def close(self) -> None:
        self._channel.close()
        self.shown.world.close()

    @abstractmethod
    def command(self, command: commands.Command) -> None: ...

    @abstractmethod
    def use_mods(self, catalog: Catalog) -> None: ...

    @abstractmethod
    def link_report(self) -> LinkReport: ...

    @abstractmethod
    def _receive(self, now: float, arrival: Arrival) -> None: ...

    @abstractmethod
    def _advance(self, now: float, dt: float, stick: Stick) -> None: ...


class RateLimiter:
    """Says yes `rate` times a second, however the frames fall."""

    def __init__(self, rate: float) -> None:
        self._period, self._due = 1 / rate, 0.0

    def is_due(self, now: float) -> bool:
        if now < self._due - self._period / 8:
            return False
        self._due = max(self._due, now - self._period / 2) + self._period
        return True
