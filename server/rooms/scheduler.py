"""Gives the rooms their ticks. When there is not time for all, an event comes first."""

import itertools
from collections.abc import Iterator
from typing import Protocol

from netcode.basics import TICK_SECONDS
from server.monitoring.faults import Faults
from server.refusal import RefusedError

# Shares of the time that the server spends working. Past the first, no ordinary round starts.
# Past the second, ordinary rooms give up ticks to the heats.
BUSY, FULL = 0.8, 0.9
SMOOTHING = 1 / 30  # about a quarter of a second
LONGEST_SAMPLE = 3.0  # one stall is no sign of load
SLOWER, FASTER, SLOWEST = 0.97, 0.004, 0.05  # a factor and a step for each tick, and a speed


class Playing(Protocol):
    @property
    def comes_first(self) -> bool: ...

    @property
    def is_attended(self) -> bool: ...

    def step(self) -> None: ...


class Scheduler:
    def __init__(self, faults: Faults) -> None:
        self.load = 0.0
        self.speed = 1.0  # of ordinary rooms
        self._faults = faults
        self._credit: dict[Playing, float] = {}  # towards its next tick
        self._stagger = (n * 0.618 % 1 for n in itertools.count())  # so that slow rooms take turns
        self._has_heats = False

    def __iter__(self) -> Iterator[Playing]:
        return iter(list(self._credit))

    @property
    def is_busy(self) -> bool:
        return self.load > BUSY or self.speed < 1

    @property
    def resting(self) -> int:
        return sum(not (room.comes_first or room.is_attended) for room in self._credit)

    def add(self, room: Playing) -> None:
        self._credit[room] = next(self._stagger)

    def remove(self, room: Playing) -> None:
        self._credit.pop(room, None)

    def check_time_for_a_round(self) -> None:
        if self.is_busy:
            raise RefusedError("ERR_SERVER_BUSY")

    def step(self) -> None:
        self._has_heats = False
        for room in self:
            if room.comes_first:
                self._has_heats = True
                self._faults.contain(room.step)
            elif room.is_attended and room in self._credit:
                due, self._credit[room] = divmod(self._credit[room] + self.speed, 1)
                if due:
                    self._faults.contain(room.step)

    def note_work(self, seconds: float) -> None:
        """All that the server did from one tick to the next."""
        sample = min(seconds / TICK_SECONDS, LONGEST_SAMPLE)
        self.load += (sample - self.load) * SMOOTHING
        if not self._has_heats:
            self.speed = 1.0
        elif self.load > FULL and sample > FULL:
            self.speed = max(SLOWEST, self.speed * SLOWER)
        elif self.load < BUSY:
            self.speed = min(1.0, self.speed + FASTER)
