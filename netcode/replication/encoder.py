"""Cuts each viewer's snapshot from a room's changes.

A viewer is sent an entity whole when it comes into view, then only what changes, then word that it
is gone. What does not fit a packet is owed, and the nearest goes first.
"""

import math
import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netcode.basics import VIEW_HEIGHT, VIEW_WIDTH
from netcode.compiled.kernel import Bytes, Flags, Ints, Shorts, as_views, kernel
from netcode.protocol.snapshot import HEADER
from netcode.replication.changes import Changes, Motion
from netcode.replication.viewer import Viewer
from netcode.transport import auth

BUDGET = auth.LARGEST_SNAPSHOT - HEADER.size
MOST_IDS = BUDGET // 4  # in a packet: the shortest record is an id and two masks
# A client looks ahead by its round trip, and its view needs a margin to match.
MARGIN, MARGIN_PER_TICK, WIDEST_MARGIN = 44, 5, 304
HYSTERESIS = 40  # px, so that nothing flickers in and out at the edge
FURTHEST = 1 << 17  # px
NO_STATE = 1 << 62  # as a horizon
# Under a camera that chases, a new line for what is further than these px can wait: for every
# second snapshot, and for every fourth.
NEAR, FAR = 120, 400
# The columns of `facts`, `due` and `ends`.
OWN, ACKED, COPIES, SINCE, SEES_ALL, UPRIGHT = range(6)
ENTITY, HAS_LINE, HORIZON, SIZE, DISTANCE = range(5)
LINES, BODY_END, IDS_END = range(3)
_FACTS = struct.Struct(f"{UPRIGHT + 1}q")


class Camera(NamedTuple):
    """The width and the height within which it stays, if it does."""

    width: int = 0
    height: int = 0
    chases: int = False


class Audience(NamedTuple):
    """A row for each viewer, with their `held` and `owed`."""

    held: Flags
    owed: Bytes
    hidden: Flags
    waiting: Flags  # for a line
    facts: Ints
    due: Ints  # a row for each entity that the present viewer is to hear of
    bodies: Bytes  # of all the packets, one after another
    ids: Shorts  # of the entities in them
    ends: Ints


class Encoder:
    """For viewers that are cut together."""

    _audience: Audience
    _views: Audience
    _hides: bool

    def __init__(self) -> None:
        self._seat((), 0)
        self._cuts = 0

    def cut(
        self,
        changes: Changes,
        motion: Motion,
        tick: int,
        viewers: Sequence[Viewer],
        camera: Camera,
    ) -> list[tuple[int, bytes]]:
        """For each viewer, the count of lines and the bytes that follow the header."""
        if viewers != self._viewers or len(changes.shown) != len(self._audience.due):
            self._seat(viewers, len(changes.shown))
        audience, views, self._cuts = self._audience, self._views, self._cuts + 1
        if self._hides:
            audience.hidden.fill(False)
            self._hides = False
        facts = audience.facts.data
        for n, viewer in enumerate(viewers):
            _FACTS.pack_into(facts, n * _FACTS.size, *viewer.facts(tick))
            if viewer.hidden:
                audience.hidden[n, viewer.hidden] = self._hides = True
        _cut(views, changes, motion, camera, tick, self._cuts)
        ends = views.ends.tolist()
        bodies = views.bodies[: ends[-1][BODY_END]].tobytes()
        packets, body_start, ids_start = [], 0, 0
        for viewer, (lines, body_end, ids_end) in zip(viewers, ends, strict=True):
            viewer.note_sent(tick, views.ids[ids_start:ids_end].tobytes())
            packets.append((lines, bodies[body_start:body_end]))
            body_start, ids_start = body_end, ids_end
        return packets

    def _seat(self, viewers: Sequence[Viewer], size: int) -> None:
        self._viewers, count, self._hides = viewers, len(viewers), False
        self._audience = Audience(
            held=np.zeros((count, size), bool),
            owed=np.zeros((count, size), np.uint8),
            hidden=np.zeros((count, size), bool),
            waiting=np.ones((count, size), bool),  # What was waiting before is not known.
            facts=np.zeros((count, UPRIGHT + 1), np.int64),
            due=np.zeros((size, DISTANCE + 1), np.int64),
            bodies=np.empty(count * BUDGET, np.uint8),
            ids=np.empty(count * MOST_IDS, np.uint16),
            ends=np.zeros((count, IDS_END + 1), np.int64),
        )
        self._views = as_views(self._audience)
        for viewer, held, owed in zip(viewers, *self._audience[:2], strict=True):
            held[: len(viewer.held)], owed[: len(viewer.owed)] = viewer.held, viewer.owed
            viewer.held, viewer.owed = held, owed


