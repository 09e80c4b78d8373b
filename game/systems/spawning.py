"""Bullets that cross the map from its edges."""

import esper
import numpy as np

from game.components import Bullet, Look, Position, Shape, Velocity
from game.components.palette import BULLET_COLOUR
from game.engine.ecs.component import Component
from game.engine.world.world import World, world
from netcode.basics import Array

# A bullet exists this long before it crosses the edge, so that every client has heard of it.
APPROACH_SECONDS = 0.5
ADRIFT = 20  # px beyond the longest approach: something other than its velocity holds it off
SWEEP_TICKS = 15  # a bullet that has left the map is harmless, so there is no hurry
PATHS_FOR_EACH_BULLET = 4


class BulletStorm(Component):
    """Spawn one entity with this, and Spawning keeps `count` bullets flying. Each component of a
    bullet's velocity is between `slowest` and `fastest` in size, in pixels a second."""

    count: int = 500
    size: float = 5.0
    slowest: float = 40.0
    fastest: float = 200.0


class _Stormy(Component):
    """Marks the storm's own bullets, so that a mod's neither count nor get swept away."""


class Spawning(esper.Processor):
    """Replaces the bullets that leave the map. At first it fills the map as if it had long run."""

    def __init__(self) -> None:
        self._filled = False

    def process(self, dt: float) -> None:
        here = world()
        for entity in here.entities(here.rows(BulletStorm))[:1]:
            storm = here.get(entity, BulletStorm)
            if here.tick % SWEEP_TICKS == 0:
                for bullet in here.entities(_departed(here, storm)):
                    here.despawn(bullet)
            space = here._store.limit - len(here._store.row_of)
            if (missing := min(space, storm.count - len(here.rows(_Stormy)))) > 0:
                paths = _approaching if self._filled else _under_way
                for x, y, vx, vy in np.vstack(paths(here, storm, missing)).T.tolist():
                    look = Look(Shape.SPARK, storm.size, BULLET_COLOUR)
                    here.spawn(Position(x, y), Velocity(vx, vy), look, Bullet(), _Stormy())
            self._filled = True


def _departed(here: World, storm: BulletStorm) -> Array:
    rows = here.rows(_Stormy, Position, Velocity)
    position, velocity = here.columns(Position), here.columns(Velocity)
    gone = np.zeros(len(rows), bool)
    for place, speed, side in (
        (position.x[rows], velocity.x[rows], here.backdrop.width),
        (position.y[rows], velocity.y[rows], here.backdrop.height),
    ):
        outward = place - side / 2
        beyond = abs(outward) - side / 2
        gone |= (beyond > storm.size) & (outward * speed > 0)
        gone |= beyond > storm.fastest * APPROACH_SECONDS + ADRIFT
    departed: Array = rows[gone]
    return departed


def _entering(here: World, storm: BulletStorm, count: int) -> tuple[Array, Array]:
    """Points on the edges and velocities that head inward, each as a row of x and a row of y."""
    sides = np.array([[here.backdrop.width], [here.backdrop.height]])
    place = here.random.random((2, count)) * sides
    velocity = here.random.uniform(storm.slowest, storm.fastest, (2, count))
    velocity *= here.random.choice((-1, 1), (2, count))
    axis, each = here.random.integers(2, size=count), np.arange(count)
    place[axis, each] = np.where(velocity[axis, each] > 0, 0, sides[axis, 0])
    return place, velocity


def _approaching(here: World, storm: BulletStorm, count: int) -> tuple[Array, Array]:
    place, velocity = _entering(here, storm, count)
    return place - velocity * APPROACH_SECONDS, velocity


def _under_way(here: World, storm: BulletStorm, count: int) -> tuple[Array, Array]:
    """At any moment, a path is as likely to be in use as it takes long to fly."""
    place, velocity = _entering(here, storm, count * PATHS_FOR_EACH_BULLET)
    sides = np.array([[here.backdrop.width], [here.backdrop.height]])
    seconds = ((np.where(velocity > 0, sides, 0) - place) / velocity).min(axis=0)
    chosen = here.random.choice(len(seconds), count, replace=False, p=seconds / seconds.sum())
    flown = seconds[chosen] * here.random.random(count)
    return place[:, chosen] + velocity[:, chosen] * flown, velocity[:, chosen]
