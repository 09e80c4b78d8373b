"""Things to do later, on the server's own clock, so that tests can step it."""

import heapq
import itertools
from collections.abc import Callable
from dataclasses import dataclass

from netcode.basics import TICK_RATE


@dataclass
class Timer:
    action: Callable[[], object] | None = None

    def cancel(self) -> None:
        self.action = None


class Timers:
    def __init__(self) -> None:
        self.tick = 0
        self._waiting: list[tuple[int, int, Timer]] = []
        self._order = itertools.count()

    @property
    def seconds(self) -> float:
        return self.tick / TICK_RATE

    def after(self, seconds: float, action: Callable[[], object]) -> Timer:
        timer, due = Timer(action), self.tick + max(1, round(seconds * TICK_RATE))
        heapq.heappush(self._waiting, (due, next(self._order), timer))
        return timer

    def advance(self) -> None:
        self.tick += 1
        while self._waiting and self._waiting[0][0] <= self.tick:
            if action := heapq.heappop(self._waiting)[2].action:
                action()
