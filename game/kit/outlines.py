"""A Rectangle, a Line and a Look's circle are each a turned box with rounded corners."""

import cmath
import math
from typing import NamedTuple

from game.components import Heading, Line, Look, Position, Rectangle
from game.engine.world.world import World


class Outline(NamedTuple):
    """All that is within `rim` of the box. (along_x, along_y) is the direction of its length."""

    x: float
    y: float
    along_x: float
    along_y: float
    half_length: float
    half_width: float
    rim: float


def outline_of(here: World, entity: int) -> Outline | None:
    parts = here._store.components_of(entity)
    if not (at := parts.get(Position)):
        return None
    turn = cmath.rect(1, parts[Heading].angle if Heading in parts else 0)
    if box := parts.get(Rectangle):
        return Outline(at.x, at.y, turn.real, turn.imag, box.width / 2, box.height / 2, 0)
    if look := parts.get(Look):
        return Outline(at.x, at.y, 1, 0, 0, 0, look.size)
    if not (line := parts.get(Line)):
        return None
    start, end = complex(line.x, line.y) * turn, complex(line.to_x, line.to_y) * turn
    middle, along = complex(at.x, at.y) + (start + end) / 2, cmath.rect(1, cmath.phase(end - start))
    half_length = abs(end - start) / 2
    return Outline(middle.real, middle.imag, along.real, along.imag, half_length, 0, line.width / 2)


def way_out(
    x: float, y: float, along_x: float, along_y: float, half_length: float, half_width: float
) -> tuple[float, float, float]:
    """For a point that is (x, y) from a box's middle: its distance from the box, which is below 0
    inside, and the direction away from it. Rules call this too."""
    along, across = x * along_x + y * along_y, y * along_x - x * along_y
    past_end, past_side = abs(along) - half_length, abs(across) - half_width
    if past_end > 0 and past_side > 0:
        distance = math.hypot(past_end, past_side)
        ahead, aside = past_end / distance, past_side / distance
    elif past_end > past_side:
        distance, ahead, aside = past_end, 1, 0
    else:
        distance, ahead, aside = past_side, 0, 1
    ahead, aside = math.copysign(ahead, along), math.copysign(aside, across)
    return distance, ahead * along_x - aside * along_y, ahead * along_y + aside * along_x


def gap(outline: Outline, x: float, y: float) -> float:
    return way_out(x - outline.x, y - outline.y, *outline[2:6])[0] - outline.rim
