"""The one way by which a person's stick and buttons reach a world.

Every gateway leaves inputs here, and the match takes one for each person as a tick begins.
"""

import numpy as np

from game.components import Aim, Input
from game.engine.world.simulation import Simulation
from netcode.basics import Array, grown
from netcode.compiled.kernel import as_views
from netcode.replication.input_queue import InputQueue, Numbers, Played
from server.matches.seat import Seat


class Inputs:
    def __init__(self, world: Simulation) -> None:
        self.at_once = False  # while the world runs slower than the clocks that stamp them
        self._world, self._queue = world, InputQueue()
        self._slot_of: dict[Seat, int] = {}
        self._slot_by_id = np.zeros(0, np.int64)  # the same, for a crowd at once
        self._sticks = world.columns(Input)
        self._played: Played
        self._layout = -1

    def connect(self, seat: Seat) -> None:
        """To its present life. A bot is steered by the mode's own system."""
        if seat.bot:
            return
        if seat not in self._slot_of:
            slot = self._slot_of[seat] = self._queue.open()
            if seat.id >= len(self._slot_by_id):
                self._slot_by_id = grown(self._slot_by_id, 2 * seat.id + 1)
            self._slot_by_id[seat.id] = slot
        self._queue.connect(self._slot_of[seat], seat.row)

    def close(self, seat: Seat) -> None:
        if seat in self._slot_of:
            self._queue.close(self._slot_of.pop(seat))

    def put(self, seat: Seat, last_tick: int, packed: bytes, seen_tick: int) -> None:
        """Inputs for the ticks up to `last_tick`, as a native packet has them. `seen_tick` is that
        of the client's newest snapshot."""
        if (slot := self._slot_of.get(seat)) is not None:
            last_tick = 0 if self.at_once else last_tick
            self._queue.put(slot, last_tick, packed, seen_tick, self._world.store.tick)

    def hold(self, seat_ids: Array | int, x: Numbers, y: Numbers, buttons: Numbers = 0) -> None:
        """Inputs that have no tick: each stands until the next."""
        self._queue.hold(self._slot_by_id[seat_ids], x, y, buttons)

    def rows_of(self, seat_ids: Array) -> Array:
        """Of people's present lives."""
        return self._queue.rows_of(self._slot_by_id[seat_ids])

    def release(self, seat: Seat) -> None:
        if seat in self._slot_of:
            self._queue.clear(self._slot_of[seat])

    def apply(self, lags: Array) -> None:
        """For the coming tick. Each person's lag goes into their row of `lags`."""
        if not self._slot_of:
            return
        store = self._world.store
        if self._layout != store.layout:
            self._layout = store.layout
            stick, aims = self._sticks, store.columns_or_zeros(Aim)["angle"]
            self._played = as_views(Played(stick.x, stick.y, stick.buttons, aims, lags))
        self._queue.take(store.tick + 1, self._played)
