"""Turns the buttons that players hold into Press and Release. It looks at every tick's input, so
it misses no short tap."""

from collections.abc import Sequence

from game.components import Frozen, Input, Player, State, Status
from game.engine.world.events import Press, Release
from game.engine.world.simulation import Simulation


class Buttons:
    def __init__(self, world: Simulation, labels: Sequence[str]) -> None:
        self._world, self._labels = world, labels
        self._is_wanted = any(each.event in (Press, Release) for each in world.ruleset.handlers)
        self._held: dict[int, int] = {}  # the bits, by entity

    def look(self) -> None:
        world = self._world
        if not self._is_wanted or world.round_time < 0:
            return
        rows = world.rows(Player, Input)
        rows = rows[world.columns(Input).buttons[rows] != 0]
        held = {e: world.get(e, Input).buttons for e in world.entities(rows) if self._can_act(e)}
        before, self._held = self._held, held
        for entity in held | before:
            now, was = held.get(entity, 0), before.get(entity, 0)
            for index, label in enumerate(self._labels):
                if label and (now ^ was) >> index & 1 and world.has(entity, Player):
                    world.emit((Press if now >> index & 1 else Release)(entity, label))

    def _can_act(self, entity: int) -> bool:
        parts = self._world.store.components_of(entity)
        is_dead = Status in parts and parts[Status].state == State.DEAD
        return not (is_dead or (Frozen in parts and self._world.tick < parts[Frozen].until))
