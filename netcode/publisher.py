"""Cuts each viewer's snapshot from a room's ledger.

A viewer is sent an entity whole when it comes into view, then only what changes, then word that it
is gone. Packets are taken to arrive; when an acknowledgement shows that one did not, the entities
in it are owed whole again. All viewers that are due in a tick are cut together, as matrices with
a row for each viewer and a column for each entity.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from netcode import seal
from netcode.basics import NO_ENTITY, TICK_RATE, VIEW_HEIGHT, VIEW_WIDTH, Array, grown
from netcode.ledger import Ledger, Motion
from netcode.snapshot import HEADER, LINE

BUDGET = seal.LARGEST_SNAPSHOT - HEADER.size
ACK_BITS = 32
VIEW = VIEW_WIDTH, VIEW_HEIGHT
# A resend takes a round trip, so a link that lost a packet lately gets every change three times.
LOSSY_COPIES = 3
LOSSY_TICKS = 10 * TICK_RATE
# A client looks ahead by its round trip, and its view needs a margin to match.
MARGIN, MARGIN_PER_TICK, WIDEST_MARGIN = 40, 5, 300
HYSTERESIS = 40  # px, so that nothing flickers in and out at the edge


@dataclass(eq=False)
class Viewer:
    own: int = NO_ENTITY
    sees_all: bool = False
    upright: bool = False
    acked: int = -1
    lossy_until: int = -1
    held: Array = field(default_factory=lambda: np.zeros(0, bool))
    owed: Array = field(default_factory=lambda: np.zeros(0, np.uint8))
    recent: deque[int] = field(default_factory=lambda: deque([-1] * LOSSY_COPIES, LOSSY_COPIES))
    in_flight: deque[tuple[int, Array]] = field(default_factory=deque)

    def acknowledge(self, newest: int, earlier: int, period: int) -> None:
        """Bit n of `earlier` says that the snapshot n + 1 periods before `newest` was applied."""
        while self.in_flight and self.in_flight[0][0] <= newest:
            tick, ids = self.in_flight.popleft()
            if (earlier << 1 | 1) >> (newest - tick) // period & 1:
                self.acked = tick
            else:
                self._owe(ids)
                self.lossy_until = newest + LOSSY_TICKS

    def note_sent(self, tick: int, ids: Array) -> None:
        self.recent.appendleft(tick)
        self.in_flight.append((tick, ids))
        if len(self.in_flight) > 2 * ACK_BITS:
            self._owe(self.in_flight.popleft()[1])

    def _owe(self, ids: Array) -> None:
        self.owed[ids] = np.maximum(self.owed[ids], 1)


def cut(
    ledger: Ledger, motion: Motion, tick: int, viewers: Sequence[Viewer]
) -> list[tuple[int, bytes]]:
    """For each viewer, the count of lines and the bytes that follow the header."""
    size = len(ledger.shown)
    for viewer in viewers:
        if len(viewer.held) < size:
            viewer.held, viewer.owed = grown(viewer.held, size), grown(viewer.owed, size)
    own = np.array([viewer.own for viewer in viewers])
    acked = np.array([viewer.acked for viewer in viewers])
    copies = [LOSSY_COPIES if tick < viewer.lossy_until else 1 for viewer in viewers]
    since = np.array([viewer.recent[n - 1] for viewer, n in zip(viewers, copies, strict=True)])
    held = np.array([viewer.held for viewer in viewers])
    owed = np.array([viewer.owed for viewer in viewers])

    distance = _distance_beyond_view(motion, viewers, own)
    margin = np.minimum(MARGIN + MARGIN_PER_TICK * (tick - acked), WIDEST_MARGIN)[:, None]
    margin = np.where([[viewer.sees_all] for viewer in viewers], np.inf, margin).astype(np.float32)
    visible = ledger.shown & ((distance < margin) | held & (distance < margin + HYSTERESIS))
    np.copyto(owed, np.array(copies, np.uint8)[:, None], where=visible != held)
    news = np.maximum(ledger.state_changed_at, ledger.line_changed_at) > since[:, None]
    due = (owed > 0) | visible & news
    due[own != NO_ENTITY, own[own != NO_ENTITY]] = True

    who, ids = due.nonzero()
    whole, seen, mine = owed[who, ids] > 0, visible[who, ids], own[who] == ids
    moved = whole | (ledger.line_changed_at[ids] > since[who])
    has_line = seen & moved & motion.placed[ids] & ~mine
    (stated,) = (whole | mine | (ledger.state_changed_at[ids] > since[who])).nonzero()

    # Prediction needs its own entity exact at every snapshot: all that changed since the last ack.
    horizon = np.where(mine, acked[who], np.where(whole, -1, since[who]))[stated, None]
    present = ledger.present[ids[stated]] & seen[stated, None]
    allowed = mine[stated, None] | ~ledger.private
    sent = present & allowed & (ledger.changed_at[ids[stated]] > horizon)
    records, keep = ledger.encode_states(ids[stated], present, sent)

    state_sizes = np.zeros(len(ids), np.int64)
    state_sizes[stated] = keep.sum(axis=1)
    urgency = np.where(mine, -np.inf, np.where(seen, distance[who, ids], -VIEW_WIDTH))
    fits = _fit(who, state_sizes + has_line * LINE.itemsize, urgency)
    owed[who, ids] = np.where(fits, owed[who, ids] - whole, np.maximum(owed[who, ids], 1))
    has_line &= fits
    keep &= fits[stated, None]

    lines, states = ledger.lines[ids[has_line]].tobytes(), records[keep].tobytes()
    starts = np.searchsorted(who, np.arange(len(viewers) + 1))
    line_at = np.append(0, has_line.cumsum())[starts].tolist()
    state_at = np.append(0, (state_sizes * fits).cumsum())[starts].tolist()
    packets = []
    for n, viewer in enumerate(viewers):
        viewer.held[:], viewer.owed[:] = visible[n], owed[n]
        viewer.note_sent(tick, ids[starts[n] : starts[n + 1]])
        own_lines = lines[line_at[n] * LINE.itemsize : line_at[n + 1] * LINE.itemsize]
        body = own_lines + states[state_at[n] : state_at[n + 1]]
        packets.append((line_at[n + 1] - line_at[n], body))
    return packets


def _distance_beyond_view(motion: Motion, viewers: Sequence[Viewer], own: Array) -> Array:
    """Negative inside a viewer's view. What has no place is in everyone's, and so is everything
    for a viewer that has none."""
    x, y = motion.x.astype(np.float32), motion.y.astype(np.float32)
    sides = np.array([VIEW[::-1] if each.upright else VIEW for each in viewers], np.float32) / 2
    placeless, own = own == NO_ENTITY, np.where(own == NO_ENTITY, 0, own)
    distance: Array = np.maximum(
        abs(x - x[own, None]) - sides[:, :1], abs(y - y[own, None]) - sides[:, 1:]
    )
    distance -= motion.radius.astype(np.float32)
    distance[:, ~motion.placed] = distance[placeless | ~motion.placed[own]] = -VIEW_HEIGHT
    return distance


def _fit(who: Array, sizes: Array, urgency: Array) -> Array:
    """Which records fit their viewer's packet, taking the lowest `urgency` first."""
    totals = np.bincount(who, sizes)
    fits = np.ones(len(who), bool)
    if totals.max(initial=0) > BUDGET:
        order = np.lexsort((urgency, who))
        fits[order] = sizes[order].cumsum() - (totals.cumsum() - totals)[who] <= BUDGET
    return fits
