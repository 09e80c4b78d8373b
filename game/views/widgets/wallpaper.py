"""What drifts behind the menus."""

import time

import numpy as np

from game.components import Shape
from game.components.palette import BULLET_COLOUR
from game.render.shapes import Figure
from game.views.drawing import theme
from game.views.drawing.painter import Box, Layer
from netcode.basics import VIEW_HEIGHT, VIEW_WIDTH

_SPARKS = 2, 36
_random = np.random.default_rng(5)
_STARTS = _random.random(_SPARKS) * 1000
_SPEEDS = _random.uniform(15, 70, _SPARKS) * _random.choice((-1, 1), _SPARKS)


def paint_wallpaper(layer: Layer) -> None:
    layer.panel(Box(0, 0, VIEW_WIDTH, VIEW_HEIGHT), 0x0A0F20, corner=0)
    for at in range(0, VIEW_WIDTH + 1, 100):
        layer.shapes.add(Figure.LINE, at, 0, 0.5, theme.BORDER, 0.35, dy=VIEW_HEIGHT)
        layer.shapes.add(Figure.LINE, 0, at, 0.5, theme.BORDER, 0.35, dx=VIEW_WIDTH)
    layer.shapes.add(Figure.GLOW, 400, 125, 300, theme.ACCENT, 0.22)
    sides = np.array([[VIEW_WIDTH + 100], [VIEW_HEIGHT + 100]])
    x, y = (_STARTS + _SPEEDS * time.monotonic()) % sides - 50
    dx, dy = _SPEEDS * -0.45
    layer.shapes.add_many(Shape.SPARK, x, y, 4, BULLET_COLOUR, 0.55, dx, dy)
