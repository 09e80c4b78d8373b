"""Cuts each viewer's snapshot from a room's changes.

A viewer is sent an entity whole when it comes into view, then only what changes, then word that it
is gone. Packets are taken to arrive; when an acknowledgement shows that one did not, the entities
in it are owed whole again. All viewers that are due in a tick are cut together, as matrices with
a row for each viewer and a column for each entity.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from netcode.basics import NO_ENTITY, TICK_RATE, VIEW_HEIGHT, VIEW_WIDTH, Array
from netcode.protocol.snapshot import HEADER, LINE
from netcode.replication.changes import ChangeTracker, Motion
from netcode.transport import auth

BUDGET = auth.LARGEST_SNAPSHOT - HEADER.size
ACK_BITS = 32
# A resend takes a round trip, so a link that lost a packet lately gets every change three times.
LOSSY_COPIES = 3
LOSSY_TICKS = 10 * TICK_RATE
# A client looks ahead by its round trip, and its view needs a margin to match.
MARGIN, MARGIN_PER_TICK, WIDEST_MARGIN = 40, 5, 300
HYSTERESIS = 40  # px, so that nothing flickers in and out at the edge
# The large matrix of distances is in 16 bits, four times as fast as in floats.
GRAIN, FURTHEST = 4, 10_000  # px, and grains


@dataclass(eq=False, slots=True)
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
            if tick == newest or earlier >> (newest - tick - 1) // period & 1:
                self.acked = tick
            else:
                self._owe(ids)
                self.lossy_until = newest + LOSSY_TICKS

    def note_sent(self, tick: int, ids: Array) -> None:
        self.recent.appendleft(tick)
        self.in_flight.append((tick, ids))
        if len(self.in_flight) > 2 * ACK_BITS:
            self._owe(self.in_flight.popleft()[1])

    def facts(self, tick: int) -> tuple[int, ...]:
        copies = LOSSY_COPIES if tick < self.lossy_until else 1
        return self.own, self.acked, copies, self.recent[copies - 1], self.sees_all, self.upright

    def _owe(self, ids: Array) -> None:
        self.owed[ids] = np.maximum(self.owed[ids], 1)


class Encoder:
    """Viewers that are cut together. Each one's `held` and `owed` are rows of its matrices."""

    def __init__(self) -> None:
        self._viewers: Sequence[Viewer] = ()
        self._held, self._owed = np.zeros((0, 0), bool), np.zeros((0, 0), np.uint8)

    def cut(
        self, changes: ChangeTracker, motion: Motion, tick: int, viewers: Sequence[Viewer]
    ) -> list[tuple[int, bytes]]:
        """For each viewer, the count of lines and the bytes that follow the header."""
        size = len(changes.shown)
        if viewers != self._viewers or size != self._held.shape[1]:
            self._seat(viewers, size)
        own, acked, copies, since, sees_all, upright = np.array([v.facts(tick) for v in viewers]).T

        if np.count_nonzero(sees_all) == len(viewers):
            visible = changes.shown[None].repeat(len(viewers), 0)
        else:
            margin = np.minimum(MARGIN + MARGIN_PER_TICK * (tick - acked), WIDEST_MARGIN)
            visible = _in_view(motion, own, margin, upright, self._held)
            visible[(sees_all | ~motion.placed.take(own, mode="clip") | (own == NO_ENTITY)) > 0] = (
                True
            )
            visible &= changes.shown
        owed, (playing,) = self._owed.ravel(), (own != NO_ENTITY).nonzero()
        flipped = (visible != self._held).ravel().nonzero()[0]
        if len(flipped):
            owed[flipped], self._held[:] = copies[flipped // size], visible

        changed_at = np.maximum(changes.state_changed_at, changes.line_changed_at)
        due = visible & (changed_at > min(since.tolist())) | self._owed.astype(bool)
        due[playing, own[playing]] = True
        who, ids = np.divmod(pairs := due.ravel().nonzero()[0], size)
        debt, seen, mine, last = owed[pairs], visible.ravel()[pairs], own[who] == ids, since[who]
        whole = debt.astype(bool)
        has_line = (
            (whole | (changes.line_changed_at[ids] > last)) & seen & motion.placed[ids] & ~mine
        )

        (stated,) = (whole | mine | (changes.state_changed_at[ids] > last)).nonzero()
        # Prediction needs its own entity exact at every snapshot: all that changed since the ack.
        horizon = np.where(mine, acked[who], np.where(whole, -1, last))[stated][:, None]
        present = changes.present.take(stated_ids := ids[stated], 0) & seen[stated][:, None]
        allowed = mine[stated][:, None] | ~changes.private
        sent = present & allowed & (changes.changed_at.take(stated_ids, 0) > horizon)
        records, keep = changes.encode_states(stated_ids, present, sent)
        state_sizes = np.zeros(len(ids), np.int64)
        state_sizes[stated] = keep.view(np.uint8).sum(axis=1, dtype=np.uint16)

        sizes = state_sizes + has_line.astype(np.int64) * LINE.itemsize
        owed[pairs] = debt - whole.view(np.uint8)
        if max((totals := np.bincount(who, sizes)).tolist(), default=0) > BUDGET:
            distance = abs(motion.place[:, ids] - motion.place.take(own[who], 1, mode="clip"))
            urgency = np.where(mine, -2, np.where(seen & motion.placed[ids], distance.max(0), -1))
            fits = _fit(who, sizes, totals, urgency)
            owed[pairs[~fits]] = np.maximum(debt[~fits], 1)
            has_line &= fits
            state_sizes *= fits
            keep &= fits[stated, None]

        lines, states = changes.lines.take(ids[has_line], 0).tobytes(), records[keep].tobytes()
        ends = np.zeros((2, len(ids) + 1), np.int64)
        has_line.cumsum(out=ends[0, 1:])
        state_sizes.cumsum(out=ends[1, 1:])
        starts = who.searchsorted(np.arange(len(viewers) + 1))
        (line_at, state_at), id_at, each = (
            ends.take(starts, 1).tolist(),
            starts.tolist(),
            LINE.itemsize,
        )
        packets = []
        for n, viewer in enumerate(viewers):
            viewer.note_sent(tick, ids[id_at[n] : id_at[n + 1]])
            first, stop = line_at[n], line_at[n + 1]
            body = lines[first * each : stop * each] + states[state_at[n] : state_at[n + 1]]
            packets.append((stop - first, body))
        return packets

    def _seat(self, viewers: Sequence[Viewer], size: int) -> None:
        self._viewers = viewers
        self._held, self._owed = (np.zeros((len(viewers), size), kind) for kind in (bool, np.uint8))
        for viewer, held, owed in zip(viewers, self._held, self._owed, strict=True):
            held[: len(viewer.held)], owed[: len(viewer.owed)] = viewer.held, viewer.owed
            viewer.held, viewer.owed = held, owed


def _in_view(motion: Motion, own: Array, margin: Array, upright: Array, held: Array) -> Array:
    """What has no place is in everyone's view."""
    grains = np.minimum(np.maximum(motion.place / GRAIN, -FURTHEST), FURTHEST).astype(np.int16)
    turn = upright * (VIEW_WIDTH - VIEW_HEIGHT)
    halves = np.array([VIEW_WIDTH - turn, VIEW_HEIGHT + turn]) // 2 + margin
    reach = (halves // GRAIN + 1).astype(np.int16)[:, :, None]
    beyond = abs(grains[:, None, :] - grains.take(own, 1, mode="clip")[:, :, None])
    beyond -= reach
    distance = np.maximum(beyond[0], beyond[1], out=beyond[0])
    distance -= held.view(np.int8) * np.int8(HYSTERESIS // GRAIN)
    radius = np.where(motion.placed, np.minimum(motion.radius / GRAIN, FURTHEST), 3 * FURTHEST)
    visible: Array = distance <= np.maximum(radius, 0).astype(np.int16)
    return visible


def _fit(who: Array, sizes: Array, totals: Array, urgency: Array) -> Array:
    """Which records fit their viewer's packet, taking the lowest `urgency` first."""
    order = (who * 1e6 + np.minimum(urgency, 1e5)).argsort()
    fits = np.empty(len(who), bool)
    fits[order] = sizes[order].cumsum() - (totals.cumsum() - totals)[who] <= BUDGET
    return fits
