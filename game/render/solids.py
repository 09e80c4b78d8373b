"""What the perspective view draws, as rows of numbers for assets/shaders/solids.vert."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.components import Shape
from game.render.scenery import lay_path
from game.render.shapes import FIELDS as SHAPE_FIELDS
from game.render.shapes import Figure, Numbers, Shapes
from netcode.basics import Array
from netcode.protocol.display import Backdrop, Perspective

FIELDS = 9  # x, y, z, angle, length, width, height, colour, opacity
SHADOW, SHADOW_SIZE = 0.5, 1.5  # its opacity, and its share of a thing's size
LAMPLIGHT, LAMPLIGHT_SIZE, LAMP_REACH = 0xFFE2A0, 130, 75
SPINNING = Shape.RING, Shape.SQUARE, Shape.DIAMOND, Shape.CROSS, Shape.STAR  # without a Heading
SPIN = 1.6  # radians a second
FADE_FROM, FADE_TO = 100.0, 55.0  # px ahead of the eye: a thing that would block the view
_MODELS = {shape.value: shape.name for shape in Shape}


class Batch(NamedTuple):
    model: str
    rows: Array
    picture: int | None = None


class Solids(NamedTuple):
    """Those that lie `flat` are painted in their order, under all that stand."""

    flat: list[Batch]
    standing: list[Batch]


def rows_of(
    places: Array, angle: Numbers, sizes: tuple[Numbers, ...], colour: Numbers, opacity: Numbers = 1
) -> Array:
    rows = np.empty((len(places), FIELDS), np.float32)
    for field, values in enumerate((places.real, places.imag, 0, angle, *sizes, colour, opacity)):
        rows[:, field] = values
    return rows


def shadows(rows: Array) -> Array:
    spots = rows.copy()
    spots[:, 4:6] *= SHADOW_SIZE
    spots[:, 7], spots[:, 8] = 0, rows[:, 8] * SHADOW
    return spots


def patches(shapes: Array) -> Batch:
    """The lines and panels among rows of `Shapes`, laid on the ground."""
    x, y, dx, dy, size, colour, opacity, kind, angle = shapes.reshape(-1, SHAPE_FIELDS).T
    is_line, span = kind == Figure.LINE.value, dx + 1j * dy
    sizes = np.where(is_line, abs(span) / 2, dx), np.where(is_line, size, dy), 0
    middles, angles = x + 1j * y + is_line * span / 2, np.where(is_line, np.angle(span), angle)
    rows = rows_of(middles, angles, sizes, colour, opacity)
    return Batch("PATCH", rows[is_line | (kind == Figure.PANEL.value)])


def fixed_solids(backdrop: Backdrop, look: Perspective) -> Solids:
    paths, by_model = Shapes(), defaultdict(list)
    for path in backdrop.paths:
        lay_path(paths, path)
    for model, x, y, angle, *rest in _pieces(backdrop, look):
        by_model[model].append((x, y, 0, angle, *rest, 1))
    standing = {model: np.array(rows, np.float32) for model, rows in by_model.items()}
    spots = [shadows(standing[model]) for model in ("TREE", "PINE", "TOWER") if model in standing]
    if (lamps := standing.get("LAMP")) is not None:
        under = lamps[:, 0] + 1j * lamps[:, 1] - 1j * LAMP_REACH * np.exp(1j * lamps[:, 3])
        spots.append(rows_of(under, 0, (LAMPLIGHT_SIZE, LAMPLIGHT_SIZE, 0), LAMPLIGHT, 0.16))
    return Solids(
        [patches(paths.take()), *(Batch("SPOT", rows) for rows in spots)],
        [Batch(model, rows) for model, rows in standing.items()],
    )


def model_of(shape: int) -> str:
    return _MODELS.get(shape, "BALL")


def _pieces(
    backdrop: Backdrop, look: Perspective
) -> Iterator[tuple[str, float, float, float, float, float, float, int]]:
    grown = {"BLOCK": "TOWER", "TREE": "PINE" if look.skyline == "peaks" else "TREE"}
    for each in backdrop.decor:
        model, size = model_of(each.shape), each.size
        yield grown.get(model, model), each.x, each.y, each.angle, size, size, size, each.colour
    for s in look.solids:
        yield s.model, s.x, s.y, s.angle, s.length, s.width, s.height, s.colour
