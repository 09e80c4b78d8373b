"""The columns of one kind of component, with a row for every entity of a world."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

import numpy as np

from game.engine.ecs.component import Component, bind
from netcode.basics import Array, grown


class Columns:
    """A numpy array for each field of a component. Index them with `World.rows`."""

    def __setattr__(self, name: str, values: Any) -> None:
        getattr(self, name)[:] = values  # rebinding would part the array from its components

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Array: ...


class Table:
    def __init__(self, kind: type[Component], capacity: int) -> None:
        self.kind = kind
        self.columns = Columns()
        self.arrays: dict[str, Array] = vars(self.columns)
        self.present = np.zeros(0, bool)
        self.holders = 0
        # Those that depend on `present`, each with the table of its first kind unless it is this.
        self.queries: dict[object, Table | None] = {}
        self._cells: dict[str, Any] = {}
        for name, cell in kind._columns.items():
            self.arrays[name] = np.zeros(0, cell.storage.dtype)
        self.grow(capacity)

    def grow(self, capacity: int) -> None:
        self.present = grown(self.present, capacity)
        for name, array in self.arrays.items():
            is_text = array.dtype == object
            array = self.arrays[name] = grown(array, capacity, "" if is_text else 0)
            self._cells[name] = array if is_text else array.data

    def attach(self, row: int, component: Component) -> None:
        for name, cells in self._cells.items():
            cells[row] = component._cells[name][0]
        bind(component, self._cells, row)
        self.present[row] = True
        self.holders += 1

    def detach(self, component: Component) -> None:
        row = component._row
        own = defaultdict(list, {name: [cells[row]] for name, cells in self._cells.items()})
        bind(component, own, 0)
        self.present[row] = False
        self.holders -= 1


def is_attached(component: Component) -> bool:
    return not isinstance(component._cells, defaultdict)
