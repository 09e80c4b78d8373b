"""Bodies that push and bounce, and walls and tiles that stop them.

Those act through a rule, so a player's own client foresees them exactly. docs/benchmarks.md says
why this is not pymunk's work.
"""

import math
from typing import NamedTuple

import esper

from game.components import Body, Gravity, Look, Position, State, Status, Velocity, Wall
from game.engine.mods.mod import Mod
from game.engine.world.events import RoundStart
from game.engine.world.world import world
from game.kit.outlines import Outline, outline_of, way_out
from game.kit.platforms import face, fall
from game.kit.tiles import WIDEST_IN_TILES, is_solid, tile_size, way_out_of_tile
from game.systems.grid import Circles, find, search
from game.systems.movement import Movement, Steering
from netcode.basics import TICK_RATE
from netcode.compiled.kernel import Flags, Floats, Ints, as_views, kernel

WALLS, MOST_WALLS = "physics.walls", 48  # a table of outlines
NO_WALL = Outline(-1e6, -1e6, 1, 0, 0, 0, 0)  # a table cannot be empty
LIGHTEST = 1e-6
_DEAD = State.DEAD.value


class WallSurvey(esper.Processor):
    """Keeps the table of walls, which clients are sent."""

    _walls: list[int] | None = None
    _outlines: list[Outline] = []

    def process(self, dt: float) -> None:
        here = world()
        walls = here.entities(here.rows(Wall, Position))
        if walls != self._walls or here.tick % TICK_RATE == 0:
            outlines = [*filter(None, (outline_of(here, wall) for wall in walls))]
            if walls == self._walls and outlines != self._outlines:
                moved = "A Wall has moved, which is noticed only once a second. Use a heavy Body"
                here._warn(moved, walls[0])
            if self._walls is None or outlines != self._outlines:
                here.set_table(WALLS, outlines[:MOST_WALLS] or [NO_WALL])
            self._walls, self._outlines = walls, outlines
            if len(outlines) > MOST_WALLS:
                here._warn(
                    f"Only {MOST_WALLS} walls are solid. Use fewer and longer ones", walls[-1]
                )


def _clear_walls(_: RoundStart) -> None:
    """So that bodies have a table even if a mod has removed the survey."""
    world().set_table(WALLS, [NO_WALL])


class Pushing(esper.Processor):
    """Parts the bodies that overlap. The lighter gives way more."""

    _layout = -1

    def process(self, dt: float) -> None:
        here = world()
        store, rows = here._store, here.rows(Body, Position, Velocity, Look)
        if len(rows) < 2:
            return
        if self._layout != store.layout:
            at, going, body = map(here.columns, (Position, Velocity, Body))
            status, self._layout = store.columns_or_zeros(Status), store.layout
            columns = going.x, going.y, body.mass, body.bounce, status[""], status["state"]
            circles = Circles(at.x, at.y, here.columns(Look).size)
            self._given = as_views(circles), as_views(_Bodies(store.entity_at, *columns))
        search(_push, self._given, rows, rows)


class _Bodies(NamedTuple):
    entities: Ints
    velocity_x: Floats
    velocity_y: Floats
    mass: Floats
    bounce: Floats
    has_status: Flags
    state: Ints


@kernel
def _push(
    circles: Circles, bodies: _Bodies, rows: Ints, others: Ints, chains: Ints, pairs: Ints
) -> int:
    count = find(circles, 0.0, rows, others, chains, pairs)
    for n in range(count if count <= len(pairs) else 0):
        a, b = pairs[n, 0], pairs[n, 1]
        if bodies.entities[a] < bodies.entities[b] and _lives(bodies, a) and _lives(bodies, b):
            _part(circles, bodies, a, b)
    return count


def _lives(bodies: _Bodies, row: int) -> bool:
    return not (bodies.has_status[row] and bodies.state[row] == _DEAD)


