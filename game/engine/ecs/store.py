"""Keeps one esper world and its numpy columns in step.

esper owns the entities and the component objects, and tells this of each change. Each entity also
has a row, the same in every table, which doubles as its id in a snapshot.
"""

import contextlib
import copy
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

import esper
import numpy as np

from game.engine.advice import advise, place_of_caller
from game.engine.ecs.component import Component
from game.engine.ecs.esper_context import EsperContext
from game.engine.ecs.table import Table, is_attached
from netcode.basics import MOST_ENTITIES, TICK_RATE, Array, grown

FIRST_CAPACITY = 64
MOST_SPAWNED = 63_000  # the other ids are kept for players


class Store:
    def __init__(self, rest_ticks: int = TICK_RATE) -> None:
        """A freed row rests for `rest_ticks`, so that no client takes a new entity for the old."""
        self.tick = 0
        self.entity_at = np.zeros(FIRST_CAPACITY, np.int64)  # 0 in a free row
        self.row_of: dict[int, int] = {}
        self.tables: dict[type[Component], Table] = {}
        self.layout = 0  # rises whenever there are other tables, or their columns have moved
        self.limit = MOST_SPAWNED if rest_ticks else MOST_ENTITIES  # a client takes what comes
        self.origins: dict[int, str] = {}  # the mod's line that last gave each entity a component
        self.notes_origins = False
        self._kept: dict[tuple[int, type], object] = {}
        self._rest_ticks = rest_ticks
        self._rows_used = 0
        self._resting: deque[tuple[int, int]] = deque()
        self._queries: dict[object, Array] = {}
        self.context = EsperContext(self)
        self.activate = self.context.activate

    def close(self) -> None:
        self.context.close()

    def table(self, kind: type[Component]) -> Table:
        if kind not in self.tables:
            if not (isinstance(kind, type) and issubclass(kind, Component)):
                raise TypeError(f"{kind!r} has no columns: make it a subclass of Component")
            self.tables[kind] = Table(kind, len(self.entity_at))
            self.layout += 1
        return self.tables[kind]

    def drop_table(self, kind: type[Component]) -> None:
        del self.tables[kind]
        self.layout += 1
        self._queries.clear()
        for table in self.tables.values():
            table.queries.clear()

    def columns_or_zeros(self, kind: type[Component]) -> dict[str, Array]:
        """By field, and under "" who holds it. They are good until the `layout` changes. It makes
        no table, which every client would have to be told of."""
        table = self.tables.get(kind) or Table(kind, len(self.entity_at))
        return {"": table.present, **table.arrays}

    def has_any(self, kind: type[Component]) -> bool:
        """Unlike `rows`, it makes no table, which every client would have to be told of."""
        return kind in self.tables and self.tables[kind].holders > 0

    def holders(self, kind: type[Component]) -> list[int]:
        table = self.tables.get(kind)
        return self.entity_at[self.rows((kind,))].tolist() if table and table.holders else []

    def components_of(self, entity: int) -> dict[type, Any]:
        return self.context.entities.get(entity, {})

    def rows(
        self, kinds: tuple[type[Component], ...], without: type[Component] | None = None
    ) -> Array:
        key = kinds, without
        if (rows := self._queries.get(key)) is None:
            first = self.table(kinds[0])
            mask, first.queries[key] = first.present, None
            for table in map(self.table, kinds[1:]):
                mask, table.queries[key] = mask & table.present, first
            if without:
                mask, self.table(without).queries[key] = mask & ~self.table(without).present, first
            rows = self._queries[key] = mask.nonzero()[0]
            rows.flags.writeable = False
        return rows

    @contextlib.contextmanager
    def for_a_player(self) -> Iterator[None]:
        """Opens the ids that are kept for players."""
        limit, self.limit = self.limit, MOST_ENTITIES
        try:
            yield
        finally:
            self.limit = limit

    @contextlib.contextmanager
    def keeping(self, entity: int, components: Iterable[object]) -> Iterator[None]:
        """Meanwhile, adding another of the same class leaves each of these in its place."""
        before, self._kept = self._kept, {(entity, type(each)): each for each in components}
        try:
            yield
        finally:
            self._kept = before

    def spawn(self, components: Iterable[object]) -> int:
        self.activate()
        return esper.create_entity(*map(_instance, components))

    def add(self, entity: int, components: Iterable[object]) -> None:
        self.activate()
        for component in components:
            esper.add_component(entity, _instance(component))

    def remove(self, entity: int, kind: type) -> None:
        if kind in self.components_of(entity):
            self.activate()
            esper.remove_component(entity, kind)

    def despawn(self, entity: int) -> None:
        if entity in self.row_of:
            self.activate()
            esper.delete_entity(entity, immediate=True)

    def entity_added(self, entity: int) -> None:
        row = self.row_of[entity] = self._free_row()
        self.entity_at[row] = entity

    def entity_removed(self, entity: int) -> None:
        row = self.row_of.pop(entity)
        self.entity_at[row] = 0
        self.origins.pop(entity, None)
        self._resting.append((self.tick, row))

    def component_added(self, entity: int, component: object) -> object:
        if self._kept:
            component = self._kept.get((entity, type(component)), component)
        if self.notes_origins and (place := place_of_caller()):
            self.origins[entity] = place
        if isinstance(component, type):
            advise(f"{component.__name__} is a class: write {component.__name__}()")
        if isinstance(component, Component):
            if is_attached(component):
                component = copy.copy(component)  # a cell belongs to one entity
            table = self.table(type(component))
            table.attach(self.row_of[entity], component)
            self._forget_queries(table, component._row)
        return component

    def component_removed(self, component: object) -> None:
        if isinstance(component, Component):
            table = self.tables[type(component)]
            self._forget_queries(table, component._row)
            table.detach(component)

    def _forget_queries(self, table: Table, row: int) -> None:
        """So a new shot, which has a Position, leaves the players' queries as they are."""
        for key, first in table.queries.items():
            if first is None or first.present[row]:
                self._queries.pop(key, None)

    def _free_row(self) -> int:
        if len(self.row_of) >= self.limit:
            raise OverflowError(
                f"a world holds at most {MOST_SPAWNED:,} entities. "
                "Spawn fewer, or give each a Lifetime"
            )
        full = self._rows_used == MOST_ENTITIES
        if self._resting and (full or abs(self.tick - self._resting[0][0]) >= self._rest_ticks):
            return self._resting.popleft()[1]
        if self._rows_used == len(self.entity_at):
            self.entity_at = grown(self.entity_at, min(self._rows_used * 3 // 2, MOST_ENTITIES))
            for table in self.tables.values():
                table.grow(len(self.entity_at))
            self.layout += 1
        self._rows_used += 1
        return self._rows_used - 1


def _instance(component: object) -> object:
    if isinstance(component, type):
        raise TypeError(f"{component.__name__} is a class: write {component.__name__}()")
    return component
