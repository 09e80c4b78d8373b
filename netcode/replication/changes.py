"""A room's state as all its viewers need it, with the tick at which each part changed."""

import itertools
import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from netcode.basics import FASTEST_STEP, Array, grown
from netcode.compiled.kernel import Bytes, Flags, Floats, Ints, Shorts, Words, as_views, kernel
from netcode.protocol import snapshot
from netcode.protocol.snapshot import ANGLE_UNIT, BORDER, LINE, STEP_UNIT, TEXT_BYTES, Layout

STRAY = 0.5  # px that an entity may be from its line
ANGLE = LINE.itemsize // 2  # its place in a line that has one


class Motion(NamedTuple):
    """A column for each entity id. `place` has a row of x and one of y, and `step`, which is the
    last tick's displacement, likewise."""

    placed: Flags
    place: Floats
    step: Floats
    radius: Floats
    behind: Flags  # clients are to show it at a past tick


class Columns(NamedTuple):
    """One component: which entities hold it, and a column for each field of its layout."""

    present: Array
    fields: Sequence[Array]


class Changes(NamedTuple):
    """Every field of every component is a row of `words`, with a column for each entity. A
    component's first row says who holds it, and a text's row counts its changes."""

    line_fields: int
    heading: int  # the component whose angle goes with the lines, or -1
    first_rows: Ints  # by component, and one more for the end
    private: Flags  # by component
    sizes: Ints  # by row: a number's bytes in a snapshot, or 0 for a text
    text_starts: Ints  # by row: where its length and bytes are among an entity's texts
    words: Words
    texts: Bytes  # from here on, by entity
    changed_at: Ints  # and by component
    state_changed_at: Ints  # the newest change that all may see
    line_changed_at: Ints
    lines: Shorts  # as they are sent
    shown: Flags  # it holds something that all may see


class ChangeTracker:
    def __init__(self, layouts: Sequence[Layout], unit: float) -> None:
        self._unit = unit
        self._kinds = [kind for each in layouts for kind in ("u8", *dict(each.fields).values())]
        text_sizes = [(kind == "text") * (1 + TEXT_BYTES) for kind in self._kinds]
        sizes = [0 if kind == "text" else snapshot.NUMBERS[kind].size for kind in self._kinds]
        heading = snapshot.heading_among(layouts)
        self._arrays = self.changes = Changes(
            line_fields=ANGLE + (heading >= 0),
            heading=heading,
            first_rows=np.cumsum([0, *(1 + len(each.fields) for each in layouts)], dtype=np.int64),
            private=np.array([each.private for each in layouts], bool),
            sizes=np.array(sizes, np.int64),
            text_starts=np.cumsum([0, *text_sizes], dtype=np.int64),
            words=np.zeros((len(sizes), 0), np.uint32),
            texts=np.zeros((0, sum(text_sizes)), np.uint8),
            changed_at=np.zeros((0, len(layouts)), np.int64),
            state_changed_at=np.zeros(0, np.int64),
            line_changed_at=np.zeros(0, np.int64),
            lines=np.zeros((0, ANGLE + 1), np.uint16),
            shown=np.zeros(0, bool),
        )
        self._exact_lines = np.zeros((0, 4))  # x and y at `line_changed_at`, dx, dy
        self._fresh = self.changes.words.copy()
        self._numbers: list[tuple[Array, Array]] = []  # a row of `_fresh`, and its column
        self._texts: dict[int, Array] = {}  # columns, by row
        self._seen_texts: dict[int, list[object]] = {}

    def watch(self, components: Sequence[Columns]) -> None:
        """Call it again whenever the columns are other arrays."""
        columns = [column for each in components for column in (each.present, *each.fields)]
        size, old = len(columns[0]), self._arrays
        by_entity: dict[str, Any] = {
            name: grown(getattr(old, name), size) for name in Changes._fields[7:]
        }
        self._arrays = old._replace(words=grown(old.words, size, axis=1), **by_entity)
        self.changes = as_views(self._arrays)
        has_heading = old.heading >= 0
        self._angles = components[old.heading].fields[0] if has_heading else np.zeros(size)
        self._exact_lines = grown(self._exact_lines, size)
        self._fresh, self._numbers = self._arrays.words.copy(), []
        for row, (kind, column) in enumerate(zip(self._kinds, columns, strict=True)):
            if kind == "text":
                self._texts[row], seen = column, self._seen_texts.setdefault(row, [])
                seen += [""] * (size - len(seen))
            else:
                self._numbers.append(
                    (self._fresh[row].view("f4" if kind == "f32" else "i4"), column)
                )

    def observe(self, tick: int, motion: Motion) -> None:
        for words, column in self._numbers:
            words[...] = column
        for row, column in self._texts.items():
            if (texts := column.tolist()) != self._seen_texts[row]:  # by identity, mostly
                self._encode_texts(row, texts)
        lines = self._exact_lines
        _note_changes(self.changes, self._fresh, motion, self._angles, lines, self._unit, tick)

    def _encode_texts(self, row: int, texts: list[object]) -> None:
        start = self.changes.text_starts[row]
        for entity in itertools.compress(
            itertools.count(), map(operator.ne, texts, self._seen_texts[row])
        ):
            encoded = str(texts[entity]).encode(errors="replace")[:TEXT_BYTES]
            self._arrays.texts[entity, start : start + 1 + len(encoded)] = len(encoded), *encoded
            self._fresh[row, entity] += 1
        self._seen_texts[row] = texts


