"""A map of tiles, as a mod reads and changes it: by the letters that it was written in."""

import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import msgspec
import numpy as np

from game.engine.colours import colour_of
from game.engine.vector import Pair, Vector
from netcode.protocol.display import LONGEST_SIDE
from netcode.protocol.tiles import (
    CODES,
    LARGEST_TILE,
    MOST_ACROSS,
    MOST_TILES,
    SMALLEST_TILE,
    TileGrid,
    TileKind,
)

EMPTY = " ."  # These need no place in a legend.


@dataclass(unsafe_hash=True, slots=True)
class Tile:
    """One square of a level. Set its `letter` to change it."""

    column: int
    row: int
    _level: "Level" = field(repr=False)

    @property
    def letter(self) -> str:
        return chr(self._level._letters.item(self.row, self.column))

    @letter.setter
    def letter(self, letter: str) -> None:
        self._level._put(self.column, self.row, letter)

    @property
    def centre(self) -> Vector:
        return Vector(self.column + 0.5, self.row + 0.5) * self._level.size


class Level:
    """Get it from `world().level`. Clients know how its tiles look, and never their letters."""

    def __init__(
        self, _lines: str | Iterable[str], _legend: Mapping[str, TileKind], _size: int
    ) -> None:
        legend = dict.fromkeys(EMPTY, TileKind()) | _checked_legend(_legend)
        kinds = tuple(dict.fromkeys(legend.values()))
        if len(kinds) > len(CODES):
            raise ValueError(f"a legend has {len(CODES) - 1} different kinds of tile at most")
        self._code_of = {letter: kinds.index(kind) for letter, kind in legend.items()}
        rows = _rows_of(_lines, _size)
        for row, letters in enumerate(rows):
            for letter in set(letters).difference(legend):
                place = f"Row {row + 1} of the level has one, at column {letters.index(letter) + 1}"
                raise ValueError(f"{_not_in_legend(letter)}. {place}")
        codes = [[self._code_of[letter] for letter in letters] for letters in rows]
        self._letters = np.array([list(map(ord, letters)) for letters in rows], np.uint32)
        self._grid = TileGrid(np.array(codes, np.uint8), kinds, _size)

    @property
    def size(self) -> int:
        """Of a tile, in pixels."""
        return self._grid.size

    @property
    def columns(self) -> int:
        return len(self._letters[0])

    @property
    def rows(self) -> int:
        return len(self._letters)

    def tile(self, column: int, row: int) -> Tile | None:
        """Both count from 0, at the top left. None if that is off the map."""
        is_on_it = 0 <= column < self.columns and 0 <= row < self.rows
        return Tile(int(column), int(row), self) if is_on_it else None

    def tile_at(self, place: Pair) -> Tile | None:
        return self.tile(int(place.x // self.size), int(place.y // self.size))

    def find(self, letters: str) -> list[Tile]:
        """All that have one of these letters, row by row."""
        self._check(letters)
        found = np.argwhere(np.isin(self._letters, [ord(letter) for letter in letters]))
        return [Tile(column, row, self) for row, column in found.tolist()]

    def _check(self, letters: Iterable[str]) -> None:
        for letter in letters:
            if letter not in self._code_of:
                raise ValueError(_not_in_legend(letter))

    def _put(self, column: int, row: int, letter: str) -> None:
        self._check([letter])
        self._letters[row, column] = ord(letter)
        self._grid.put(row * self.columns + column, self._code_of[letter])


def _rows_of(lines: str | Iterable[str], size: int) -> list[list[str]]:
    """Short lines are filled up with spaces. A text loses its indent, and empty lines around it."""
    if isinstance(lines, str):
        text = "\n".join(line.rstrip() for line in lines.removeprefix("\ufeff").splitlines())
        lines = textwrap.dedent(text).strip("\n").splitlines()
    rows = [list(line.rstrip("\r\n") if isinstance(line, str) else line) for line in lines]
    if not (columns := max(map(len, rows), default=0)):
        raise ValueError("a level needs at least one tile")
    if not (isinstance(size, int) and SMALLEST_TILE <= size <= LARGEST_TILE):
        raise ValueError(f"a tile's size is a whole number, {SMALLEST_TILE} to {LARGEST_TILE}")
    across = min(MOST_ACROSS, LONGEST_SIDE // size)
    if max(columns, len(rows)) > across or columns * len(rows) > MOST_TILES:
        raise ValueError(
            f"this level is {columns} by {len(rows)}. With tiles of size {size}, a side can have "
            f"{across} of them, and the whole level {MOST_TILES:,}"
        )
    return [row + [" "] * (columns - len(row)) for row in rows]


def _checked_legend(legend: Mapping[str, TileKind]) -> dict[str, TileKind]:
    checked = {}
    for letter, kind in legend.items():
        if not (isinstance(letter, str) and len(letter) == 1 and isinstance(kind, TileKind)):
            raise TypeError('a legend has one letter for each kind, as in {"#": TileKind("stone")}')
        if isinstance(kind.colour, bool):
            raise TypeError('the second is a colour. Write TileKind("stone", solid=True)')
        colour = None if kind.colour is None else colour_of(kind.colour) & 0xFFFFFF
        fields = {"picture": kind.picture, "colour": colour, "solid": bool(kind.solid)}
        checked[letter] = msgspec.convert(fields, TileKind)
    return checked


def _not_in_legend(letter: str) -> str:
    return f"the legend has no {letter!r}. Add it, as in {letter!r}: TileKind()"
