"""Measures how everything moved in a tick. Unlike Velocity, that stays true under any mod."""

import numpy as np

from game.components import Look, Position, Velocity
from game.engine.store import Store
from netcode.basics import TICK_SECONDS, grown
from netcode.ledger import Motion


class MotionMeter:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._entities = np.zeros(0, np.int64)
        self._place = np.zeros((2, 0))

    def measure(self) -> Motion:
        """Call once after each tick."""
        position, velocity, look = map(self._store.table, (Position, Velocity, Look))
        entities = self._store.entity_at * position.present
        place = np.array([position.arrays["x"], position.arrays["y"]])
        if len(entities) > len(self._entities):
            self._entities = grown(self._entities, len(entities))
            self._place = grown(self._place, len(entities), axis=1)
        step = place - self._place
        (new,) = (entities != self._entities).nonzero()
        if len(new):  # these have not moved yet, so Velocity is the best guess
            guess = np.array([velocity.arrays["x"][new], velocity.arrays["y"][new]])
            step[:, new] = guess * velocity.present[new] * TICK_SECONDS
        self._entities, self._place = entities, place
        radius = look.arrays["size"] * look.present
        return Motion(position.present, place[0], place[1], step[0], step[1], radius)
