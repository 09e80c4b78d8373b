"""A room's state, encoded once for all its viewers, with the tick at which each part changed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netcode.basics import Array, grown
from netcode.protocol import snapshot
from netcode.protocol.snapshot import BORDER, FASTEST_STEP, LINE, STEP_UNIT, TEXT_BYTES, Layout

STRAY = 0.5  # px that an entity may be from its line
WORD = 4  # bytes
_TEXT_PLACES = np.arange(TEXT_BYTES)


class Motion(NamedTuple):
    """A column for each entity id. `place` has a row of x and one of y, and `step`, which is the
    last tick's displacement, likewise."""

    placed: Array
    place: Array
    step: Array
    radius: Array


class Columns(NamedTuple):
    """One component: which entities hold it, and a column for each field of its layout."""

    present: Array
    fields: Sequence[Array]


class ChangeTracker:
    """Each numpy call has a price, whatever its size. So every number of every component is a row
    of 32-bit words in one matrix, and finding all that changed is one comparison. A component's
    first row says who holds it, and a text's row counts its changes."""

    def __init__(self, layouts: Sequence[Layout], unit: float) -> None:
        self._layouts, self._unit = layouts, unit
        self.private = np.array([layout.private for layout in layouts])
        self._public = ~self.private
        sizes = [1 + len(layout.fields) for layout in layouts]
        self._first_rows = np.cumsum([0, *sizes[:-1]])
        self._words = np.zeros((sum(sizes), 0), "<i4")
        self._in_use: set[int] = set()
        self._texts: dict[int, tuple[Array, Array]] = {}  # by row: as seen, and encoded

        # Where each byte of a record comes from, in an entity's words followed by its texts.
        sources: list[int] = []
        self._text_starts: list[int] = []
        for first, layout in zip(self._first_rows.tolist(), layouts, strict=True):
            for row, (_, kind) in enumerate(layout.fields, first + 1):
                if kind == "text":
                    start = WORD * len(self._words) + (1 + TEXT_BYTES) * len(self._texts)
                    self._texts[row] = np.zeros(0, object), np.zeros((0, 1 + TEXT_BYTES), "u1")
                    self._text_starts.append(len(sources) + 1)
                    sources += range(start, start + 1 + TEXT_BYTES)
                else:
                    sources += range(WORD * row, WORD * row + snapshot.NUMBERS[kind].size)
        self._sources = np.array(sources, np.int64)
        byte_counts = [layout.largest_size for layout in layouts]
        self._component_of_byte = np.repeat(np.arange(len(layouts)), byte_counts)
        self._component_of_row = np.repeat(np.arange(len(layouts)), sizes)

        self.present = np.zeros((0, len(layouts)), bool)
        self.changed_at = np.zeros((0, len(layouts)), np.int64)
        self.state_changed_at = np.zeros(0, np.int64)  # the newest change that all may see
        self.line_changed_at = np.zeros(0, np.int64)
        self.shown = np.zeros(0, bool)
        self._line = np.zeros((4, 0))  # x and y at `line_changed_at`, dx, dy
        self.lines = np.zeros((0, LINE.itemsize // 2), "<u2")

    def observe(self, tick: int, motion: Motion, components: Sequence[Columns | None]) -> None:
        """None stands for a component that no entity holds."""
        if len(motion.placed) > len(self.shown):
            self._grow(len(motion.placed))
        self._observe_motion(tick, motion)
        before, words = self._words, self._words.copy()
        floats = words.view("<f4")
        for index, (first, columns) in enumerate(
            zip(self._first_rows.tolist(), components, strict=True)
        ):
            if columns is None:
                if index in self._in_use:
                    self._in_use.remove(index)
                    words[first] = 0
                continue
            self._in_use.add(index)
            words[first] = columns.present
            fields = zip(self._layouts[index].fields, columns.fields, strict=True)
            for row, ((_, kind), column) in enumerate(fields, first + 1):
                if kind == "text":
                    words[row] += self._observe_text(row, column)
                else:
                    (floats if kind == "f32" else words)[row] = column
        self._words = words

        rows, ids = np.divmod((words != before).ravel().nonzero()[0], words.shape[1])
        changed = self._component_of_row[rows]
        self.changed_at[ids, changed] = tick
        self.state_changed_at[ids[~self.private[changed]]] = tick
        holders = words.take(self._first_rows, 0).astype(bool)
        self.present, self.shown = holders.T, self._public @ holders

    def encode_states(self, ids: Array, present: Array, sent: Array) -> tuple[Array, Array]:
        """A padded record for each id, and a mask of the bytes in it that are to be sent."""
        words = self._words.take(ids, 1).T.copy().view("u1")
        texts = (encoded.take(ids, 0) for _, encoded in self._texts.values())
        fields = np.concatenate([words, *texts], 1).take(self._sources, 1)
        keep = sent.take(self._component_of_byte, 1)
        for at in self._text_starts:
            keep[:, at : at + TEXT_BYTES] &= fields[:, at - 1, None] > _TEXT_PLACES
        masks = (np.packbits(each, axis=1, bitorder="little") for each in (present, sent))
        records = np.concatenate([ids.astype("<u2")[:, None].view("u1"), *masks, fields], 1)
        mask = np.empty(records.shape, bool)
        mask.fill(True)
        mask[:, records.shape[1] - keep.shape[1] :] = keep
        return records, mask

    def _observe_motion(self, tick: int, motion: Motion) -> None:
        line = self._line
        now = line[:2] + line[2:] * (tick - self.line_changed_at)
        error = np.square(now - motion.place)
        (strayed,) = (motion.placed & (error[0] + error[1] > STRAY**2)).nonzero()
        step = motion.step.take(strayed, 1)
        if np.count_nonzero(teleported := abs(step) > FASTEST_STEP):
            step[:, teleported.any(axis=0)] = 0
        step = np.rint(step / STEP_UNIT)
        place = now[:, strayed] = motion.place.take(strayed, 1)
        line[:, strayed] = np.concatenate([place, step * STEP_UNIT])
        self.line_changed_at[strayed] = tick
        self.lines[strayed, 3:] = step.T.astype("<i2")
        # Lines are sent as they stand now, which saves sending the tick at which they began.
        now = now / self._unit + (BORDER / self._unit + 0.5)
        self.lines[:, 1:3] = np.minimum(np.maximum(now, 0), 0xFFFF).T

    def _observe_text(self, row: int, column: Array) -> Array | int:
        """Which have changed."""
        seen, encoded = self._texts[row]
        if seen.tolist() == column.tolist():  # lists compare by identity first, which is quick
            return 0
        changed: Array = seen != column
        for entity in changed.nonzero()[0]:
            seen[entity] = column[entity]
            text = str(column[entity]).encode(errors="replace")[:TEXT_BYTES]
            encoded[entity, : 1 + len(text)] = len(text), *text
        return changed

    def _grow(self, size: int) -> None:
        self._words = grown(self._words, size, axis=1)
        self._texts = {
            row: (grown(seen, size, ""), grown(encoded, size))
            for row, (seen, encoded) in self._texts.items()
        }
        self.changed_at = grown(self.changed_at, size)
        self.state_changed_at = grown(self.state_changed_at, size)
        self.line_changed_at = grown(self.line_changed_at, size)
        self._line = grown(self._line, size, axis=1)
        self.lines = grown(self.lines, size)
        self.lines[:, 0] = np.arange(size)
