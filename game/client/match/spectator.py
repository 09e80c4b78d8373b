"""Whom the camera is on: the player, or while they watch, someone who is still in the round."""

from game.components import Player, Position, State, Status
from game.engine.world.world import World

LINGER_SECONDS = 1.2  # on a death, to see what happened


class Spectator:
    def __init__(self) -> None:
        self.focus: int | None = None
        self._lingered = 0.0

    def follow(self, here: World, dt: float, watching: bool) -> int | None:
        if not watching:
            self.focus, self._lingered = here.own, 0.0
        elif self.focus not in _living(here):
            self._lingered += dt
            if self._lingered > LINGER_SECONDS or not here.has(self.focus or 0, Position):
                self.switch(here, 1)
        return self.focus

    def switch(self, here: World, step: int) -> None:
        if living := _living(here):
            at = living.index(self.focus) + step if self.focus in living else 0
            self.focus, self._lingered = living[at % len(living)], 0.0
        elif not here.has(self.focus or 0, Player):
            self.focus = None


def _living(here: World) -> list[int]:
    players = here.entities(here.rows(Player, Position))
    return [
        e for e in players if not (here.has(e, Status) and here.get(e, Status).state == State.DEAD)
    ]