@kernel
def _note_changes(
    changes: Changes,
    fresh: Words,
    motion: Motion,
    angles: Floats,
    exact_lines: Floats,
    unit: float,
    tick: int,
) -> None:
    for entity in range(len(changes.shown)):
        changes.shown[entity] = False
        if motion.placed[entity]:
            angle = round(angles[entity] / ANGLE_UNIT) & 0xFFFF
            _note_line(changes, motion, exact_lines, entity, angle, unit, tick)
    for component in range(len(changes.private)):
        first, public = changes.first_rows[component], not changes.private[component]
        for row in range(first, changes.first_rows[component + 1]):
            for entity in range(len(changes.shown)):
                if fresh[row, entity] != changes.words[row, entity]:
                    changes.words[row, entity] = fresh[row, entity]
                    changes.changed_at[entity, component] = tick
                    is_in_its_line = component == changes.heading and row > first
                    if public and not (is_in_its_line and motion.placed[entity]):
                        changes.state_changed_at[entity] = tick
        for entity in range(len(changes.shown)):
            if public and fresh[first, entity]:
                changes.shown[entity] = True


def _note_line(
    changes: Changes, motion: Motion, exact: Floats, entity: int, angle: int, unit: float, tick: int
) -> None:
    age = tick - changes.line_changed_at[entity]
    x, y = exact[entity, 0] + exact[entity, 2] * age, exact[entity, 1] + exact[entity, 3] * age
    off_x, off_y = x - motion.place[0, entity], y - motion.place[1, entity]
    behind = motion.behind[entity] & 1
    is_outdated = changes.lines[entity, 3] & 1 != behind or changes.lines[entity, ANGLE] != angle
    if is_outdated or off_x * off_x + off_y * off_y > STRAY * STRAY:
        changes.lines[entity, ANGLE] = angle
        x, y = motion.place[0, entity], motion.place[1, entity]
        changes.line_changed_at[entity] = tick
        glides = max(abs(motion.step[0, entity]), abs(motion.step[1, entity])) <= FASTEST_STEP
        for axis in range(2):
            steps = motion.step[axis, entity] / STEP_UNIT if glides else 0.0
            step = round(steps) if axis else 2 * round((steps - behind) / 2) + behind
            exact[entity, axis], exact[entity, 2 + axis] = (
                motion.place[axis, entity],
                step * STEP_UNIT,
            )
            changes.lines[entity, 3 + axis] = step & 0xFFFF
    # Lines are sent as they stand now, which saves sending the tick at which they began.
    changes.lines[entity, 0] = entity
    changes.lines[entity, 1] = int(min(max(0.0, (x + BORDER) / unit + 0.5), 0xFFFF))
    changes.lines[entity, 2] = int(min(max(0.0, (y + BORDER) / unit + 0.5), 0xFFFF))
