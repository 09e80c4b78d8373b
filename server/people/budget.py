"""How many bytes one client may be sent, beside the snapshots of a match.

A message is never split, so it may leave the client in debt. The next one then waits.
"""

from server.transport.limits import DOWNLOADS, NEWS, Allowance


class Budget:
    """News and downloads are counted apart, so that a large scene holds up no news."""

    def __init__(self) -> None:
        self.is_waived = False  # for the host, whose console reads the whole server
        self._news, self._downloads = Allowance(NEWS), Allowance(DOWNLOADS)

    def wait_for_news(self, now: float) -> float:
        return 0.0 if self.is_waived else self._news.seconds_in_debt(now)

    def count_news(self, now: float, size: int) -> None:
        self._news.borrow(now, size)

    def may_download(self, now: float) -> bool:
        """Whether they may have a scene, or the answer to a question."""
        return self.is_waived or not self._downloads.seconds_in_debt(now)

    def count_download(self, now: float, size: int) -> None:
        self._downloads.borrow(now, size)
