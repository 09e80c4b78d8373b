"""How things meet a level's tiles."""

import math
from typing import NamedTuple

import numpy as np

from game.components import Look, Position
from game.engine.world.level import Level, Tile
from game.engine.world.world import World, world
from game.systems.grid import Circles
from netcode.basics import Array
from netcode.compiled.kernel import Ints, Words, kernel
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


class _Search(NamedTuple):
    letters: Words  # of the level
    columns: int
    size: float
    wanted: Words
    reach: float


class TileFinder:
    """Finds the tiles with one of some letters that circles touch."""

    def __init__(self, level: Level, letters: str, reach: float) -> None:
        self.level, wanted = level, np.array([ord(letter) for letter in letters], np.uint32)
        self._search = _Search(level._letters, level.columns, float(level.size), wanted, reach)
        self._found = np.empty((32, 3), np.int64)

    def touched_by(self, here: World, rows: Array) -> list[tuple[int, Tile]]:
        """Each entity, with a tile."""
        at, rows = here.columns(Position), rows.astype(np.int64, copy=False)
        circles = Circles(at.x, at.y, here.columns(Look).size)
        while (count := _find(self._search, circles, rows, self._found)) > len(self._found):
            self._found = np.empty((count, 3), np.int64)
        entity_at, found = here._store.entity_at, self._found[:count].tolist() if count else ()
        return [(entity_at.item(n), Tile(column, row, self.level)) for n, column, row in found]


@kernel
def _find(search: _Search, circles: Circles, rows: Ints, found: Ints) -> int:
    count, size = 0, search.size
    for n in range(len(rows)):
        x, y, radius = (
            circles.x[rows[n]],
            circles.y[rows[n]],
            circles.radius[rows[n]] + search.reach,
        )
        if not abs(x) + abs(y) + abs(radius) < math.inf:
            continue
        right = min(int((x + radius) / size) + 1, search.columns)
        bottom = min(int((y + radius) / size) + 1, len(search.letters))
        for row in range(max(0, int((y - radius) / size)), bottom):
            for column in range(max(0, int((x - radius) / size)), right):
                beside = max(0.0, abs(x - (column + 0.5) * size) - size / 2)
                above = max(0.0, abs(y - (row + 0.5) * size) - size / 2)
                is_near = math.sqrt(beside * beside + above * above) <= radius
                if is_near and _is_wanted(search, search.letters[row, column]):
                    if count < len(found):
                        found[count, 0], found[count, 1], found[count, 2] = rows[n], column, row
                    count += 1
    return count


def _is_wanted(search: _Search, letter: int) -> bool:
    for n in range(len(search.wanted)):  # noqa: SIM110 (A kernel has no `any`.)
        if search.wanted[n] == letter:
            return True
    return False
