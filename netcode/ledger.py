"""A room's state, encoded once for all its viewers, with the tick at which each part changed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netcode import snapshot
from netcode.basics import Array, grown
from netcode.snapshot import BORDER, FASTEST_STEP, LINE, STEP_UNIT, TEXT_BYTES, Layout

STRAY = 0.5  # px that an entity may be from its line
_TEXT_PLACES = np.arange(TEXT_BYTES)


class Motion(NamedTuple):
    """Columns with a row for each entity id. `dx` and `dy` are the last tick's displacement."""

    placed: Array
    x: Array
    y: Array
    dx: Array
    dy: Array
    radius: Array


class Columns(NamedTuple):
    """One component: which entities hold it, and a column for each field of its layout."""

    present: Array
    fields: Sequence[Array]


class Ledger:
    def __init__(self, layouts: Sequence[Layout], unit: float) -> None:
        self._layouts = layouts
        self._unit = unit
        self.private = np.array([layout.private for layout in layouts])
        self.mask_size = snapshot.mask_size(layouts)

        # Every component's bytes lie side by side in one row, so a packet is a masked copy.
        parts: list[tuple[str, str]] = []
        for index, layout in enumerate(layouts):
            for name, kind in layout.fields:
                if kind == "text":
                    parts += [(f"{index}.{name}.size", "u1"), (f"{index}.{name}", f"S{TEXT_BYTES}")]
                else:
                    parts.append((f"{index}.{name}", snapshot.NUMBERS[kind].format))
        self._encoded = np.zeros(0, parts)
        offsets = dict(self._encoded.dtype.fields or ())
        self._text_starts = [offsets[name][1] for name, code in parts if code[0] == "S"]
        sizes = [layout.largest_size for layout in layouts]
        self._component_of_byte = np.repeat(np.arange(len(layouts)), sizes)
        self._texts: dict[str, Array] = {}

        self.present = np.zeros((0, len(layouts)), bool)
        self.changed_at = np.zeros((0, len(layouts)), np.int64)
        self.state_changed_at = np.zeros(0, np.int64)  # the newest change that all may see
        self.line_changed_at = np.zeros(0, np.int64)
        self.shown = np.zeros(0, bool)
        self._line = np.zeros((4, 0))  # x and y at `line_changed_at`, dx, dy
        self.lines = np.zeros(0, LINE)

    def observe(self, tick: int, motion: Motion, components: Sequence[Columns]) -> None:
        if len(motion.x) > len(self.shown):
            self._grow(len(motion.x))
        self._observe_motion(tick, motion)
        self.shown[:] = False
        for index, columns in enumerate(components):
            changed = self._observe_component(index, columns)
            self.changed_at[changed, index] = tick
            if not self.private[index]:
                self.state_changed_at[changed] = tick
                self.shown |= columns.present

    def encode_states(self, ids: Array, present: Array, sent: Array) -> tuple[Array, Array]:
        """A padded record for each id, and a mask of the bytes in it that are to be sent."""
        start = np.hstack(
            [
                ids.astype("<u2")[:, None].view("u1"),
                np.packbits(present, axis=1, bitorder="little"),
                np.packbits(sent, axis=1, bitorder="little"),
            ]
        )
        fields = self._encoded.view("u1").reshape(len(self._encoded), -1)[ids]
        keep = sent[:, self._component_of_byte]
        for at in self._text_starts:
            keep[:, at : at + TEXT_BYTES] &= fields[:, at - 1, None] > _TEXT_PLACES
        return np.hstack([start, fields]), np.hstack([np.ones(start.shape, bool), keep])

    def _observe_motion(self, tick: int, motion: Motion) -> None:
        line = self._line
        now = line[:2] + line[2:] * (tick - self.line_changed_at)
        error = (now[0] - motion.x) ** 2 + (now[1] - motion.y) ** 2
        (strayed,) = (motion.placed & (error > STRAY**2)).nonzero()
        step = np.array([motion.dx[strayed], motion.dy[strayed]])
        step *= (abs(step) <= FASTEST_STEP).all(axis=0)  # faster than that is a teleport
        line[:2, strayed] = now[:, strayed] = motion.x[strayed], motion.y[strayed]
        line[2:, strayed] = (step / STEP_UNIT).round() * STEP_UNIT
        self.line_changed_at[strayed] = tick

        # Lines are sent as they stand now, which saves sending the tick at which they began.
        self.lines["x"], self.lines["y"] = ((now + BORDER) / self._unit + 0.5).clip(0, 0xFFFF)
        self.lines["dx"], self.lines["dy"] = line[2:] / STEP_UNIT

    def _observe_component(self, index: int, columns: Columns) -> Array:
        changed: Array = self.present[:, index] != columns.present
        self.present[:, index] = columns.present
        for (name, kind), column in zip(self._layouts[index].fields, columns.fields, strict=True):
            key = f"{index}.{name}"
            if kind == "text":
                changed |= self._observe_text(key, column)
            else:
                encoded = self._encoded[key]
                fresh = column.astype(encoded.dtype)
                changed |= encoded != fresh
                encoded[:] = fresh
        return changed

    def _observe_text(self, key: str, column: Array) -> Array:
        seen = self._texts.get(key, np.zeros(0, object))
        if len(seen) < len(column):
            seen = self._texts[key] = grown(seen, len(column), "")
        changed: Array = seen != column
        for row in changed.nonzero()[0]:
            seen[row] = column[row]
            text = str(column[row]).encode(errors="replace")[:TEXT_BYTES]
            self._encoded[key][row], self._encoded[f"{key}.size"][row] = text, len(text)
        return changed

    def _grow(self, size: int) -> None:
        self._encoded = grown(self._encoded, size)
        self.present = grown(self.present, size)
        self.changed_at = grown(self.changed_at, size)
        self.state_changed_at = grown(self.state_changed_at, size)
        self.line_changed_at = grown(self.line_changed_at, size)
        self.shown = grown(self.shown, size)
        self._line = grown(self._line, size, axis=1)
        self.lines = grown(self.lines, size)
        self.lines["id"] = np.arange(size)
