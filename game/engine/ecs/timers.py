"""Things to do later, on a clock of ticks, so that tests can step it."""

import heapq
import itertools
import operator
from collections.abc import Callable

from netcode.basics import TICK_RATE

Action = Callable[[], object]


class Timer:
    def __init__(self, _action: Action | None = None) -> None:
        self._action = _action

    def cancel(self) -> None:
        self._action = None


class Timers:
    def __init__(self) -> None:
        self.tick = 0
        self._waiting: list[tuple[int, int, float, Timer]] = []  # the float is a period, or 0
        self._order = itertools.count()

    @property
    def seconds(self) -> float:
        return self.tick / TICK_RATE

    def after(self, seconds: float, action: Action) -> Timer:
        return self._wait(seconds, 0, Timer(action))

    def every(self, seconds: float, action: Action) -> Timer:
        return self._wait(seconds, max(seconds, 1 / TICK_RATE), Timer(action))

    def advance(self, call: Callable[[Action], object] = operator.call) -> None:
        self.tick += 1
        while self._waiting and self._waiting[0][0] <= self.tick:
            _, _, period, timer = heapq.heappop(self._waiting)
            if timer._action:
                if period:
                    self._wait(period, period, timer)
                call(timer._action)

    def replace_actions(self, successor: Callable[[Action], Action | None]) -> None:
        for *_, timer in self._waiting:
            timer._action = timer._action and successor(timer._action)

    def _wait(self, seconds: float, period: float, timer: Timer) -> Timer:
        due = self.tick + max(1, round(seconds * TICK_RATE))
        heapq.heappush(self._waiting, (due, next(self._order), period, timer))
        return timer
