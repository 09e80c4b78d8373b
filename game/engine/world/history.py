"""Where everything has lately been, so that a contact can be judged as a player saw it."""

from typing import NamedTuple

import numpy as np

from netcode.basics import grown
from netcode.compiled.kernel import Flags, Floats, Ints

TICKS = 32  # that are kept: more than the longest lag


class History(NamedTuple):
    """A column for each row of the world, as it was at the end of the last tick."""

    entities: Ints
    since: Ints  # the tick of its spawn, or of its last teleport
    news_at: Ints  # when it last gave players a reason to race for it
    behind: Flags  # clients show it at a past tick
    shooter: Ints  # the player from whom it flew, or 0
    lag: Floats  # ticks by which this player, or this shot's, sees others behind
    x: Floats  # a line for each of the TICKS, in a ring
    y: Floats
    fastest: Floats  # px a tick: a line for this round of the ring, and one for the last

    def with_size(self, size: int) -> "History":
        return History(*(grown(each, size, axis=-1) for each in self))


def no_history() -> History:
    ints, behind, lag = np.zeros(0, np.int64), np.zeros(0, bool), np.zeros(0)
    ring = np.zeros((TICKS, 0))
    return History(ints, ints, ints, behind, ints, lag, ring, ring, np.zeros((2, 0)))
