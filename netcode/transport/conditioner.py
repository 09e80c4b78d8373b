"""A simulated one-way link, for tests, benchmarks and `--lag`."""

import heapq
import itertools
import random
from dataclasses import dataclass
from typing import Generic, TypeVar

Item = TypeVar("Item")
SHORTEST_RESEND = 0.05  # seconds


@dataclass(frozen=True)
class Conditions:
    """`lag` is the round trip and `jitter` is plus or minus each way, in milliseconds.
    `loss` and `duplicates` are percentages of the packets each way. About every `stall_every`
    seconds, each way holds all packets for `stall` milliseconds, as Wi-Fi does."""

    lag: float = 0
    jitter: float = 0
    loss: float = 0
    duplicates: float = 0
    stall: float = 0
    stall_every: float = 5


class Conditioner(Generic[Item]):
    def __init__(self, conditions: Conditions, seed: int | None = None) -> None:
        self._conditions = conditions
        self._random = random.Random(seed)
        self._flying: list[tuple[float, int, Item]] = []
        self._order = itertools.count()
        self._stream_arrival = 0.0
        self._stall_ends = 0.0  # the present one, or the next

    def send_datagram(self, now: float, item: Item) -> None:
        """As UDP does: it may be lost, doubled or overtaken."""
        for _ in range(1 + self._happens(self._conditions.duplicates)):
            if not self._happens(self._conditions.loss):
                self._launch(self._departure(now) + self._delay(), item)

    def send_reliably(self, now: float, item: Item) -> None:
        """As TCP does: a loss costs a round trip, and holds up all that follows."""
        arrival = self._departure(now) + self._delay()
        while self._happens(min(self._conditions.loss, 90)):
            arrival += max(self._conditions.lag / 1000, SHORTEST_RESEND)
        self._stream_arrival = max(self._stream_arrival, arrival)
        self._launch(self._stream_arrival, item)

    def receive(self, now: float) -> list[Item]:
        arrived = []
        while self._flying and self._flying[0][0] <= now:
            arrived.append(heapq.heappop(self._flying)[2])
        return arrived

    def _launch(self, arrival: float, item: Item) -> None:
        heapq.heappush(self._flying, (arrival, next(self._order), item))

    def _departure(self, now: float) -> float:
        if not (stall := self._conditions.stall / 1000):
            return now
        if self._stall_ends < now:
            self._stall_ends = now + self._conditions.stall_every * self._random.uniform(0.5, 1.5)
        return self._stall_ends if now >= self._stall_ends - stall else now

    def _happens(self, percent: float) -> bool:
        return self._random.random() * 100 < percent

    def _delay(self) -> float:
        jitter = self._random.uniform(-1, 1) * self._conditions.jitter
        return max(0.0, self._conditions.lag / 2 + jitter) / 1000
