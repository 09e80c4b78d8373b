"""Where a client shows what it does not control.

Things follow their lines to the tick that the player's own ball has reached, so that what is seen
is what hits. The server marks what cannot be foreseen, such as other players, and that is shown
between two past snapshots.
"""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

import esper
import numpy as np

from game.components import Bullet, Look, Player, Position
from game.engine.ecs.component import Component
from game.engine.world.simulation import Simulation
from game.engine.world.world import Part, World
from netcode.basics import BEND, SETTLING_TICKS, Array

SLIP_SECONDS = 0.06  # a correction fades to a third in this time
FURTHEST_SLIP = 160.0  # px; a larger one is a teleport, and is shown as one
GUESS_TICKS = 12  # how long another player glides on when snapshots are late
TRACK_TICKS = 60  # how far back a thing that has just turned is taken to have gone straight


class Trajectory(Component):
    """At `tick` the entity was at (x, y) and moved by (dx, dy). `slip` is what is left of the
    difference from the line before. It has been in view `since` that tick."""

    x: float = 0.0
    y: float = 0.0
    dx: float = 0.0
    dy: float = 0.0
    tick: float = 0.0
    slip_x: float = 0.0
    slip_y: float = 0.0
    since: float = 0.0
    bent: bool = False


@dataclass
class Track:
    """An entity's tick, x and y at the last snapshots."""

    samples: deque[tuple[float, float, float]] = field(default_factory=lambda: deque(maxlen=32))
    step: complex | None = None  # at the newest, where it is known
    slip: complex = 0j

    def at(self, tick: float) -> tuple[float, float]:
        later = self.samples[-1]
        if tick > later[0] and self.step is not None:
            onward = self.step * min(tick - later[0], GUESS_TICKS)
            return later[1] + onward.real, later[2] + onward.imag
        for earlier in reversed(self.samples):
            if earlier[0] <= tick and earlier is not later:
                break
            later = earlier
        if earlier is later:
            return later[1:]
        (t0, x0, y0), (t1, x1, y1) = earlier, later
        if math.hypot(x1 - x0, y1 - y0) > FURTHEST_SLIP:
            return (x0, y0) if tick < t1 else (x1, y1)
        share = (min(tick, t1 + GUESS_TICKS) - t0) / (t1 - t0)
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share


def _along(line: Trajectory, tick: float) -> tuple[float, float]:
    return line.x + line.dx * (tick - line.tick), line.y + line.dy * (tick - line.tick)


def _is_small(slip: complex) -> bool:
    return abs(slip) < FURTHEST_SLIP


def fade(dt: float) -> float:
    return math.exp(-dt / SLIP_SECONDS)


def follow_lines(here: World, tick: float) -> None:
    """Puts everything that has a line where the server has it, or will, at `tick`."""
    rows, line, position = (
        here.rows(Trajectory, Position),
        here.columns(Trajectory),
        here.columns(Position),
    )
    ticks = tick - line.tick
    position.x[rows] = (line.x + line.dx * ticks)[rows]
    position.y[rows] = (line.y + line.dy * ticks)[rows]


