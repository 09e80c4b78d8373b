"""Measures how everything moved in a tick. Unlike Velocity, that stays true under any mod."""

import numpy as np

from game.components import Look, Position, Velocity
from game.engine.ecs.store import Store
from netcode.basics import TICK_SECONDS, Array, grown
from netcode.replication.changes import Motion


class MotionMeter:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._before = self._now = self._sample()
        self._motion: Motion | None = None

    def note(self) -> None:
        """Call once after each tick."""
        self._before, self._now, self._motion = self._now, self._sample(), None

    def measure(self) -> Motion:
        """Worked out only for the ticks that someone is sent."""
        if self._motion is None:
            velocity, look = map(self._store.table, (Velocity, Look))
            (entities, place), (earlier, from_place) = self._now, self._before
            if (size := len(entities)) > len(earlier):
                earlier, from_place = grown(earlier, size), grown(from_place, size, axis=1)
            step = place - from_place
            if len(
                new := (entities != earlier).nonzero()[0]
            ):  # for these, Velocity is the best guess
                guess = np.array([velocity.arrays["x"][new], velocity.arrays["y"][new]])
                step[:, new] = guess * velocity.present[new] * TICK_SECONDS
            radius = (look.arrays["size"] * look.present)[:size]
            self._motion = Motion(self._store.table(Position).present[:size], place, step, radius)
        return self._motion

    def _sample(self) -> tuple[Array, Array]:
        position = self._store.table(Position)
        place = np.empty((2, len(position.present)))
        place[0], place[1] = position.arrays["x"], position.arrays["y"]
        return self._store.entity_at.copy(), place
