"""Draws the tiles of a level that are in view."""

import numpy as np

from game.render.camera import Camera
from game.render.frames import Frame, SpriteFinder
from game.render.shapes import Figure, Shapes
from netcode.protocol.tiles import TileGrid

MISSING = 0x808080  # the colour of a picture that is not at hand


def draw_tiles(tiles: TileGrid, shapes: Shapes, camera: Camera, find_sprite: SpriteFinder) -> None:
    """Kind by kind, since each picture takes a call of its own."""
    left, top, right, bottom = (max(0, int(each // tiles.size)) for each in camera.bounds())
    seen, half = tiles.codes[top : bottom + 1, left : right + 1], tiles.size / 2
    for code in np.unique(seen).tolist():
        kind, (rows, columns) = tiles.kinds[code], (seen == code).nonzero()
        x, y = (left + columns + 0.5) * tiles.size, (top + rows + 0.5) * tiles.size
        sprite = find_sprite(Frame(kind.picture))
        if kind.colour is not None or (kind.picture and not sprite):
            colour = MISSING if kind.colour is None else kind.colour
            shapes.add_many(Figure.TILE, x, y, 0, colour, 1, half, half)
        if sprite:
            shapes.add_many(Figure.PICTURE_TILE, x, y, 0, sprite.number, 1, half, half)
