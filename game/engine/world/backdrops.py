"""Checks a mod's backdrop, and turns each colour in it into a number."""

import functools
from typing import Any

import msgspec

import assets
from game.engine.colours import colour_of
from netcode.protocol.display import Backdrop
from netcode.protocol.tiles import TileGrid


def fitted(backdrop: Backdrop, tiles: TileGrid | None) -> Backdrop:
    """A level decides the map's size, and is shown flat."""
    if tiles is None:
        return backdrop
    height, width = (side * tiles.size for side in tiles.codes.shape)
    return msgspec.structs.replace(backdrop, width=width, height=height, grid=0, perspective=None)


def checked_backdrop(backdrop: Backdrop) -> Backdrop:
    written = msgspec.to_builtins(backdrop)
    written["colour"] = colour_of(written["colour"])
    written["decor"] = [_with_colour(each, 4) for each in written["decor"]]
    for path in written["paths"]:
        path["strokes"] = [_with_colour(each, 1) for each in path["strokes"]]
    if written["camera"] == "whole":
        written["perspective"] = None
    if look := written["perspective"]:
        look |= {key: colour_of(look[key]) for key in ("sky", "haze", "land")}
        for model in {each[0] for each in look["solids"]}.difference(_models()):
            raise ValueError(f"there is no model {model!r} (there are: {', '.join(_models())})")
        look["solids"] = [_with_colour(each, 7) for each in look["solids"]]
    return msgspec.convert(written, Backdrop)


@functools.cache
def _models() -> list[str]:
    return list(msgspec.json.decode((assets.FOLDER / "models.json").read_bytes()))


def _with_colour(fields: tuple[Any, ...], index: int) -> tuple[Any, ...]:
    return *fields[:index], colour_of(fields[index]), *fields[index + 1 :]
