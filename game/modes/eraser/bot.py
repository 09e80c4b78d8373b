"""Eraser's bot. It tries a ring of moves against the bullets near it, and takes the safest.

An arena can have 1,000 bots, each weighing 25 moves, so the costs are worked out on columns. In
those, a place or a velocity is the complex number x + yj. Each cost has a row for each bot, and a
column for each move.
"""

from typing import Any

import esper
import numpy as np
from numpy.typing import NDArray

from game.api import touching, world
from game.components import Bot, Bullet, Input, Look, Position, Speed, Velocity

Array = NDArray[Any]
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
        if len(bots := bots_that_think_now()):
            cost = cost_of_straying(bots) + cost_of_walls(bots) + cost_of_bullets(bots)
            best = MOVES[cost.argmin(axis=1)]
            stick = world().columns(Input)
            stick.x[bots], stick.y[bots] = best.real, best.imag


def bots_that_think_now() -> Array:
    """They take turns. Some are sharper than others, and most daydream now and then."""
    bots = world().rows(Bot, Position, Look, Speed, Input)
    if not len(bots):
        return bots
    bots = bots[(bots + world().tick) % THINK_TICKS == 0]
    is_awake = np.sin(world().time * 1.1 + bots * 1.7) < 1 - DAYDREAM * (bots % 4)
    awake: Array = bots[is_awake]
    return awake


def cost_of_straying(bots: Array) -> Array:
    """With nothing to dodge, a bot cruises along a slow curve of its own."""
    wish = CRUISE * np.exp(1j * (bots * 2.4 + 2 * np.sin(world().time / 4 + bots)))
    cost: Array = abs(MOVES - wish[:, None])
    return cost


def cost_of_walls(bots: Array) -> Array:
    """It rises as a move ends nearer to an edge of the map."""
    end, backdrop = pairs_of(Position, bots) + velocities_of(bots) * LOOK_AHEAD, world().backdrop
    cost = np.zeros(end.shape)
    for along, side in (end.real, backdrop.width), (end.imag, backdrop.height):
        to_the_edge = np.minimum(along, side - along)
        cost += 3 * np.maximum(0, 1 - to_the_edge / WALL_COMFORT)
    return cost


def cost_of_bullets(bots: Array) -> Array:
    """It rises the closer a bullet would come, and the sooner."""
    bot, bullet = touching(bots, world().rows(Bullet, Position, Look, Velocity), SIGHT)
    offset = pairs_of(Position, bullet) - pairs_of(Position, bot)
    closing = pairs_of(Velocity, bullet) - velocities_of(bot)
    nearest_at = -(offset * closing.conj()).real / (abs(closing) ** 2 + 1e-9)
    nearest_at = nearest_at.clip(0, LOOK_AHEAD)
    size = world().columns(Look).size
    clearance = abs(offset + closing * nearest_at) - (size[bot] + size[bullet])[:, None]
    worry = np.maximum(0, 1 - clearance / COMFORT) ** 2
    cost = np.zeros((len(bots), len(MOVES)))
    np.add.at(cost, bots.searchsorted(bot), 10 * worry / (1 + 3 * nearest_at / LOOK_AHEAD))
    return cost


def velocities_of(bots: Array) -> Array:
    """What each move would give each bot."""
    velocities: Array = MOVES * world().columns(Speed).top[bots, None]
    return velocities


def pairs_of(kind: type[Position | Velocity], rows: Array) -> Array:
    columns = world().columns(kind)
    pairs: Array = columns.x[rows, None] + 1j * columns.y[rows, None]
    return pairs
