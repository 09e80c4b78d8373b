"""What a tap has landed on."""

import numpy as np

from game.components import Layer, Line, Look, Picture, Position, Rectangle, Shape, State, Status
from game.engine.vector import Vector
from game.engine.world.events import Tap
from game.engine.world.world import World
from game.kit.outlines import gap, outline_of
from game.kit.secrets import hidden_from

FINGER = 12  # px by which a tap may miss
SQUARES = Shape.SQUARE, Shape.BLOCK


def tap_at(here: World, player: int, x: float, y: float) -> Tap:
    """Of what the player can see, a hit wins over a near miss, and then what is in front."""
    hidden, found = set(hidden_from(here, player)), []
    for entity in _near(here, x, y) - hidden:
        parts = here._store.components_of(entity)
        is_dead = Status in parts and parts[Status].state == State.DEAD
        if is_dead or not (outline := outline_of(here, entity)):
            continue
        if Look in parts and (Picture in parts or parts[Look].shape in SQUARES):
            outline = outline._replace(half_length=outline.rim, half_width=outline.rim, rim=0)
        if (miss := max(0, gap(outline, x, y))) <= FINGER:
            layer = parts[Layer].number if Layer in parts else 0
            found.append((miss, -layer, Look not in parts, sum(outline[4:]), entity))
    tile = here._level.tile_at(Vector(x, y)) if here._level else None
    return Tap(player, x, y, min(found)[-1] if found else None, tile)


def _near(here: World, x: float, y: float) -> set[int]:
    rows, at = here.rows(Position, Look), here.columns(Position)
    apart = np.maximum(abs(at.x[rows] - x), abs(at.y[rows] - y))
    circles = here.entities(rows[apart <= here.columns(Look).size[rows] + FINGER])
    return {*circles, *here._store.holders(Rectangle), *here._store.holders(Line)}
