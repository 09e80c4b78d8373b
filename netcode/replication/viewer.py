"""What a server knows of one client's copy of a match.

Packets are taken to arrive. When an acknowledgement shows that one did not, the entities in it are
owed whole again.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from netcode.basics import NO_ENTITY, TICK_RATE, Array

ACK_BITS = 32
# A resend takes a round trip, so a link that lost a packet lately gets every change three times.
LOSSY_COPIES = 3
LOSSY_TICKS = 10 * TICK_RATE


@dataclass(eq=False, slots=True)
class Viewer:
    own: int = NO_ENTITY
    sees_all: bool = False
    upright: bool = False
    hidden: Sequence[int] = ()  # the ids of secrets that are not theirs
    acked: int = -1
    lossy_until: int = -1
    # By entity: whether it is in view, and in how many more snapshots it is to come whole.
    held: Array = field(default_factory=lambda: np.zeros(0, bool))
    owed: Array = field(default_factory=lambda: np.zeros(0, np.uint8))
    recent: deque[int] = field(default_factory=lambda: deque([-1] * LOSSY_COPIES, LOSSY_COPIES))
    in_flight: deque[tuple[int, bytes]] = field(default_factory=deque)  # a tick, and 16-bit ids

    def acknowledge(self, newest: int, earlier: int, period: int) -> None:
        """Bit n of `earlier` says that the snapshot n + 1 periods before `newest` was applied."""
        while self.in_flight and self.in_flight[0][0] <= newest:
            tick, ids = self.in_flight.popleft()
            if tick == newest or earlier >> (newest - tick - 1) // period & 1:
                self.acked = tick
            else:
                self._owe(ids)
                self.lossy_until = newest + LOSSY_TICKS

    def note_sent(self, tick: int, ids: bytes) -> None:
        self.in_flight.append((tick, ids))
        if len(self.in_flight) > 2 * ACK_BITS:
            self._owe(self.in_flight.popleft()[1])

    def facts(self, tick: int) -> tuple[int, ...]:
        """For this tick's snapshot, in the order of `encoder.OWN` and the rest."""
        copies = LOSSY_COPIES if tick < self.lossy_until else 1
        since = self.recent[copies - 1]
        self.recent.appendleft(tick)
        return self.own, self.acked, copies, since, self.sees_all, self.upright

    def _owe(self, ids: bytes) -> None:
        lost = np.frombuffer(ids, np.uint16)
        self.owed[lost] = np.maximum(self.owed[lost], 1)
