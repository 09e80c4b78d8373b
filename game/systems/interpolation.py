"""Where a client shows what it does not control.

Things follow their lines to the tick that the player's own ball has reached, so that what is seen
is what hits. Other players cannot be foreseen, so they are shown between two past snapshots.
"""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

import esper
import numpy as np

from game.components import Position
from game.engine.ecs.component import Component
from game.engine.ecs.world import Part, World
from netcode.basics import Array

SLIP_SECONDS = 0.06  # a correction fades to a third in this time
FURTHEST_SLIP = 160.0  # px; a larger one is a teleport, and is shown as one
GUESS_TICKS = 12  # how long another player glides on when snapshots are late


class Line(Component):
    """At `tick` the entity was at (x, y) and moved by (dx, dy). `slip` is what is left of the
    difference from the line before."""

    x: float = 0.0
    y: float = 0.0
    dx: float = 0.0
    dy: float = 0.0
    tick: float = 0.0
    slip_x: float = 0.0
    slip_y: float = 0.0


@dataclass
class Track:
    """Another player's tick, x and y at the last snapshots."""

    samples: deque[tuple[float, float, float]] = field(default_factory=lambda: deque(maxlen=32))

    def at(self, tick: float) -> tuple[float, float]:
        later = self.samples[-1]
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


def fade(dt: float) -> float:
    return math.exp(-dt / SLIP_SECONDS)


def follow_lines(here: World, tick: float) -> None:
    """Puts everything that has a line where the server has it, or will, at `tick`."""
    rows, line, position = here.rows(Line, Position), here.columns(Line), here.columns(Position)
    ticks = tick - line.tick
    position.x[rows] = (line.x + line.dx * ticks)[rows]
    position.y[rows] = (line.y + line.dy * ticks)[rows]


class Interpolation(esper.Processor):
    """Sets Position to what is drawn in this frame."""

    def __init__(self, here: World) -> None:
        self.tick = self.past_tick = 0.0
        self._world = here
        self._tracks: dict[int, Track] = {}

    def track(self, entity: int) -> None:
        self._tracks.setdefault(entity, Track())

    def forget(self, entity: int) -> None:
        self._tracks.pop(entity, None)

    def renew(self, rows: Array, lines: Array, tick: float) -> None:
        """Replaces lines with rows of x, y, dx, dy, and keeps the jump as slip."""
        line = self._world.columns(Line)
        old_ticks, new_ticks = self.tick - line.tick[rows], self.tick - tick
        x, y, dx, dy = lines.T
        slip_x = line.slip_x[rows] + line.x[rows] + line.dx[rows] * old_ticks - x - dx * new_ticks
        slip_y = line.slip_y[rows] + line.y[rows] + line.dy[rows] * old_ticks - y - dy * new_ticks
        small = np.hypot(slip_x, slip_y) < FURTHEST_SLIP
        line.slip_x[rows], line.slip_y[rows] = slip_x * small, slip_y * small
        line.x[rows], line.y[rows], line.dx[rows], line.dy[rows] = x, y, dx, dy
        line.tick[rows] = tick

    def snapshot_ended(self, tick: float) -> None:
        """Notes where the tracked players were."""
        for track, line in self._tracked(Line):
            ticks = tick - line.tick
            track.samples.append((tick, line.x + line.dx * ticks, line.y + line.dy * ticks))

    def process(self, dt: float) -> None:
        here = self._world
        follow_lines(here, self.tick)
        rows, line, position = here.rows(Line, Position), here.columns(Line), here.columns(Position)
        for slip, place in ((line.slip_x, position.x), (line.slip_y, position.y)):
            slip *= fade(dt)
            place[rows] += slip[rows]
        for track, shown in self._tracked(Position):
            shown.x, shown.y = track.at(self.past_tick)

    def _tracked(self, kind: type[Part]) -> Iterator[tuple[Track, Part]]:
        for entity, track in self._tracks.items():
            if self._world.has(entity, kind):  # a client's mod may have taken it away
                yield track, self._world.get(entity, kind)
