"""Measures how everything moved in a tick, and keeps its history. Unlike Velocity, that stays true
under any mod."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.components import (
    Bullet,
    Carried,
    Ghost,
    Line,
    Look,
    Player,
    Position,
    Rectangle,
    Ring,
    Text,
    Velocity,
)
from game.engine.ecs.component import Component
from game.engine.ecs.table import Columns
from game.engine.world.history import TICKS, History, no_history
from game.engine.world.simulation import Simulation
from netcode.basics import BEND, FASTEST_STEP, SETTLING_TICKS, TICK_SECONDS, Array, grown
from netcode.compiled.kernel import Flags, Floats, Ints, as_views, kernel
from netcode.replication.changes import Motion

REACHES: dict[type[Component], Callable[[Columns], Array]] = {
    Line: lambda a: np.maximum(np.hypot(a.x, a.y), np.hypot(a.to_x, a.to_y)) + a.width,
    Rectangle: lambda box: np.hypot(box.width, box.height) / 2,
    Ring: lambda ring: ring.radius,
    Text: lambda text: text.width + abs(text.y),
}
NEVER = -(1 << 30)
MUZZLE = 16.0  # px from a player's edge, within which what flies off is their shot


class _Columns(NamedTuple):
    entities: Ints
    has_position: Flags
    x: Floats
    y: Floats
    has_velocity: Flags
    velocity_x: Floats
    velocity_y: Floats
    has_look: Flags
    size: Floats
    is_player: Flags
    is_bullet: Flags
    is_carried: Flags
    is_ghost: Flags
    is_extrapolated: Flags


class _Courses(NamedTuple):
    turned: Flags
    first_step: Floats


class MotionMeter:
    def __init__(self, world: Simulation, extrapolated: str | None) -> None:
        self._world, self._store = world, world.store
        self._history = no_history()
        self._courses = _Courses(np.zeros(0, bool), np.zeros((2, 0)))
        flags, pairs = self._courses
        self._motion = Motion(flags, pairs, pairs, np.zeros(0), flags)
        self.extrapolate(extrapolated)

    @property
    def lags(self) -> Array:
        self._follow_columns()
        return self._history.lag

    def extrapolate(self, name: str | None) -> None:
        """What holds the component of this name is shown where it is about to be."""
        self._extrapolated, self._layout = name, -1

    def read(self) -> Motion:
        """With radii that take in all that is drawn, so that none of it is out of view too soon."""
        self._follow_columns()
        motion, tables = self._motion, self._store.tables
        for kind, reach in REACHES.items():
            if kind in tables:
                further = reach(tables[kind].columns)
                np.maximum(motion.radius, further, out=motion.radius, where=tables[kind].present)
        return motion

    def note(self) -> None:
        """Call once after each tick."""
        self._follow_columns()
        players = self._store.rows((Player, Position)).astype(
            np.int64, copy=False
        )  # as kernels want
        _measure(*self._views, players, self._store.tick)

    def _follow_columns(self) -> None:
        store = self._store
        if self._layout == store.layout:
            return
        position, velocity, look = map(store.table, (Position, Velocity, Look))
        chosen = next((k for k in store.tables if k.__name__ == self._extrapolated), Ghost)
        marks = Player, Bullet, Carried, Ghost, chosen
        self._layout, size = store.layout, len(store.entity_at)
        columns = _Columns(
            store.entity_at,
            *(position.present, position.arrays["x"], position.arrays["y"]),
            *(velocity.present, velocity.arrays["x"], velocity.arrays["y"]),
            *(look.present, look.arrays["size"]),
            *(store.columns_or_zeros(kind)[""] for kind in marks),
        )
        self._history = self._history.with_size(size)
        self._world.use_history(self._history)
        self._courses = _Courses(*(grown(each, size, axis=-1) for each in self._courses))
        motion = Motion(*(grown(each, size, axis=-1) for each in self._motion))
        self._motion = motion = motion._replace(behind=self._history.behind)
        history, courses = as_views(self._history), as_views(self._courses)
        self._views = as_views(motion), history, courses, as_views(columns)


@kernel
def _measure(
    motion: Motion, history: History, courses: _Courses, now: _Columns, players: Ints, tick: int
) -> None:
    for row in range(len(now.entities)):
        is_known = now.entities[row] == history.entities[row] and motion.placed[row]
        history.entities[row], motion.placed[row] = now.entities[row], now.has_position[row]
        if not now.has_position[row]:
            continue
        if is_known:
            _note_step(motion, history, courses, now, row, tick)
        else:
            _note_arrival(motion, history, courses, now, row, tick)
            _find_shooter(history, now, players, row)
        motion.place[0, row] = history.x[tick & TICKS - 1, row] = now.x[row]
        motion.place[1, row] = history.y[tick & TICKS - 1, row] = now.y[row]
        motion.radius[row] = now.size[row] if now.has_look[row] else 0.0
        # Nobody can foresee a player, or a thing that turns. But a bullet must be where it hits.
        is_erratic = now.is_carried[row] or (courses.turned[row] and not now.is_bullet[row])
        is_exempt = now.is_ghost[row] or now.is_extrapolated[row]
        history.behind[row] = (now.is_player[row] or is_erratic) and not is_exempt


def _note_step(
    motion: Motion, history: History, courses: _Courses, now: _Columns, row: int, tick: int
) -> None:
    x = motion.step[0, row] = now.x[row] - motion.place[0, row]
    y = motion.step[1, row] = now.y[row] - motion.place[1, row]
    if not tick & TICKS - 1:
        history.fastest[1, row], history.fastest[0, row] = history.fastest[0, row], 0.0
    if max(abs(x), abs(y)) > FASTEST_STEP:
        history.since[row] = history.news_at[row] = tick
        return
    if (
        x or y
    ):  # What moves may be a monster, whose touch cannot wait, unless its mode picks it out.
        history.news_at[row] = tick if now.is_extrapolated[row] else NEVER
    history.fastest[0, row] = max(history.fastest[0, row], abs(x) + abs(y))
    if tick - history.since[row] <= SETTLING_TICKS:
        courses.first_step[0, row], courses.first_step[1, row] = x, y
    elif max(abs(x - courses.first_step[0, row]), abs(y - courses.first_step[1, row])) > BEND:
        courses.turned[row] = True


def _note_arrival(
    motion: Motion, history: History, courses: _Courses, now: _Columns, row: int, tick: int
) -> None:
    """Its Velocity is the best guess at its step."""
    motion.step[0, row] = now.velocity_x[row] * now.has_velocity[row] * TICK_SECONDS
    motion.step[1, row] = now.velocity_y[row] * now.has_velocity[row] * TICK_SECONDS
    history.since[row] = history.news_at[row] = tick
    history.fastest[0, row] = history.fastest[1, row] = history.lag[row] = 0.0
    history.shooter[row] = courses.turned[row] = 0


def _find_shooter(history: History, now: _Columns, players: Ints, row: int) -> None:
    """A thing that flies off from where a player is belongs to them, with no word from its mod."""
    flies = now.has_velocity[row] and (now.velocity_x[row] or now.velocity_y[row])
    if now.is_player[row] or now.is_bullet[row] or not flies:
        return
    nearest = MUZZLE + now.size[row] * now.has_look[row]
    for n in range(len(players)):
        player = players[n]
        x, y = now.x[row] - now.x[player], now.y[row] - now.y[player]
        gap = math.sqrt(x * x + y * y) - now.size[player]
        if gap < nearest and _flies_from(now, row, player):
            nearest = gap
            history.shooter[row], history.lag[row] = now.entities[player], history.lag[player]


def _flies_from(now: _Columns, row: int, player: int) -> bool:
    """Whether its course leads out of that player, give or take a tick of their own running."""
    x, y = now.x[row] - now.x[player], now.y[row] - now.y[player]
    way_x, way_y = now.velocity_x[row], now.velocity_y[row]
    speed = math.sqrt(way_x * way_x + way_y * way_y)
    ahead: float = (x * way_x + y * way_y) / speed
    aside: float = abs(x * way_y - y * way_x) / speed
    radius: float = now.size[player]
    return ahead > -radius / 2 and aside <= radius
