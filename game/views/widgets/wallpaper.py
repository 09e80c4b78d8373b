"""What drifts behind the menus."""

import time

import numpy as np

from game.components import Shape
from game.components.palette import BULLET_COLOUR
from game.render.shapes import Figure
from game.views.drawing import theme
from game.views.drawing.painter import Layer

_SPARKS = 2, 36
_random = np.random.default_rng(5)
_STARTS = _random.random(_SPARKS)
_SPEEDS = _random.uniform(15, 70, _SPARKS) * _random.choice((-1, 1), _SPARKS)


def paint_wallpaper(layer: Layer) -> None:
    left, top, width, height = layer.window
    layer.panel(layer.window, 0x0A0F20, corner=0)
    for at in range(int(min(left, top) // 100 * 100), int(max(width, height)) + 1, 100):
        layer.shapes.add(Figure.LINE, at, top, 0.5, theme.BORDER, 0.35, dy=height)
        layer.shapes.add(Figure.LINE, left, at, 0.5, theme.BORDER, 0.35, dx=width)
    layer.shapes.add(Figure.GLOW, 400, 125, 300, theme.ACCENT, 0.22)
    corner, sides = np.array([[left], [top]]) - 50, np.array([[width], [height]]) + 100
    x, y = corner + (_STARTS * sides + _SPEEDS * time.monotonic()) % sides
    dx, dy = _SPEEDS * -0.45
    layer.shapes.add_many(Shape.SPARK, x, y, 4, BULLET_COLOUR, 0.55, dx, dy)
