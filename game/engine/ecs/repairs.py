"""Undoes a NaN or an absurdly large number in any field that clients are sent."""

import numpy as np

from game.engine.ecs.component import Component
from game.engine.ecs.store import Store
from netcode.basics import LARGEST_NUMBER, Array, grown
from netcode.compiled.kernel import Floats, kernel


class Repairs:
    """It runs after each of a mod's systems, so it looks at all the columns in one piece."""

    def __init__(self, store: Store) -> None:
        self._store, self._layout = store, -1
        self._fields: list[tuple[type[Component], str]] = []
        self._columns: list[Array] = []
        self._sound, self._fresh = np.zeros((2, 0))  # the columns, end to end

    def make(self) -> list[str]:
        """Puts the last sound values back, and returns the fields that needed it."""
        if self._layout != self._store.layout:
            self._follow_columns()
        if not self._columns:
            return []
        fresh, repaired = np.concatenate(self._columns, out=self._fresh), []
        if _count_unsound(fresh):
            wrong = ~(abs(fresh) < LARGEST_NUMBER)
            np.copyto(fresh, self._sound, where=wrong)
            for n in np.flatnonzero(self._by_field(wrong).any(axis=1)).tolist():
                self._columns[n][:], (kind, name) = self._by_field(fresh)[n], self._fields[n]
                repaired.append(f"{kind.__name__}.{name}")
        self._sound, self._fresh = fresh, self._sound
        return repaired

    def _by_field(self, whole: Array) -> Array:
        return whole.reshape(len(self._fields), -1)

    def _follow_columns(self) -> None:
        store, size = self._store, len(self._store.entity_at)
        known = (
            dict(zip(self._fields, self._by_field(self._sound), strict=True))
            if self._fields
            else {}
        )
        self._layout = store.layout
        self._fields = [
            (kind, name)
            for kind in store.tables
            for name, cell in kind._columns.items()
            if kind._layout and cell.kind is float
        ]
        self._columns = [store.tables[kind].arrays[name] for kind, name in self._fields]
        sound = [grown(known.get(each, np.zeros(0)), size) for each in self._fields]
        self._sound = np.concatenate([np.zeros(0), *sound])
        self._fresh = self._sound.copy()


@kernel
def _count_unsound(numbers: Floats) -> int:
    count = 0
    for n in range(len(numbers)):
        count += not abs(numbers[n]) < LARGEST_NUMBER
    return count