def _part(circles: Circles, bodies: _Bodies, a: int, b: int) -> None:
    x, y = circles.x[a] - circles.x[b], circles.y[a] - circles.y[b]
    apart = math.sqrt(x * x + y * y)
    away_x, away_y = x / apart if apart else 1.0, y / apart if apart else 0.0
    overlap = max(0.0, circles.radius[a] + circles.radius[b] - apart)
    closing = (bodies.velocity_x[b] - bodies.velocity_x[a]) * away_x
    closing += (bodies.velocity_y[b] - bodies.velocity_y[a]) * away_y
    knock = max(0.0, closing) * (1 + max(bodies.bounce[a], bodies.bounce[b]))
    mass, other_mass = max(bodies.mass[a], LIGHTEST), max(bodies.mass[b], LIGHTEST)
    for side in range(2):
        row, share = b if side else a, (-mass if side else other_mass) / (mass + other_mass)
        circles.x[row] += away_x * share * overlap
        circles.y[row] += away_y * share * overlap
        bodies.velocity_x[row] += away_x * share * knock
        bodies.velocity_y[row] += away_y * share * knock


def meet_what_is_solid(
    position: Position,
    velocity: Velocity,
    look: Look,
    body: Body | None,
    gravity: Gravity | None,
    dt: float,
) -> None:
    if not (body or gravity):
        return
    kept = max(0, 1 - body.drag * dt) if body else 1
    velocity.x *= kept
    velocity.y *= kept
    springiness, falling = body.bounce if body else 0, velocity.y
    meet_walls(position, velocity, look.size, springiness)
    meet_tiles(position, velocity, look.size, springiness)
    meet_edges(position, velocity, look.size, springiness)
    if gravity:
        gravity.on_ground = falling > 0 and velocity.y < falling - gravity.pull * dt / 2


def meet_walls(position: Position, velocity: Velocity, radius: float, springiness: float) -> None:
    walls = world().table(WALLS)
    for n in range(MOST_WALLS):
        if n >= len(walls):
            break
        x, y, along_x, along_y, half_length, half_width, rim = walls[n]
        x, y = position.x - x, position.y - y
        distance, out_x, out_y = way_out(x, y, along_x, along_y, half_length, half_width)
        bounce(position, velocity, springiness, rim + radius - distance, out_x, out_y)


def meet_tiles(position: Position, velocity: Velocity, radius: float, springiness: float) -> None:
    """Here a thing counts as a square, so that it can stand on the very edge of a tile."""
    size = tile_size()
    if not size:
        return
    left, top = (position.x - radius) // size, (position.y - radius) // size
    for down in range(WIDEST_IN_TILES + 1):
        for across in range(WIDEST_IN_TILES + 1):
            x, y = (left + across + 0.5) * size, (top + down + 0.5) * size
            if max(x - position.x, y - position.y) > radius + size / 2:
                break
            if is_solid(x, y):
                depth, out_x, out_y = way_out_of_tile(position.x, position.y, radius, x, y)
                bounce(position, velocity, springiness, depth, out_x, out_y)


def meet_edges(position: Position, velocity: Velocity, radius: float, springiness: float) -> None:
    backdrop = world().backdrop
    bounce(position, velocity, springiness, radius - position.x, 1, 0)
    bounce(position, velocity, springiness, radius - position.y, 0, 1)
    bounce(position, velocity, springiness, position.x + radius - backdrop.width, -1, 0)
    bounce(position, velocity, springiness, position.y + radius - backdrop.height, 0, -1)


def bounce(
    position: Position,
    velocity: Velocity,
    springiness: float,
    depth: float,
    out_x: float,
    out_y: float,
) -> None:
    if depth <= 0:
        return
    position.x += out_x * depth
    position.y += out_y * depth
    knock = min(velocity.x * out_x + velocity.y * out_y, 0) * (1 + springiness)
    velocity.x -= out_x * knock
    velocity.y -= out_y * knock


def add_physics(mod: Mod, mode: str | None = None) -> None:
    """Gives a mode steering, movement, gravity, bodies and walls: those of them that it lacks."""
    present = mod._system_names(mode or mod._one_mode(None))
    if "Steering" not in present:
        mod.add_system(Steering, mode=mode, phase="control")
    if "Movement" not in present:
        mod.add_system(Movement, mode=mode, phase="movement")
    if "WallSurvey" not in present:
        mod.on(RoundStart, _clear_walls, mode=mode)
        mod.add_rule(fall, mode=mode, phase="control", name="Falling")
        mod.add_rule(face, mode=mode, phase="control", name="Turning")
        mod.add_system(WallSurvey, mode=mode, phase="collision")
        mod.add_system(Pushing, mode=mode, phase="collision")
        mod.add_rule(meet_what_is_solid, mode=mode, phase="collision", name="Bouncing")