@kernel
def _cut(
    audience: Audience, changes: Changes, motion: Motion, camera: Camera, tick: int, cuts: int
) -> None:
    due, facts, at, sent, largest = audience.due, audience.facts, 0, 0, 0.0
    for entity in range(len(motion.radius)):
        largest = max(largest, motion.radius[entity])
    for viewer in range(len(facts)):
        count = _list_due(audience, viewer, changes, motion, camera, largest, tick, cuts)
        count = _drop_what_does_not_fit(audience, viewer, count)
        lines = 0
        for n in range(count):
            audience.ids[sent + n] = due[n, ENTITY]
            if due[n, HAS_LINE]:
                lines += 1
                for field in range(changes.line_fields):
                    at = _write(audience.bodies, at, changes.lines[due[n, ENTITY], field], 2)
        for n in range(count):
            if due[n, HORIZON] != NO_STATE:
                entity = due[n, ENTITY]
                seen, mine = audience.held[viewer, entity], entity == facts[viewer, OWN]
                at = _write_state(audience.bodies, at, changes, entity, seen, mine, due[n, HORIZON])
        sent += count
        audience.ends[viewer, LINES] = lines
        audience.ends[viewer, BODY_END], audience.ends[viewer, IDS_END] = at, sent


def _list_due(
    audience: Audience,
    viewer: int,
    changes: Changes,
    motion: Motion,
    camera: Camera,
    largest: float,
    tick: int,
    cuts: int,
) -> int:
    """Fills in `due`, and returns the count. `largest` is a radius."""
    facts = audience.facts
    own, since, copies = facts[viewer, OWN], facts[viewer, SINCE], facts[viewer, COPIES]
    has_place = own < len(motion.placed) and motion.placed[own]
    x, y = motion.place[0, own] if has_place else 0.0, motion.place[1, own] if has_place else 0.0
    sees_all = facts[viewer, SEES_ALL] or not has_place
    margin = min(MARGIN + MARGIN_PER_TICK * (tick - facts[viewer, ACKED]), WIDEST_MARGIN)
    half_x = (VIEW_HEIGHT if facts[viewer, UPRIGHT] else VIEW_WIDTH) / 2
    half_y = (VIEW_WIDTH if facts[viewer, UPRIGHT] else VIEW_HEIGHT) / 2
    if camera.width:
        x = max(half_x, min(x, camera.width - half_x))
        y = max(half_y, min(y, camera.height - half_y))
    reach_x, reach_y = half_x + margin, half_y + margin
    # Most are far away. This loop passes them over with no branch, which is what takes the time.
    due, nearby, far = audience.due, 0, math.inf if sees_all else largest + HYSTERESIS
    for entity in range(len(changes.shown)):
        apart_x, apart_y = abs(motion.place[0, entity] - x), abs(motion.place[1, entity] - y)
        distant = (max(apart_x - reach_x, apart_y - reach_y) > far) & motion.placed[entity]
        known = audience.held[viewer, entity] | audience.owed[viewer, entity] | (entity == own)
        due[nearby, ENTITY] = entity
        nearby += (changes.shown[entity] > distant) | (known != 0)
    count = 0
    for n in range(nearby):
        entity = due[n, ENTITY]
        held, placed, mine = audience.held[viewer, entity], motion.placed[entity], entity == own
        apart_x, apart_y = abs(motion.place[0, entity] - x), abs(motion.place[1, entity] - y)
        slack = max(0.0, motion.radius[entity]) + HYSTERESIS * held
        near = max(apart_x - reach_x, apart_y - reach_y) <= slack
        seen = changes.shown[entity] and (near or sees_all or not placed)
        seen = seen and not audience.hidden[viewer, entity]
        if not (seen or held or mine or audience.owed[viewer, entity]):
            continue
        if seen != held:
            # What was never seen can kill, so on a lossy link an arrival comes once more.
            audience.held[viewer, entity], audience.owed[viewer, entity] = (
                seen,
                copies + (copies > 1),
            )
        whole = audience.owed[viewer, entity] > 0
        has_line = (
            seen and placed and not mine and (whole or changes.line_changed_at[entity] > since)
        )
        if camera.chases and has_place and seen and placed and not (mine or whole):
            is_due, turns = (
                has_line or audience.waiting[viewer, entity],
                _turns(motion, own, entity),
            )
            turns *= changes.state_changed_at[entity] <= since  # A new state may need its line.
            has_line = is_due and not (cuts + entity) & turns
            audience.waiting[viewer, entity] = is_due and not has_line
        horizon = NO_STATE  # or the tick after which changes are sent
        if mine:  # prediction needs it exact at every snapshot
            horizon = facts[viewer, ACKED]
        elif whole:
            horizon = -1
        elif changes.state_changed_at[entity] > since:
            horizon = since
        elif not has_line:
            continue
        due[count, ENTITY], due[count, HAS_LINE], due[count, HORIZON] = entity, has_line, horizon
        due[count, SIZE] = has_line * 2 * changes.line_fields + _state_size(
            changes, entity, seen, mine, horizon
        )
        distance = 2 + int(min(FURTHEST - 3, max(apart_x, apart_y))) if seen and placed else 1
        due[count, DISTANCE] = 0 if mine else distance
        count += 1
    return count


