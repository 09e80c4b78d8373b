"""Calls the tick at a steady rate: deadlines are absolute, so a late tick does not delay the next.

Waking costs more than a small game's tick, since the processor's caches have gone cold. So the
whole event loop sleeps between ticks, unless someone is connecting or being served a page, and
ticks are played in batches that end when snapshots are due. Nothing is seen any later for that, and
an input has as long to arrive.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterator

from netcode.basics import TICK_SECONDS

# After a longer stall the game carries on from where it stood. Racing ahead would kill everyone.
MOST_CATCH_UP = 0.25
ALERT_SECONDS, NAP_SECONDS = 0.1, 0.001
CLOCK_STEP = time.get_clock_info("monotonic").resolution  # 15.6 ms on Windows


class Pacer:
    def __init__(self, batch: int, note_work: Callable[[float, float], None]) -> None:
        """`note_work` is given the seconds that a batch took, and those that it had."""
        self._batch, self._note_work = batch, note_work
        self._due = self._alert_until = 0.0
        self._requests = 0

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

    async def run(self, play: Callable[[int], None], done: Callable[[], bool]) -> None:
        """`play` is given a count of ticks."""
        loop = asyncio.get_running_loop()
        finished: asyncio.Future[None] = loop.create_future()

        def turn(woke: float | None) -> None:
            try:
                if done():
                    finished.set_result(None)
                    return
                woke = woke or time.perf_counter()
                play(self._batch)
            except Exception as error:
                finished.set_exception(error)
                return
            wait, had = (
                self.wait_after_batch(now := time.perf_counter()),
                self._batch * TICK_SECONDS,
            )
            self._note_work(max(now - woke, 0 if wait else had), had)  # catching up is no rest
            if wait and (self._requests or now < self._alert_until):
                serve_until(now + wait)
            else:
                time.sleep(wait)
                # As a timer, so that it runs after the sockets have been read.
                loop.call_at(0, turn, time.perf_counter())

        def serve_until(due: float) -> None:
            """The loop's own timer is used only as far as its clock can be trusted."""
            if (left := due - time.perf_counter()) <= 0:
                turn(None)
            elif left > 2 * CLOCK_STEP + NAP_SECONDS:
                loop.call_later(left - 2 * CLOCK_STEP, serve_until, due)
            else:
                time.sleep(min(left, NAP_SECONDS))
                loop.call_soon(serve_until, due)

        self.stay_alert()  # A desktop game that has started this server connects at once.
        turn(None)
        await finished

    def wait_after_batch(self, now: float) -> float:
        """Seconds until the next is due."""
        self._due += self._batch * TICK_SECONDS
        if now - self._due > MOST_CATCH_UP:
            self._due = now
        return max(0.0, self._due - now)
