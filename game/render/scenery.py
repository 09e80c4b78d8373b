"""Draws a backdrop: the floor, its grid and edge, the paths on it, and the decor."""

import math

import numpy as np

from game.render.camera import Camera
from game.render.shapes import FIELDS, Figure, Shapes
from netcode.protocol.display import Backdrop, Path

GRID, EDGE = 0x6F86D6, 0x5B7CFA
EDGE_LINES = (5, 0.15), (1.25, 0.9)  # half a width, and an opacity
SEAM = 1.0  # px by which the stretches of a path overlap


class Scenery:
    def __init__(self, backdrop: Backdrop) -> None:
        self.backdrop = backdrop
        fixed = Shapes()
        for path in backdrop.paths:
            lay_path(fixed, path)
        for each in backdrop.decor:
            fixed.add(each.shape, each.x, each.y, each.size, each.colour, angle=each.angle)
        self._fixed = fixed.take().reshape(-1, FIELDS)
        self._radii = np.hypot(self._fixed[:, 2], self._fixed[:, 3]) + 1.5 * self._fixed[:, 4]

    def draw(self, shapes: Shapes, camera: Camera, has_edge: bool) -> None:
        map_ = self.backdrop
        left, top, right, bottom = camera.bounds()
        if map_.camera != "chase":  # there, the floor runs on to the horizon
            left, right = max(0, left), min(map_.width, right)
            top, bottom = max(0, top), min(map_.height, bottom)
        width, height = right - left, bottom - top
        if width <= 0 or height <= 0:
            return
        middle = left + width / 2, top + height / 2
        shapes.add(Figure.PANEL, *middle, 0, map_.colour, 1, width / 2, height / 2)
        if step := map_.grid and max(map_.grid, math.ceil(max(width, height) / 80)):
            for at in range(math.ceil(left / step) * step, int(right) + 1, step):
                shapes.add(Figure.LINE, at, top, 0.5, GRID, 0.2, dy=height)
            for at in range(math.ceil(top / step) * step, int(bottom) + 1, step):
                shapes.add(Figure.LINE, left, at, 0.5, GRID, 0.2, dx=width)
        for half_width, opacity in EDGE_LINES if has_edge and map_.camera != "chase" else ():
            for at in (0, map_.width):
                shapes.add(Figure.LINE, at, top, half_width, EDGE, opacity, dy=height)
            for at in (0, map_.height):
                shapes.add(Figure.LINE, left, at, half_width, EDGE, opacity, dx=width)
        if len(fixed := self._fixed):
            shapes.add_rows(fixed[camera.sees(fixed[:, 0], fixed[:, 1], self._radii)])


def lay_path(shapes: Shapes, path: Path) -> None:
    """A rectangle for each stretch, long enough to close the gap on the outside of a bend."""
    points = np.array([complex(*point) for point in path.points])
    spans = np.diff(points, append=points[:1]) if path.closed else np.diff(points)
    middles = points[: len(spans)] + spans / 2
    bends = abs(np.angle(spans * np.roll(spans, 1).conj()))
    bends[0] *= path.closed
    mitres = np.tan(np.minimum(np.maximum(bends, np.roll(bends, -1)), math.pi / 2) / 2)
    for stroke in path.strokes:
        half = stroke.width / 2
        lengths = abs(spans) / 2 + (0 if stroke.dashed else mitres * half + SEAM)
        some = slice(None, None, 2 if stroke.dashed else 1)
        x, y, angle = middles.real[some], middles.imag[some], np.angle(spans)[some]
        shapes.add_many(Figure.PANEL, x, y, 0, stroke.colour, 1, lengths[some], half, angle)