def _turns(motion: Motion, own: int, entity: int) -> int:
    """For how many snapshots its line may wait."""
    x, y = (
        motion.place[0, entity] - motion.place[0, own],
        motion.place[1, entity] - motion.place[1, own],
    )
    apart = max(abs(x), abs(y))
    return 0 if apart < NEAR or motion.behind[entity] else 1 if apart < FAR else 3


def _drop_what_does_not_fit(audience: Audience, viewer: int, count: int) -> int:
    """Also settles what is owed. Returns the count that is left in `due`."""
    due, limit = audience.due, FURTHEST
    if _size_within(due, count, limit) > BUDGET:
        limit, step = 0, FURTHEST >> 1
        while step:
            if _size_within(due, count, limit + step) <= BUDGET:
                limit += step
            step >>= 1
    room, kept = BUDGET - _size_within(due, count, limit), 0
    for n in range(count):
        entity, fits = due[n, ENTITY], due[n, DISTANCE] < limit
        if due[n, DISTANCE] == limit and due[n, SIZE] <= room:
            fits, room = True, room - due[n, SIZE]
        owed = audience.owed[viewer, entity]
        audience.owed[viewer, entity] = max(0, owed - 1) if fits else max(1, owed)
        if fits:
            for column in range(HORIZON + 1):
                due[kept, column] = due[n, column]
            kept += 1
    return kept


def _size_within(due: Ints, count: int, distance: int) -> int:
    size = 0
    for n in range(count):
        if due[n, DISTANCE] < distance:
            size += due[n, SIZE]
    return size


def _holds(changes: Changes, entity: int, component: int, seen: bool) -> bool:
    return seen and changes.words[changes.first_rows[component], entity] != 0


def _is_sent(changes: Changes, entity: int, component: int, mine: bool, horizon: int) -> bool:
    allowed = mine or not changes.private[component]
    return allowed and changes.changed_at[entity, component] > horizon


def _state_size(changes: Changes, entity: int, seen: bool, mine: bool, horizon: int) -> int:
    if horizon == NO_STATE:
        return 0
    size = 2 + 2 * (len(changes.private) + 7 >> 3)
    for each in range(len(changes.private)):
        if _holds(changes, entity, each, seen) and _is_sent(changes, entity, each, mine, horizon):
            for row in range(changes.first_rows[each] + 1, changes.first_rows[each + 1]):
                size += _field_size(changes, entity, row)
    return size


def _field_size(changes: Changes, entity: int, row: int) -> int:
    size: int = changes.sizes[row]
    return size if size else 1 + changes.texts[entity, changes.text_starts[row]]


def _write_state(
    body: Bytes, at: int, changes: Changes, entity: int, seen: bool, mine: bool, horizon: int
) -> int:
    mask_size = len(changes.private) + 7 >> 3
    masks = _write(body, at, entity, 2)
    at = _write(body, masks, 0, 2 * mask_size)
    for each in range(len(changes.private)):
        if not _holds(changes, entity, each, seen):
            continue
        body[masks + (each >> 3)] |= 1 << (each & 7)
        if not _is_sent(changes, entity, each, mine, horizon):
            continue
        body[masks + mask_size + (each >> 3)] |= 1 << (each & 7)
        for row in range(changes.first_rows[each] + 1, changes.first_rows[each + 1]):
            if changes.sizes[row]:
                at = _write(body, at, changes.words[row, entity], changes.sizes[row])
            else:
                for n in range(_field_size(changes, entity, row)):
                    at = _write(body, at, changes.texts[entity, changes.text_starts[row] + n], 1)
    return at


def _write(body: Bytes, at: int, number: int, size: int) -> int:
    """Little-endian. Returns where the next goes."""
    for n in range(size):
        body[at + n] = number & 255
        number >>= 8
    return at + size
