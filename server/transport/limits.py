"""What any one client can ask of the server. docs/hosting.md lists these.

Only wrong guesses count by address, since a whole hall may be behind one.
"""

from typing import NamedTuple


class Rate(NamedTuple):
    per_second: float
    burst: int


LOGIN_SECONDS = 10
STALL_SECONDS = 10  # for which an HTTP or WebSocket client may leave its buffers full
MOST_STRANGERS = 2048  # connections that have not yet said what they are
LONGEST_LINE = 4096
LARGEST_MESSAGE = 8192  # a plan of 40 rounds must fit
LARGEST_HTTP_HEAD = 16_384
LARGEST_BATCH = 48_000  # bytes of a Socket.IO request; aiohttp stops buffering a body at 64 KB
# Waiting for a client that does not read: on a WebSocket, and on Socket.IO.
HOPELESS_BYTES, HOPELESS_MESSAGES = 500_000, 512
DATAGRAMS_A_TICK = 8
HOST_PLACES = 12  # past max_players: for a console, and a projector with its four heats

# Past these two the connection is cut. The burst holds what queues up behind a stalled link.
BYTES = Rate(64_000, 256_000)
MESSAGES = Rate(200, 1000)
# In their place, once someone has signed in to the Studio: for uploads, and for a game's snapshots.
WIDE_BYTES, LARGEST_WIDE_MESSAGE = Rate(6_000_000, 40_000_000), 4_000_000
# Past this a command is refused. One that makes work for others counts for more than one.
COMMANDS = Rate(100, 400)
DRAWING_COMMAND, BUSY_COMMAND, FILTERED_COMMAND, STARTING_COMMAND = 5, 10, 40, 50
# Bytes to one client: news of where they are, and the scenes and answers that they ask for.
NEWS, DOWNLOADS = Rate(12_000, 24_000), Rate(12_000, 250_000)
# Bytes of notices from a game in the Studio to one client. Past this it is told to hold back, and
# when it is so many seconds in debt, it is stopped.
RELAYED, RELAYED_DEBT_SECONDS = Rate(30_000, 250_000), 5
# Wrong codes, and apart from them wrong join passwords: for an address, which may be a whole hall
# with its slips of the thumb, and for all. Past its own slips, a connection is taken for a guesser.
WRONG_GUESSES, WRONG_GUESSES_FROM_EVERYWHERE, SLIPS = Rate(1, 100), Rate(20, 2000), Rate(0.05, 3)


def most_connections(players: int) -> int:
    """A browser holds a second one while it loads the page."""
    return 2 * players + 500


class Allowance:
    """A token bucket."""

    __slots__ = "_left", "_rate", "_then"

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._then = rate, float(rate.burst), 0.0

    def has(self, now: float, amount: float = 1) -> bool:
        self.spend(now, 0)
        return self._left >= amount

    def spend(self, now: float, amount: float = 1) -> bool:
        per_second, burst = self._rate
        left, self._then = self._left + (now - self._then) * per_second, now
        left = burst if left > burst else left
        self._left = left - amount if left >= amount else left
        return left >= amount

    def borrow(self, now: float, amount: float) -> None:
        """Spends it, whether or not it is there."""
        self.spend(now, 0)
        self._left -= amount

    def seconds_in_debt(self, now: float) -> float:
        self.spend(now, 0)
        return max(0.0, -self._left / self._rate.per_second)
