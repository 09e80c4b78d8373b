"""Keeps one esper world and its numpy columns in step.

esper owns the entities and the component objects. Each entity also has a row, the same in every
table, which doubles as its id on the wire.
"""

import copy
import itertools
from collections import deque
from collections.abc import Iterable

import esper
import numpy as np

from game.engine.ecs.component import Component
from game.engine.ecs.table import Table, is_attached
from netcode.basics import MOST_ENTITIES, TICK_RATE, Array, grown

FIRST_CAPACITY = 64
_world_numbers = itertools.count()


class _Canary:
    """No entity has one. esper replaces its cached query for it after any structural change."""


class Store:
    def __init__(self, rest_ticks: int = TICK_RATE) -> None:
        """A freed row rests for `rest_ticks`, so that no client takes a new entity for the old."""
        self.tick = 0
        self.entity_at = np.zeros(FIRST_CAPACITY, np.int64)  # 0 in a free row
        self.row_of: dict[int, int] = {}
        self.tables: dict[type[Component], Table] = {}
        self._name = f"world {next(_world_numbers)}"
        self._rest_ticks = rest_ticks
        self._attached: dict[int, dict[type[Component], Component]] = {}
        self._rows_used = 0
        self._resting: deque[tuple[int, int]] = deque()
        self._queries: dict[object, Array] = {}
        self.activate()
        self._canary = esper.get_component(_Canary)

    def activate(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def close(self) -> None:
        if esper.current_world == self._name:
            esper.switch_world("default")
        esper.delete_world(self._name)

    def table(self, kind: type[Component]) -> Table:
        if kind not in self.tables:
            if not (isinstance(kind, type) and issubclass(kind, Component)):
                raise TypeError(f"{kind!r} has no columns: make it a subclass of Component")
            self.tables[kind] = Table(kind, len(self.entity_at))
        return self.tables[kind]

    def components_of(self, entity: int) -> dict[type[Component], Component]:
        return self._attached.get(entity, {})

    def rows(
        self, kinds: tuple[type[Component], ...], without: type[Component] | None = None
    ) -> Array:
        key = kinds, without
        if (rows := self._queries.get(key)) is None:
            mask = self.entity_at != 0
            for kind in kinds:
                mask &= self.table(kind).present
                self.table(kind).queries.add(key)
            if without:
                mask &= ~self.table(without).present
                self.table(without).queries.add(key)
            rows = self._queries[key] = mask.nonzero()[0]
            rows.flags.writeable = False
        return rows

    def spawn(self, components: Iterable[object]) -> int:
        self.reconcile()
        row = self._free_row()
        entity = esper.create_entity()
        self._seat(entity, row)
        self._settle()
        self.add(entity, components)
        return entity

    def add(self, entity: int, components: Iterable[object]) -> None:
        self.reconcile()
        if entity not in self.row_of:
            raise KeyError(f"entity {entity} does not exist")
        for component in components:
            if isinstance(component, type):
                raise TypeError(f"{component.__name__} is a class: write {component.__name__}()")
            if isinstance(component, Component):
                component = self._attach(entity, component)
            esper.add_component(entity, component)
        self._settle()

    def remove(self, entity: int, kind: type) -> None:
        self.reconcile()
        if entity in self.row_of and esper.has_component(entity, kind):
            esper.remove_component(entity, kind)
            self._detach(entity, kind)
            self._settle()

    def despawn(self, entity: int) -> None:
        self.reconcile()
        if entity in self.row_of:
            esper.delete_entity(entity, immediate=True)
            self._unseat(entity)
            self._settle()

    def reconcile(self) -> None:
        """Follows the changes that were made through esper directly."""
        self.activate()
        if doomed := esper._dead_entities:
            # esper raises for ever if one of these is already gone, and has no call to mend that.
            doomed.intersection_update(esper.get_entities())
            esper.clear_dead_entities()
        if esper.get_component(_Canary) is self._canary:
            return
        for entity in sorted(self.row_of.keys() - set(esper.get_entities())):
            self._unseat(entity)
        for entity in list(esper.get_entities()):
            self._reconcile_entity(entity)
        self._settle()

    def _reconcile_entity(self, entity: int) -> None:
        if entity not in self.row_of:
            try:
                self._seat(entity, self._free_row())
            except OverflowError:
                for surplus in set(esper.get_entities()) - self.row_of.keys():
                    esper.delete_entity(surplus, immediate=True)
                raise
        held: tuple[object, ...] = esper.components_for_entity(entity)
        wanted = {type(part): part for part in held if isinstance(part, Component)}
        attached = self._attached[entity]
        for kind in attached.keys() - wanted.keys():
            self._detach(entity, kind)
        for kind, component in wanted.items():
            if attached.get(kind) is not component:
                esper.add_component(entity, self._attach(entity, component))

    def _settle(self) -> None:
        self._canary = esper.get_component(_Canary)

    def _attach(self, entity: int, component: Component) -> Component:
        kind = type(component)
        self._detach(entity, kind)
        if is_attached(component):
            component = copy.copy(component)  # a cell belongs to one entity
        table = self.table(kind)
        table.attach(self.row_of[entity], component)
        self._attached[entity][kind] = component
        self._forget_queries(table)
        return component

    def _detach(self, entity: int, kind: type) -> None:
        if (component := self._attached[entity].pop(kind, None)) is not None:
            self.tables[kind].detach(component)
            self._forget_queries(self.tables[kind])

    def _forget_queries(self, table: Table) -> None:
        while table.queries:
            self._queries.pop(table.queries.pop(), None)

    def _seat(self, entity: int, row: int) -> None:
        self.entity_at[row], self.row_of[entity], self._attached[entity] = entity, row, {}

    def _unseat(self, entity: int) -> None:
        for kind in list(self._attached[entity]):
            self._detach(entity, kind)
        del self._attached[entity]
        row = self.row_of.pop(entity)
        self.entity_at[row] = 0
        self._resting.append((self.tick, row))

    def _free_row(self) -> int:
        full = self._rows_used == MOST_ENTITIES
        if self._resting and (full or abs(self.tick - self._resting[0][0]) >= self._rest_ticks):
            return self._resting.popleft()[1]
        if full:
            raise OverflowError(f"a world holds at most {MOST_ENTITIES} entities")
        if self._rows_used == len(self.entity_at):
            self.entity_at = grown(self.entity_at, min(self._rows_used * 3 // 2, MOST_ENTITIES))
            for table in self.tables.values():
                table.grow(len(self.entity_at))
        self._rows_used += 1
        return self._rows_used - 1
