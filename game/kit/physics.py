"""Bodies that push and bounce, and walls that stop them.

A wall acts through a rule, so a player's own client foresees it exactly. docs/benchmarks.md says
why this is not pymunk's work.
"""

import esper

from game.components import Body, Look, Position, Velocity, Wall
from game.engine.mods.mod import Mod
from game.engine.vector import Vector
from game.engine.world.events import RoundStart
from game.engine.world.world import world
from game.kit.outlines import Outline, outline_of, way_out
from game.kit.players import is_alive
from game.systems.collision import touching
from game.systems.movement import Movement, Steering
from netcode.basics import TICK_RATE

WALLS, MOST_WALLS = "physics.walls", 48  # a table of outlines
NO_WALL = Outline(-1e6, -1e6, 1, 0, 0, 0, 0)  # a table cannot be empty
LIGHTEST = 1e-6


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

    def process(self, dt: float) -> None:
        here = world()
        rows = here.rows(Body, Position, Velocity, Look)
        firsts, seconds = touching(rows, rows)
        for a, b in zip(here.entities(firsts), here.entities(seconds), strict=True):
            if a < b and is_alive(a) and is_alive(b):
                _part(a, b)


def _part(a: int, b: int) -> None:
    get = world().get
    at, other_at = get(a, Position), get(b, Position)
    going, other_going = get(a, Velocity), get(b, Velocity)
    apart = at - other_at
    away = Vector.from_angle(apart.angle)  # even for two in the very same place
    overlap = max(0, get(a, Look).size + get(b, Look).size - apart.length)
    closing = max(0, (other_going - going).dot(away))
    knock = closing * (1 + max(get(a, Body).bounce, get(b, Body).bounce))
    mass, other_mass = (max(get(each, Body).mass, LIGHTEST) for each in (a, b))
    for position, velocity, weight in (at, going, other_mass), (other_at, other_going, -mass):
        share = away * (weight / (mass + other_mass))
        position += share * overlap
        velocity += share * knock


def meet_walls(body: Body, position: Position, velocity: Velocity, look: Look, dt: float) -> None:
    """Drag, the walls, and the edges of the map."""
    kept = max(0, 1 - body.drag * dt)
    velocity.x *= kept
    velocity.y *= kept
    walls = world().table(WALLS)
    for n in range(MOST_WALLS):
        if n >= len(walls):
            break
        x, y, along_x, along_y, half_length, half_width, rim = walls[n]
        x, y = position.x - x, position.y - y
        distance, out_x, out_y = way_out(x, y, along_x, along_y, half_length, half_width)
        bounce(body, position, velocity, rim + look.size - distance, out_x, out_y)
    backdrop = world().backdrop
    bounce(body, position, velocity, look.size - position.x, 1, 0)
    bounce(body, position, velocity, look.size - position.y, 0, 1)
    bounce(body, position, velocity, position.x + look.size - backdrop.width, -1, 0)
    bounce(body, position, velocity, position.y + look.size - backdrop.height, 0, -1)


def bounce(
    body: Body, position: Position, velocity: Velocity, depth: float, out_x: float, out_y: float
) -> None:
    if depth <= 0:
        return
    position.x += out_x * depth
    position.y += out_y * depth
    knock = min(velocity.x * out_x + velocity.y * out_y, 0) * (1 + body.bounce)
    velocity.x -= out_x * knock
    velocity.y -= out_y * knock


def add_physics(mod: Mod, mode: str | None = None) -> None:
    """Gives a mode steering, movement, bodies and walls: those of them that it lacks."""
    present = mod._system_names(mode or mod._one_mode(None))
    if "Steering" not in present:
        mod.add_system(Steering, mode=mode, phase="control")
    if "Movement" not in present:
        mod.add_system(Movement, mode=mode, phase="movement")
    if "WallSurvey" not in present:
        mod.on(RoundStart, _clear_walls, mode=mode)
        mod.add_system(WallSurvey, mode=mode, phase="collision")
        mod.add_system(Pushing, mode=mode, phase="collision")
        mod.add_rule(meet_walls, mode=mode, phase="collision", name="Bouncing")
