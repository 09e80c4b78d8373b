"""The server's entities in the client's world, kept up to date from native snapshots."""

import numpy as np

from game.components import Heading, Position
from game.engine.ecs.component import Component, assign, from_values
from game.engine.world.simulation import Simulation
from game.systems.client.interpolation import Interpolation, Trajectory
from game.systems.client.prediction import Prediction, Values
from netcode.basics import NO_ENTITY
from netcode.protocol.notices import Scene
from netcode.protocol.snapshot import Snapshot, State, is_behind


class SnapshotApplier:
    def __init__(self, here: Simulation, scene: Scene, kinds: list[type[Component]]) -> None:
        """There is a kind for each of the scene's components."""
        layouts, self._kinds = scene.components, dict(enumerate(kinds))
        self._public = sum(1 << n for n, layout in enumerate(layouts) if not layout.private)
        self._world = here
        self._own_id: int | None = None
        self._own_truth: Values = {}
        self.entity_of: dict[int, int] = {}  # by id in a snapshot
        self.interpolation = Interpolation(here)
        self.prediction = Prediction(here, kinds, may_give_up=bool(scene.mods))

    def apply(self, snapshot: Snapshot) -> None:
        here, tick, own_id = self._world, snapshot.header.tick, snapshot.header.own
        if own_id != self._own_id:
            self._remove(self._own_id)
            self._remove(own_id)
            self._own_id, self._own_truth = own_id, {}
        lines = dict(zip(snapshot.line_ids.tolist(), snapshot.lines.tolist(), strict=True))
        for state in snapshot.states:
            if state.id == own_id:
                self._update_own(state)
            elif state.present:
                self._update(state, lines.get(state.id), tick)
            else:
                self._remove(state.id)

        row_of = here.store.row_of
        rows = np.array([row_of.get(self.entity_of.get(id_, 0), -1) for id_ in lines], np.int64)
        known = (rows >= 0) & here.store.table(Trajectory).present[rows]
        if known.any():
            fresh = snapshot.lines[known]
            self.interpolation.take_lines(rows[known], fresh, is_behind(fresh), tick)
            if snapshot.angles is not None:
                here.columns(Heading).angle[rows[known]] = snapshot.angles[known]
        self.interpolation.snapshot_ended(tick)

        if own_id == NO_ENTITY:
            here.set_own(None)
            self.prediction.stop()
            return
        if self.entity_of.get(own_id) not in row_of:
            self.entity_of[own_id] = here.spawn()
        here.set_own(self.entity_of[own_id])
        self.prediction.reconcile(tick, self.entity_of[own_id], self._own_truth)
        if not self.prediction.ahead and Position in self._own_truth:
            x, y = self._own_truth[Position]
            self.interpolation.measure(self.entity_of[own_id], x, y, tick)

    def _update_own(self, state: State) -> None:
        for index, kind in self._kinds.items():
            if index in state.values:
                self._own_truth[kind] = state.values[index]
            elif not state.present >> index & 1:
                self._own_truth.pop(kind, None)

    def _update(self, state: State, line: list[float] | None, tick: int) -> None:
        here = self._world
        entity = self.entity_of.get(state.id, 0)
        if entity not in here.store.row_of:
            if state.present & self._public != sum(1 << index for index in state.values):
                return  # a change to something whose arrival was lost; it will come again whole
            entity = self.entity_of[state.id] = here.spawn()
        held = here.store.components_of(entity)
        added: list[Component] = []
        for index, kind in self._kinds.items():
            if index not in state.values:
                if kind in held and not state.present >> index & 1:
                    here.remove(entity, kind)
            elif kind in held:
                assign(held[kind], state.values[index])
            else:
                added.append(from_values(kind, state.values[index]))
        if Trajectory in held and Position not in held:
            here.remove(entity, Trajectory)
        if line and Trajectory not in held:
            x, y, dx, dy = line
            added += Position(x, y), Trajectory(x, y, dx, dy, tick, since=tick)
        if added:
            here.add(entity, *added)
        if Trajectory not in held:
            self.interpolation.forget(entity)

    def _remove(self, wire_id: int | None) -> None:
        if wire_id in self.entity_of:
            entity = self.entity_of.pop(wire_id)
            self.interpolation.forget(entity)
            self._world.despawn(entity)
