"""Track files. docs/race.md describes them."""

import hashlib
import os
from pathlib import Path
from typing import Annotated, Literal, get_args

import numpy as np
from msgspec import Meta, Struct, json

from game.common.files import read_as
from game.engine.mods.mod import Mod
from game.tracks.circuit import KERB, SPACING, VERGE, Array, Circuit, round_off
from netcode.protocol.display import Skyline

Colour = Annotated[str, Meta(pattern="^#[0-9A-Fa-f]{6}$")]
Coordinate = Annotated[float, Meta(ge=0, le=20_000)]
Name = Annotated[str, Meta(min_length=1, max_length=40)]
SHORTEST_LAP, LONGEST_LAP = 2000, 30_000  # px
SCENERY = "tree", "block", "diamond", "triangle", "star"
MARGIN = 500  # px of scenery around the centre line


class Track(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name
    corners: Annotated[
        tuple[tuple[Coordinate, Coordinate], ...], Meta(min_length=3, max_length=200)
    ]
    version: Literal[1] = 1
    chinese_name: Name | None = None
    width: Annotated[float, Meta(ge=120, le=400)] = 200
    grip: Annotated[float, Meta(ge=0.3, le=2)] = 1
    ground: Colour = "#2E6B3A"
    road: Colour = "#3A3F4D"
    kerb: Colour = "#E5484D"
    barrier: Colour = "#4C9BFF"
    scenery: str = "tree"
    scenery_colours: Annotated[tuple[Colour, ...], Meta(min_length=1, max_length=10)] = ("#2F9E4F",)
    sky: Colour = "#2F7FE0"
    haze: Colour = "#C4E4F7"
    land: Colour = "#2F7D57"
    skyline: str = "hills"
    night: bool = False

    def __post_init__(self) -> None:
        if self.scenery.lower() not in SCENERY:
            raise ValueError(f"scenery: choose from {', '.join(SCENERY)}")
        if self.skyline.lower() not in (skylines := get_args(Skyline)):
            raise ValueError(f"skyline: choose from {', '.join(skylines)}")
        corners = np.array([complex(*corner) for corner in self.corners])
        around = abs(corners - np.roll(corners, 1)).sum()
        if not SHORTEST_LAP <= around <= LONGEST_LAP:
            raise ValueError(
                f"corners: a lap is {around:.0f} px, and can be {SHORTEST_LAP} to {LONGEST_LAP}"
            )
        line = self._line()

        def near(gate: np.intp) -> str:
            return f"corners[{abs(corners - line[gate]).argmin()}]"

        if (gate := self._tight_gate(line)) is not None:
            raise ValueError(
                f"{near(gate)}: the bend is too tight for this width: "
                "move the corners on either side further away"
            )
        numbers = np.arange(len(line))
        apart = abs(numbers[:, None] - numbers)
        distant = np.minimum(apart, len(line) - apart) * SPACING > np.pi * self.reach
        for gate, other in np.argwhere(distant & (abs(line[:, None] - line) < 2 * self.reach))[:1]:
            raise ValueError(f"{near(gate)}: the road comes too close to itself, by {near(other)}")

    @property
    def reach(self) -> float:
        """From the centre line to a barrier."""
        return self.width / 2 + KERB + VERGE

    @property
    def version_of_file(self) -> str:
        """It changes with any value. Defaults are left out, so a new key changes nothing."""
        return hashlib.sha256(json.encode(self)).hexdigest()[:16]

    def centre_line(self) -> tuple[tuple[float, float], ...]:
        line = self._line()
        line += complex(MARGIN - line.real.min(), MARGIN - line.imag.min())
        return tuple(zip(line.real.round(1).tolist(), line.imag.round(1).tolist(), strict=True))

    def _line(self) -> Array:
        """Long, flowing bends where they fit, and otherwise even ones with straights between."""
        line = round_off(self.corners)
        return line if self._tight_gate(line) is None else round_off(self.corners, evenly=True)

    def _tight_gate(self, line: Array) -> np.intp | None:
        """Where two gates would cross between the barriers."""
        bends = abs(Circuit(zip(line.real, line.imag, strict=True)).bends)
        return bends.argmax() if bends.max() * self.reach > 0.95 else None


def add_track(mod: Mod, path: str | os.PathLike[str]) -> None:
    """Offers a track file in Race, under the file's name, or if that is taken, its `name`."""
    track, key = read_as(Path(path), Track), Path(path).stem.lower()
    try:
        mod.add_choice("track", key, track, mode="race")
    except ValueError:  # A copy of another track has kept its file's name.
        mod.add_choice("track", key := track.name.lower(), track, mode="race")
    mod.add_translations("en", {f"track.{key}": track.name})
    mod.add_translations("zh-TW", {f"track.{key}": track.chinese_name or track.name})
