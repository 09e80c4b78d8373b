"""A QR code, drawn from shapes."""

import functools

import numpy as np
import segno

from game.render.shapes import Figure
from game.views.drawing.painter import Box, Layer
from netcode.basics import Array

QUIET_ZONE = 2  # modules


def paint_qr(layer: Layer, box: Box, text: str) -> None:
    modules = _modules(text)
    step = box.width / (len(modules) + 2 * QUIET_ZONE)
    y, x = (np.array(modules.nonzero()) + QUIET_ZONE + 0.5) * step
    half = step / 2 + 0.3  # neighbours overlap, or a seam would show between them
    layer.panel(box, 0xFFFFFF, corner=6)
    layer.shapes.add_many(Figure.PANEL, box.left + x, box.top + y, 0, 0, 1, half, half)


@functools.lru_cache(4)
def _modules(text: str) -> Array:
    return np.array(segno.make_qr(text).matrix)
