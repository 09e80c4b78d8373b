"""Keeps the tick rate steady: deadlines are absolute, so a late tick does not delay the next."""

import asyncio
import contextlib
import time
from collections.abc import Iterator

from netcode.basics import TICK_SECONDS

# After a longer stall the game carries on from where it stood. Racing ahead would kill everyone.
MOST_CATCH_UP = 0.25
ALERT_SECONDS = 0.1
LOOP_TURNS = 2  # to poll the sockets, and to read them


class Pacer:
    def __init__(self, now: float) -> None:
        self._due = now

    def wait_after_tick(self, now: float) -> float:
        """Seconds until the next tick is due."""
        self._due += TICK_SECONDS
        if now - self._due > MOST_CATCH_UP:
            self._due = now
        return max(0.0, self._due - now)


class Waiter:
    """Waits for the next tick.

    A game's packets are of no use before then, and waking for each costs more than reading it. So
    the whole event loop sleeps, unless someone is connecting or a request is being served.
    """

    def __init__(self) -> None:
        self._requests = 0
        self._alert_until = 0.0

    def stay_alert(self) -> None:
        self._alert_until = time.perf_counter() + ALERT_SECONDS

    @contextlib.contextmanager
    def serving(self) -> Iterator[None]:
        self._requests += 1
        try:
            yield
        finally:
            self._requests -= 1
            self.stay_alert()

    async def wait(self, seconds: float) -> float:
        """Returns the time at which work began again."""
        if seconds and (self._requests or time.perf_counter() < self._alert_until):
            await asyncio.sleep(seconds)
            return time.perf_counter()
        time.sleep(seconds)
        woke = time.perf_counter()
        for _ in range(LOOP_TURNS):
            await asyncio.sleep(0)
        return woke