class Interpolation(esper.Processor):
    """Sets Position to what is drawn in this frame."""

    def __init__(self, here: Simulation) -> None:
        self.tick = self.past_tick = 0.0
        self._world = here
        self._tracks: dict[int, Track] = {}
        self._newest = 0.0  # snapshot

    def track(self, entity: int) -> None:
        self._tracks.setdefault(entity, Track())

    def is_behind(self, entity: int) -> bool:
        return entity in self._tracks

    def forget(self, entity: int) -> None:
        self._tracks.pop(entity, None)

    def measure(self, entity: int, x: float, y: float, tick: float) -> None:
        """Gives a line to an entity that comes as exact places."""
        here = self._world
        if not here.has(entity, Trajectory):
            here.add(entity, Trajectory(x, y, tick=tick))
            return
        last = here.get(entity, Trajectory)
        moved = complex(x - last.x, y - last.y)
        step = moved / (tick - last.tick) if abs(moved) < FURTHEST_SLIP else 0j
        rows = np.array([here.store.row_of[entity]])
        self.renew(rows, np.array([[x, y, step.real, step.imag]]), tick)

    def take_lines(self, rows: Array, lines: Array, behind: Array, tick: float) -> None:
        """From a snapshot. What the server has marked or unmarked glides to its new place."""
        here, line = self._world, self._world.columns(Trajectory)
        turn = np.hypot(lines[:, 2] - line.dx[rows], lines[:, 3] - line.dy[rows])
        line.bent[rows] |= (turn > BEND) & (self._newest - line.since[rows] >= SETTLING_TICKS)
        freed = []
        for entity, is_behind in zip(here.entities(rows), behind.tolist(), strict=True):
            if is_behind and entity not in self._tracks:
                self._tracks[entity] = self._track_so_far(entity, tick)
            elif not is_behind and entity in self._tracks:
                self.forget(entity)
                freed.append(entity)
        self.renew(rows, lines, tick)
        for entity in freed:
            path = here.get(entity, Trajectory)
            slip = complex(*here.get(entity, Position)) - complex(*_along(path, self.tick))
            path.slip_x, path.slip_y = (slip.real, slip.imag) if _is_small(slip) else (0, 0)

    def _track_so_far(self, entity: int, tick: float) -> Track:
        old, track = self._world.get(entity, Trajectory), Track(step=0j)
        if old.since < tick:
            for past in range(round(self._newest) - TRACK_TICKS, round(self._newest) + 1, 4):
                track.samples.append((past, *_along(old, past)))
            drawn = complex(*self._world.get(entity, Position))
            track.slip = drawn - complex(*track.at(self.past_tick))
        return track

    def renew(self, rows: Array, lines: Array, tick: float) -> None:
        """Replaces lines with rows of x, y, dx, dy, and keeps the jump as slip."""
        line = self._world.columns(Trajectory)
        old_ticks, new_ticks = self.tick - line.tick[rows], self.tick - tick
        x, y, dx, dy = lines.T
        slip_x = line.slip_x[rows] + line.x[rows] + line.dx[rows] * old_ticks - x - dx * new_ticks
        slip_y = line.slip_y[rows] + line.y[rows] + line.dy[rows] * old_ticks - y - dy * new_ticks
        small = np.hypot(slip_x, slip_y) < FURTHEST_SLIP
        line.slip_x[rows], line.slip_y[rows] = slip_x * small, slip_y * small
        line.x[rows], line.y[rows], line.dx[rows], line.dy[rows] = x, y, dx, dy
        line.tick[rows] = tick

    def snapshot_ended(self, tick: float) -> None:
        """Notes where the tracked entities were."""
        self._newest = tick
        for track, line in self._tracked(Trajectory):
            has_guessed = track.step is not None and track.samples
            before = complex(*track.at(self.past_tick)) if has_guessed else None
            track.samples.append((tick, *_along(line, tick)))
            if track.step is not None:
                track.step = complex(line.dx, line.dy)
            if before is not None and _is_small(
                slip := before - complex(*track.at(self.past_tick))
            ):
                track.slip += slip

    def process(self, dt: float) -> None:
        here = self._world
        follow_lines(here, self.tick)
        rows, line, position = (
            here.rows(Trajectory, Position),
            here.columns(Trajectory),
            here.columns(Position),
        )
        for slip, place in ((line.slip_x, position.x), (line.slip_y, position.y)):
            slip *= fade(dt)
            place[rows] += slip[rows]
        self._keep_on_map(rows[line.bent[rows] | ~here.store.table(Bullet).present[rows]])
        for track, shown in self._tracked(Position):
            track.slip *= fade(dt)
            x, y = track.at(self.past_tick)
            shown.x, shown.y = x + track.slip.real, y + track.slip.imag

    def _keep_on_map(self, rows: Array) -> None:
        """It may bounce, so nothing is foreseen to cross an edge that it has not yet crossed."""
        here = self._world
        line, position, table = here.columns(Trajectory), here.columns(Position), here.store.table
        is_solid = table(Look).present & ~table(Player).present & ~table(Bullet).present
        inset, ticks = (here.columns(Look).size * is_solid)[rows], self.past_tick - line.tick[rows]
        for place, start, step, side in (
            (position.x, line.x, line.dx, here.backdrop.width),
            (position.y, line.y, line.dy, here.backdrop.height),
        ):
            past = start[rows] + step[rows] * ticks
            least, most = np.minimum(inset, past), np.maximum(side - inset, past)
            place[rows] = np.minimum(np.maximum(place[rows], least), most)

    def _tracked(self, kind: type[Part]) -> Iterator[tuple[Track, Part]]:
        for entity, track in self._tracks.items():
            if self._world.has(entity, kind):  # a client's mod may have taken it away
                yield track, self._world.get(entity, kind)
