"""Runs the player's own entity ahead of the server, with the server's own systems."""

import math
from collections import deque
from collections.abc import Sequence
from typing import Any

import esper

from game.components import Aim, Input, Position, State, Status
from game.engine.ecs.component import Component, from_values, values_of
from game.engine.world.simulation import Simulation
from game.systems.client.interpolation import FURTHEST_SLIP, fade, follow_lines
from netcode.protocol import inputs

Values = dict[type[Component], tuple[Any, ...]]
TOLERANCE = 0.01  # floats travel as 32 bits
FRESH_TICKS = 6  # after a long frame, older ticks are too late for the server to hear of
# A mod may move players in a way that no client is told of. Prediction is given up when this many
# of the last snapshots were this many px from what it foresaw.
MOST_WRONG, JUDGED, WRONG = 20, 30, 2.0


class Prediction(esper.Processor):
    def __init__(
        self, here: Simulation, kinds: Sequence[type[Component]], may_give_up: bool
    ) -> None:
        self.ahead = (
            True  # or else the world stays at the newest snapshot, and errors are only counted
        )
        self.tick = 0.0  # to show; the world stands at the next whole tick
        self.input = inputs.NEUTRAL
        self.inputs: dict[int, bytes] = {}  # by tick, from the newest snapshot on
        self.mispredictions = 0
        self._world, self._kinds = here, kinds
        self._entity: int | None = None
        self._history: dict[int, Values] = {}
        self._confirmed = 0
        self._slip = 0j
        self._wrong: deque[bool] = deque(maxlen=JUDGED if may_give_up else 0)

    def reconcile(self, tick: int, entity: int, truth: Values) -> None:
        """Takes the server's word on a past tick. If it differs, plays on again from there."""
        here = self._world
        if not self.ahead and entity == self._entity and tick in self.inputs:
            self._play_until(tick)
        reached, guess = max(here.tick, tick), self._history.get(tick)
        same_life, self._entity, self._confirmed = entity == self._entity, entity, tick
        for past in [past for past in self.inputs if past < tick]:
            del self.inputs[past]
        if same_life and guess is not None:
            self._judge(guess, truth)
        if self.ahead and same_life and guess is not None and _agree(guess, truth):
            self._history = {t: values for t, values in self._history.items() if t >= tick}
            return
        before = self._place_at(here.tick)
        self._rewind(truth)
        if not self.ahead:
            return
        self._play_until(reached)
        after = self._place_at(reached)
        self._slip = self._slip + before - after if same_life and guess is not None else 0j
        if abs(self._slip) > FURTHEST_SLIP:
            self._slip = 0j

    def unconfirmed(self) -> list[tuple[int, Values]]:
        """Each tick that has been played, and that no snapshot has yet confirmed."""
        is_playing = self.ahead and self._entity is not None
        return [each for each in self._history.items() if is_playing and each[0] > self._confirmed]

    def first_press(self) -> tuple[int, Values] | None:
        """The first of those at which the first button went down."""

        def is_down(tick: int) -> int:
            return inputs.unpack(self.inputs.get(tick, inputs.NEUTRAL))[2] & 1

        presses = (each for each in self.unconfirmed() if is_down(each[0]) > is_down(each[0] - 1))
        return next(presses, None)

    def stop(self) -> None:
        self._entity, self.inputs = None, {}

    def process(self, dt: float) -> None:
        here = self._world
        if self._entity is None or not self._history:
            return
        goal = max(math.ceil(self.tick), self._confirmed)
        made = max(self._confirmed, *self.inputs, here.tick)
        if goal < made:  # the clock was set back
            self.inputs = {tick: packed for tick, packed in self.inputs.items() if tick <= goal}
            self._rewind(self._history[self._confirmed])
        held = self.inputs.get(made, inputs.NEUTRAL)
        for tick in range(made + 1, goal + 1):
            self.inputs[tick] = self.input if tick > goal - FRESH_TICKS else held
        if not self.ahead:
            return
        self._play_until(goal)

        self._slip *= fade(dt)
        if Position in self._history[goal]:
            now, previous = self._place_at(goal), self._place_at(max(goal - 1, self._confirmed))
            back = max(0.0, goal - self.tick) if abs(previous - now) < FURTHEST_SLIP else 0
            shown = now + (previous - now) * back + self._slip
            position = here.get(self._entity, Position)
            position.x, position.y = shown.real, shown.imag

    def _judge(self, guess: Values, truth: Values) -> None:
        # Only the server kills, so stopping dead is no fault of the prediction.
        if truth.get(Status, (None,))[0] != State.DEAD:
            foreseen, true = guess.get(Position, ()), truth.get(Position, ())
            self.mispredictions += not _close(foreseen, true)
            self._wrong.append(abs(complex(*foreseen) - complex(*true)) > WRONG)
            self.ahead &= sum(self._wrong) < MOST_WRONG

    def _rewind(self, truth: Values) -> None:
        assert self._entity is not None
        here = self._world
        for kind in self._kinds:
            if kind not in truth:
                here.remove(self._entity, kind)
        here.add(self._entity, Input(), *(from_values(kind, truth[kind]) for kind in truth))
        here.store.tick = self._confirmed
        self._history = {self._confirmed: dict(truth)}

    def _play_until(self, goal: int) -> None:
        here, entity = self._world, self._entity
        assert entity is not None
        while here.tick < goal:
            if not here.has(entity, Input):  # a predicted mod deleted it
                here.store.tick += 1
                self._history[here.tick] = {}
                continue
            follow_lines(here, here.tick + 1)
            if place := self._history[here.tick].get(Position):
                position = here.get(entity, Position)
                position.x, position.y = place  # in the place of what was drawn
            stick, packed = here.get(entity, Input), self.inputs.get(here.tick + 1, inputs.NEUTRAL)
            stick.x, stick.y, stick.buttons, aim = inputs.unpack(packed)
            if aim is not None and here.has(entity, Aim):
                here.get(entity, Aim).angle = aim
            here.step()
            held = here.store.components_of(entity)
            self._history[here.tick] = {k: values_of(held[k]) for k in self._kinds if k in held}

    def _place_at(self, tick: int) -> complex:
        return complex(*self._history.get(tick, {}).get(Position, ()))


def _agree(guess: Values, truth: Values) -> bool:
    return guess.keys() == truth.keys() and all(_close(guess[kind], truth[kind]) for kind in truth)


def _close(guess: tuple[Any, ...], truth: tuple[Any, ...]) -> bool:
    return guess == truth or all(
        math.isclose(a, b, rel_tol=1e-6, abs_tol=TOLERANCE) if isinstance(a, float) else a == b
        for a, b in zip(guess, truth, strict=False)
    )
