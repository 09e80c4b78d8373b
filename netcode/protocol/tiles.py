"""A map of tiles, which is sent whole once, and after that only as it changes."""

import itertools
import re
import string
from typing import Annotated, Self

import numpy as np
from msgspec import Meta, Struct

from netcode.basics import Array, WireError
from netcode.protocol.commands import Message
from netcode.protocol.display import Colour

CODES = string.ascii_letters  # in `runs`, one for each kind
MOST_ACROSS, SMALLEST_TILE, LARGEST_TILE, MOST_TILES = 1000, 4, 1000, 256 * 256
SOLID = "level.solid"  # the name by which a rule reads `TileGrid.solid`
NOTHING_SOLID = ((0.0,),)
_numbers = itertools.count(1)


class TileKind(Struct, frozen=True):
    """Its `picture` is drawn over its `colour`. With neither, it cannot be seen."""

    picture: Annotated[str, Meta(max_length=200)] = ""
    colour: Colour | None = None
    solid: bool = False


class WholeLevel(Message, tag="level"):
    """`runs` has a letter for each tile's kind, row by row. A number repeats the letter."""

    size: Annotated[int, Meta(ge=SMALLEST_TILE, le=LARGEST_TILE)]
    columns: Annotated[int, Meta(ge=1, le=MOST_ACROSS)]
    kinds: Annotated[tuple[TileKind, ...], Meta(min_length=1, max_length=len(CODES))]
    runs: Annotated[str, Meta(max_length=MOST_TILES)]


class ChangedTiles(Message, tag="tiles"):
    """Each is a tile's number, counted row by row, and the index of its new kind."""

    changes: list[tuple[int, int]]


class TileGrid:
    """`codes` has rows of indices into `kinds`."""

    def __init__(self, codes: Array, kinds: tuple[TileKind, ...], size: int) -> None:
        self.codes, self.kinds, self.size = codes, kinds, size
        self.number, self.version = next(_numbers), 0
        # It has an empty row more, by which a rule tells a level from NOTHING_SOLID.
        self.solid = np.zeros((len(codes) + 1, codes.shape[1]))
        self.solid[:-1] = np.array([kind.solid for kind in kinds])[codes]
        self._changed_at = np.zeros(codes.size, np.uint32)

    @classmethod
    def of(cls, level: WholeLevel) -> Self:
        runs = re.findall(r"([a-zA-Z])(\d{0,6})", level.runs)
        codes = np.array([CODES.index(letter) for letter, _ in runs], np.uint8)
        counts = [int(count or 1) for _, count in runs]
        is_whole = 0 < sum(counts) <= MOST_TILES and sum(counts) % level.columns == 0
        if not (is_whole and codes.max() < len(level.kinds)):
            raise WireError("a level's tiles do not fit its columns or its kinds")
        return cls(codes.repeat(counts).reshape(-1, level.columns), level.kinds, level.size)

    def put(self, number: int, code: int) -> None:
        if self.codes.flat[number] != code:
            self.version += 1
            self.codes.flat[number], self._changed_at[number] = code, self.version
            self.solid.flat[number] = self.kinds[code].solid

    def apply(self, changed: ChangedTiles) -> None:
        for number, code in changed.changes:
            if 0 <= number < self.codes.size and 0 <= code < len(self.kinds):
                self.put(number, code)

    def news_since(self, version: int | None) -> WholeLevel | ChangedTiles:
        """For a client that has that version, or with None has none."""
        codes = self.codes.ravel()
        if version is not None:
            (numbers,) = (self._changed_at > version).nonzero()
            return ChangedTiles(list(zip(numbers.tolist(), codes[numbers].tolist(), strict=True)))
        (starts,) = np.diff(codes.astype(int), prepend=-1).nonzero()
        runs = zip(codes[starts].tolist(), np.diff(starts, append=len(codes)).tolist(), strict=True)
        text = "".join(f"{CODES[code]}{count if count > 1 else ''}" for code, count in runs)
        return WholeLevel(self.size, self.codes.shape[1], self.kinds, text)
