"""Draws a carried thing with a carrier who is shown in the present, and starts one's own throw.

With a carrier who is shown behind, the thing's own past is in the right place already.
"""

import cmath
from typing import NamedTuple

from game.components import Carried, Heading, Position
from game.engine.world.simulation import Simulation
from game.systems.carrying import loads, put
from game.systems.client.interpolation import FURTHEST_SLIP, Interpolation, fade
from game.systems.client.prediction import Prediction
from netcode.basics import TICK_RATE

LOOSE, THROWN = 0, -1  # in the place of a carrier


class Drawn(NamedTuple):
    by: int
    place: complex
    motion: complex = 0j  # px a second, of a throw
    slip: complex = 0j  # from where it belongs


class Carrying:
    """A thing glides to its carrier, and back to its own path when it is let go."""

    def __init__(self, here: Simulation, paths: Interpolation, prediction: Prediction) -> None:
        self._world, self._paths, self._prediction = here, paths, prediction
        self._drawn: dict[int, Drawn] = {}

    def process(self, dt: float) -> None:
        """Call it once everything else is where it is drawn."""
        here = self._world
        carried = {
            thing: self._thrown(thing, carrier) or Drawn(carrier, place)
            for thing, carrier, place in loads(here)
            if not self._paths.is_behind(carrier)
        }
        for thing in {*carried, *self._drawn}:
            last = self._drawn.pop(thing, None)
            if not here.has(thing, Position):
                continue
            loose = Drawn(LOOSE, complex(*here.get(thing, Position)))
            due, last = carried.get(thing, loose), last or loose
            jump = last.place + last.motion * dt - due.place
            slip = last.slip * fade(dt) if due.by == last.by else jump
            slip *= abs(slip) < FURTHEST_SLIP
            put(here, thing, due.place + slip)
            if due.by != LOOSE or abs(slip) > 0.1:
                self._drawn[thing] = due._replace(place=due.place + slip, slip=slip)

    def _thrown(self, thing: int, carrier: int) -> Drawn | None:
        held = self._world.get(thing, Carried)
        if carrier != self._world.own or not held.throw:
            return None
        if not (press := self._prediction.first_press()) or Position not in press[1]:
            return None
        tick, parts = press
        facing = cmath.rect(1, parts.get(Heading, (0,))[0])
        flown = held.throw * max(0, self._prediction.tick - tick) / TICK_RATE
        place = complex(*parts[Position]) + complex(held.x + flown, held.y) * facing
        return Drawn(THROWN, place, facing * held.throw)
