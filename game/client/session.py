"""A seat on a server, as the screens see it, whichever wire is underneath."""

from abc import ABC, abstractmethod
from collections import deque
from typing import NamedTuple

from game.client.channel import Arrival, Channel
from game.client.problem import Problem
from game.components import Position
from game.engine.catalog import Catalog
from game.engine.rules import Rules
from game.engine.simulation import Simulation
from netcode.basics import WireError
from netcode.messages import Board, Controls, Died, HudValue, Standing


class Stick(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    buttons: int = 0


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
    """None stands for what a wire cannot measure."""

    wire: str
    bytes_per_second: int
    round_trip: float | None = None
    loss: float | None = None
    mispredictions: int | None = None


class Session(ABC):
    def __init__(self, channel: Channel, name: str, place: str) -> None:
        self.name, self.place = name, place
        self.player_id = 0
        self.mode = "eraser"
        self.controls = Controls()
        self.world = Simulation(Rules(), on_server=False)
        self.playing = False  # a snapshot has come
        self.reconnecting = False
        self.camera = 0.0, 0.0
        self.board = Board(0, ())
        self.hud: dict[str, HudValue] = {}
        self.texts: dict[str, dict[str, str]] = {}
        self.death: Died | None = None
        self.records: tuple[Standing, ...] | None = None
        # News, for a screen to take and show:
        self.round_results: deque[tuple[Standing, ...]] = deque(maxlen=1)
        self.warnings: deque[Problem] = deque(maxlen=8)
        self.hits: deque[int] = deque(maxlen=8)  # bullets that touch our ball
        self._channel = channel
        self._meter = Meter()
        self._updated_at: float | None = None
        self._heard_at = 0.0

    def update(self, now: float, stick: Stick) -> None:
        """One frame. Raises Problem when the session is over."""
        if self._updated_at is None:
            self._updated_at = self._heard_at = now
        dt, self._updated_at = now - self._updated_at, now
        for arrival in self._channel.poll(now):
            self._meter.add(now, len(arrival.data))
            try:
                self._receive(now, arrival)
            except WireError:
                continue  # forged or garbled: as good as lost
        self._advance(now, dt, stick)
        if self.playing:
            if (own := self.world.own) and self.world.has(own, Position):
                position = self.world.get(own, Position)
                self.camera = position.x, position.y
            self.world.draw(dt)

    def close(self) -> None:
        self._channel.close()
        self.world.close()

    @abstractmethod
    def restart(self) -> None: ...

    @abstractmethod
    def ask_for_records(self) -> None: ...

    @abstractmethod
    def use_mods(self, catalog: Catalog) -> None: ...

    @abstractmethod
    def link_report(self) -> LinkReport: ...

    @abstractmethod
    def _receive(self, now: float, arrival: Arrival) -> None: ...

    @abstractmethod
    def _advance(self, now: float, dt: float, stick: Stick) -> None: ...


class Metronome:
    """Says yes `rate` times a second, however the frames fall."""

    def __init__(self, rate: float) -> None:
        self._period, self._due = 1 / rate, 0.0

    def is_due(self, now: float) -> bool:
        if now < self._due - self._period / 8:
            return False
        self._due = max(self._due, now - self._period / 2) + self._period
        return True
