"""Measures how everything moved in a tick. Unlike Velocity, that stays true under any mod."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.components import Line, Look, Position, Rectangle, Ring, Text, Velocity
from game.engine.ecs.component import Component
from game.engine.ecs.store import Store
from game.engine.ecs.table import Columns
from netcode.basics import TICK_SECONDS, Array, grown
from netcode.compiled.kernel import Flags, Floats, Ints, kernel
from netcode.replication.changes import Motion

REACHES: dict[type[Component], Callable[[Columns], Array]] = {
    Line: lambda a: np.maximum(np.hypot(a.x, a.y), np.hypot(a.to_x, a.to_y)) + a.width,
    Rectangle: lambda box: np.hypot(box.width, box.height) / 2,
    Ring: lambda ring: ring.radius,
    Text: lambda text: text.width + abs(text.y),
}


class _Columns(NamedTuple):
    entities: Ints
    has_position: Flags
    x: Floats
    y: Floats
    has_velocity: Flags
    velocity_x: Floats
    velocity_y: Floats
    has_look: Flags
    size: Floats


class MotionMeter:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.motion = Motion(np.zeros(0, bool), np.zeros((2, 0)), np.zeros((2, 0)), np.zeros(0))
        self._entities = np.zeros(0, np.int64)  # at the last tick
        self._follow_columns()

    def read(self) -> Motion:
        """With radii that take in all that is drawn, so that none of it is out of view too soon."""
        motion, tables = self.motion, self._store.tables
        for kind, reach in REACHES.items():
            if kind in tables:
                drawn = tables[kind].present[: len(motion.radius)]
                further = reach(tables[kind].columns)[: len(drawn)]
                np.maximum(motion.radius, further, out=motion.radius, where=drawn)
        return motion

    def note(self) -> None:
        """Call once after each tick."""
        if self._store.entity_at is not self._columns.entities:
            self._follow_columns()
        _measure(self.motion, self._entities, self._columns)

    def _follow_columns(self) -> None:
        entities = self._store.entity_at
        position, velocity, look = map(self._store.table, (Position, Velocity, Look))
        self._columns = _Columns(
            entities,
            *(position.present, position.arrays["x"], position.arrays["y"]),
            *(velocity.present, velocity.arrays["x"], velocity.arrays["y"]),
            *(look.present, look.arrays["size"]),
        )
        self.motion = Motion(*(grown(each, len(entities), axis=-1) for each in self.motion))
        self._entities = grown(self._entities, len(entities))


@kernel
def _measure(motion: Motion, before: Ints, now: _Columns) -> None:
    for row in range(len(before)):
        if now.entities[row] == before[row]:
            motion.step[0, row] = now.x[row] - motion.place[0, row]
            motion.step[1, row] = now.y[row] - motion.place[1, row]
        else:  # it is new, and Velocity is the best guess
            motion.step[0, row] = now.velocity_x[row] * now.has_velocity[row] * TICK_SECONDS
            motion.step[1, row] = now.velocity_y[row] * now.has_velocity[row] * TICK_SECONDS
        before[row], motion.placed[row] = now.entities[row], now.has_position[row]
        motion.place[0, row], motion.place[1, row] = now.x[row], now.y[row]
        motion.radius[row] = now.size[row] if now.has_look[row] else 0.0
