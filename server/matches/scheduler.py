"""Gives the rooms their ticks. When there is not time for all, an event comes first."""

import itertools
from collections.abc import Callable, Iterator
from typing import Protocol

from netcode.basics import TICK_SECONDS
from server.monitoring.faults import Faults
from server.refusal import RefusedError

# Shares of the time that the server spends working. Past the first, no ordinary round starts.
# Past the second, ordinary rooms give up turns to the heats.
BUSY, FULL = 0.8, 0.9
SMOOTHING_SECONDS = 0.25
LONGEST_SAMPLE = 2.0  # one stall is no sign of load
SLOWER, FASTER, SLOWEST = 4.0, 0.5, 0.05  # a rate and a step for each second, and a speed
SLOWED = 0.9  # below this speed, and until it is whole again, nobody can predict a room
# A room whose one tick takes this long then sits out for so many times as long, if a heat is on.
HOGGING_SECONDS, REST = 3 * TICK_SECONDS, 3


class Playing(Protocol):
    @property
    def comes_first(self) -> bool: ...

    @property
    def is_attended(self) -> bool: ...

    @property
    def is_ending(self) -> bool: ...

    def step(self) -> None: ...

    def set_slowed(self, slowed: bool) -> None: ...


class Scheduler:
    def __init__(self, faults: Faults) -> None:
        self.load = 0.0
        self.paused = False  # a round that the host ends still gets to its results
        self.speed = 1.0  # of ordinary rooms
        self.is_shared = True  # Someone who plays alone can slow nobody else down.
        self.clock: Callable[[], float] = float  # which stands still, until a real one is given
        self._faults = faults
        self._slowed = self._has_heats = False
        self._rests_until: dict[Playing, float] = {}
        self._credit: dict[Playing, float] = {}  # towards its next turn
        self._stagger = (n * 0.618 % 1 for n in itertools.count())  # so that slow rooms take turns
        self._running: dict[Playing, None] = {}

    def __iter__(self) -> Iterator[Playing]:
        return iter(list(self._credit))

    @property
    def is_busy(self) -> bool:
        return self.is_shared and (self.load > BUSY or self.speed < 1)

    @property
    def resting(self) -> int:
        return sum(not (room.comes_first or room.is_attended) for room in self._credit)

    def add(self, room: Playing) -> None:
        self._credit[room], self._running[room] = next(self._stagger), None

    def remove(self, room: Playing) -> None:
        self._credit.pop(room, None)
        self._running.pop(room, None)
        self._rests_until.pop(room, None)

    def check_time_for_a_round(self) -> None:
        if self.is_busy:
            raise RefusedError("ERR_SERVER_BUSY")

    def plan(self) -> None:
        """Picks the rooms that play until the next snapshots."""
        self._running.clear()
        self._has_heats = any(room.comes_first for room in self._credit)
        self._slowed, now = self.speed < (1 if self._slowed else SLOWED), self.clock()
        for room, credit in self._credit.items():
            if room.comes_first or room.is_attended:
                due, self._credit[room] = divmod(credit + (room.comes_first or self.speed), 1)
                is_resting = now < self._rests_until.get(room, 0) or (
                    self.paused and not room.is_ending
                )
                room.set_slowed(not room.comes_first and self._slowed)
                if due and not is_resting:
                    self._running[room] = None

    def step(self) -> None:
        for room in list(self._running):
            if room.comes_first or not self._has_heats:
                self._faults.contain(room.step)
            else:
                self._step_and_charge(room)

    def note_work(self, seconds: float, out_of: float) -> None:
        sample = min(seconds / out_of, LONGEST_SAMPLE)
        self.load += (sample - self.load) * out_of / SMOOTHING_SECONDS
        if not self._has_heats:
            self.speed = 1.0
        elif self.load > FULL and sample > FULL:
            self.speed = max(SLOWEST, self.speed * (1 - SLOWER * out_of))
        elif self.load < BUSY:
            self.speed = min(1.0, self.speed + FASTER * out_of)

    def _step_and_charge(self, room: Playing) -> None:
        """Or one room with a slow mod would hold up the heats, however seldom its turn came."""
        began = self.clock()
        self._faults.contain(room.step)
        if (spent := self.clock() - began) > HOGGING_SECONDS and room in self._running:
            del self._running[room]
            self._rests_until[room] = began + spent * (1 + REST)
