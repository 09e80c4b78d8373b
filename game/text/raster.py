"""A shaped line, as premultiplied RGBA pixels."""

import functools
import io
import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb
from PIL import Image

from game.text.fonts import font_at
from game.text.shaping import shape
from netcode.basics import Array

ABOVE, BELOW, MARGIN = 1.35, 0.55, 0.3  # room for glyphs, in shares of the size
PHASES = 3  # places within a pixel at which a glyph can stand


class Picture(NamedTuple):
    """`left` and `top` are counted from where the text begins on its baseline."""

    pixels: Array
    left: int
    top: int


def draw_line(text: str, size: int, colour: int) -> Picture:
    line = shape(text)
    left, top = -math.ceil(MARGIN * size), -math.ceil(ABOVE * size)
    height, width = math.ceil(BELOW * size) - top, math.ceil(line.width * size) - 2 * left
    pixels = np.zeros((height, width, 4), np.uint8)
    for glyph in line.glyphs:
        x, phase = divmod(round(glyph.x * size * PHASES), PHASES)
        drawn = _draw_glyph(glyph.font, glyph.number, size, phase, colour)
        x, y = x + drawn.left - left, drawn.top - round(glyph.y * size) - top
        part = drawn.pixels[max(0, -y) : max(0, height - y), max(0, -x) : max(0, width - x)]
        under = pixels[max(0, y) :, max(0, x) :][: len(part), : part.shape[1]]
        np.maximum(under, part, out=under)
    return Picture(pixels, left, top)


@functools.lru_cache(4096)
def _draw_glyph(path: Path, number: int, size: int, phase: int, colour: int) -> Picture:
    font = font_at(path)
    scale, box = size / font.face.upem, font.get_glyph_extents(number)
    if not (box and box.width and box.height):
        return Picture(np.zeros((0, 0, 4), np.uint8), 0, 0)
    left, top = math.floor(box.x_bearing * scale), -math.ceil(box.y_bearing * scale)
    width, height = (math.ceil(abs(side) * scale) + 2 for side in (box.width, box.height))
    if png := font.get_glyph_color_png(number).data:  # an emoji that is a picture
        with Image.open(io.BytesIO(png), formats=["PNG"]) as image:
            fitted = image.convert("RGBA").convert("RGBa").resize((width - 1, height - 1))
        return Picture(np.asarray(fitted), left, top)
    raster = hb.RasterPaint()
    raster.transform = scale, 0, 0, -scale, phase / PHASES - left, -top
    raster.extents = hb.RasterExtents(0, 0, width, height, 0)
    raster.foreground = hb.Color(colour >> 16 & 255, colour >> 8 & 255, colour & 255, 255)
    raster.paint_glyph(font, number)
    bgra = np.frombuffer(raster.render().buffer, np.uint8).reshape(height, width, 4)
    return Picture(bgra[..., [2, 1, 0, 3]], left, top)
