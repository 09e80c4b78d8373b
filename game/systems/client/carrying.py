"""Draws a carried thing with its carrier, who may be ahead of the server or behind it."""

from typing import NamedTuple

from game.components import Carried, Position
from game.engine.world.simulation import Simulation
from game.systems.carrying import loads, put
from game.systems.client.interpolation import FURTHEST_SLIP, fade


class Drawn(NamedTuple):
    by: int | None
    place: complex
    slip: complex  # from where it belongs


class Carrying:
    """A thing glides to its carrier, and back to its own path when it is let go."""

    def __init__(self, here: Simulation) -> None:
        self._world = here
        self._drawn: dict[int, Drawn] = {}

    def process(self, dt: float) -> None:
        """Call it once everything else is where it is drawn."""
        here, carried = self._world, dict(loads(self._world))
        for thing in {*carried, *self._drawn}:
            last = self._drawn.pop(thing, None)
            if not here.has(thing, Position):
                continue
            loose = complex(*here.get(thing, Position))
            by = here.get(thing, Carried).by if thing in carried else None
            place, last = carried.get(thing, loose), last or Drawn(None, loose, 0j)
            slip = last.slip * fade(dt) if by == last.by else last.place - place
            slip *= abs(slip) < FURTHEST_SLIP
            put(here, thing, place + slip)
            if by is not None or abs(slip) > 0.1:
                self._drawn[thing] = Drawn(by, place + slip, slip)
