"""Keeps the tick rate steady: deadlines are absolute, so a late tick does not delay the next."""

from netcode.basics import TICK_SECONDS

# After a longer stall the game carries on from where it stood. Racing ahead would kill everyone.
MOST_CATCH_UP = 0.25


class Pacer:
    def __init__(self, now: float) -> None:
        self._due = now

    def wait_after_tick(self, now: float) -> float:
        """Seconds until the next tick is due."""
        self._due += TICK_SECONDS
        if now - self._due > MOST_CATCH_UP:
            self._due = now
        return max(0.0, self._due - now)
