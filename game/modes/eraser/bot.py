"""Eraser's bot. It tries a ring of moves against the bullets near it, and takes the safest."""

import esper
import numpy as np

from game.api import touching, world
from game.components import Bot, Bullet, Input, Look, Position, Speed, Velocity

THINK_TICKS = 18  # 150 ms, about a person's reaction time
SIGHT = 150.0  # px
LOOK_AHEAD = 0.45  # s
COMFORT = 22.0  # px of clearance beyond which a bullet is no worry
WALL_COMFORT = 120.0
DAYDREAM = 0.01
CRUISE = 0.45  # of top speed

_ANGLES = np.linspace(0, 2 * np.pi, 12, endpoint=False)
_RING = np.exp(1j * _ANGLES)
MOVES = np.concatenate([[0], CRUISE * _RING, _RING])  # sticks, as x + yj


class Dodging(esper.Processor):
    def process(self, dt: float) -> None:
        here = world()
        if not len(bots := here.rows(Bot, Position, Look, Speed, Input)):
            return
        bots = bots[(bots + here.tick) % THINK_TICKS == 0]
        # Some are sharper than others, and most daydream now and then.
        bots = bots[np.sin(here.time * 1.1 + bots * 1.7) < 1 - DAYDREAM * (bots % 4)]
        if not len(bots):
            return
        position, velocity, stick = (
            here.columns(Position),
            here.columns(Velocity),
            here.columns(Input),
        )
        place = position.x + 1j * position.y
        moves = MOVES * here.columns(Speed).top[bots, None]

        # With nothing to dodge, a bot cruises along a slow curve of its own.
        wish = CRUISE * np.exp(1j * (bots * 2.4 + 2 * np.sin(here.time / 4 + bots)))
        cost = abs(MOVES - wish[:, None])

        end = place[bots, None] + moves * LOOK_AHEAD
        for along, side in ((end.real, here.backdrop.width), (end.imag, here.backdrop.height)):
            cost += 3 * np.maximum(0, 1 - np.minimum(along, side - along) / WALL_COMFORT)

        bot, bullet = touching(bots, here.rows(Bullet, Position, Look, Velocity), SIGHT)
        which = bots.searchsorted(bot)
        offset = (place[bullet] - place[bot])[:, None]
        closing = (velocity.x[bullet] + 1j * velocity.y[bullet])[:, None] - moves[which]
        when = (-(offset * closing.conj()).real / (abs(closing) ** 2 + 1e-9)).clip(0, LOOK_AHEAD)
        size = here.columns(Look).size
        clearance = abs(offset + closing * when) - (size[bot] + size[bullet])[:, None]
        worry = np.maximum(0, 1 - clearance / COMFORT) ** 2
        np.add.at(cost, which, 10 * worry / (1 + 3 * when / LOOK_AHEAD))

        best = MOVES[cost.argmin(axis=1)]
        stick.x[bots], stick.y[bots] = best.real, best.imag
