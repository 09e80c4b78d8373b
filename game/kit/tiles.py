"""How things meet a level's tiles."""

import math
from collections.abc import Iterator

from game.engine.world.level import Level, Tile
from game.engine.world.world import world
from netcode.protocol.tiles import SOLID

WIDEST_IN_TILES = 3  # of a thing that tiles stop


def tile_size() -> float:
    """0 where there is no level. Rules call this too."""
    rows = len(world().table(SOLID)) - 1
    return world().backdrop.height / rows if rows else 0


def is_solid(x: float, y: float) -> bool:
    """Whether a solid tile is at that place. A rule can ask this too."""
    size = tile_size()
    backdrop = world().backdrop
    if not (size and 0 <= x < backdrop.width and 0 <= y < backdrop.height):
        return False
    return bool(world().table(SOLID)[int(y // size)][int(x // size)])


def way_out_of_tile(
    x: float, y: float, radius: float, tile_x: float, tile_y: float
) -> tuple[float, float, float]:
    """How deep a square of that radius is in a solid tile, and the way out. No way leads into the
    next solid tile, or things would catch on the seams of a floor."""
    size = tile_size()
    out_x, out_y = math.copysign(1, x - tile_x), math.copysign(1, y - tile_y)
    depth_x, depth_y = size / 2 + radius - abs(x - tile_x), size / 2 + radius - abs(y - tile_y)
    if min(depth_x, depth_y) <= 0:
        return 0, 0, 0
    is_open_x = not is_solid(tile_x + out_x * size, tile_y)
    is_open_y = not is_solid(tile_x, tile_y + out_y * size)
    if is_open_y and (depth_y <= depth_x or not is_open_x):
        return depth_y, 0, out_y
    if is_open_x:
        return depth_x, out_x, 0
    return 0, 0, 0


def tiles_under(level: Level, letters: str, x: float, y: float, radius: float) -> Iterator[Tile]:
    """Those with one of the letters that a circle touches."""
    size = level.size
    left, right = max(0, int((x - radius) // size)), int((x + radius) // size)
    top, bottom = max(0, int((y - radius) // size)), int((y + radius) // size)
    for row, line in enumerate(level._letters[top : max(0, bottom + 1)], top):
        for column, letter in enumerate(line[left : max(0, right + 1)], left):
            if letter in letters:
                beside = max(0, abs(x - (column + 0.5) * size) - size / 2)
                above = max(0, abs(y - (row + 0.5) * size) - size / 2)
                if math.hypot(beside, above) <= radius:
                    yield Tile(column, row, level)
