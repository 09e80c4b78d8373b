"""Writes assets/models.json, the perspective view's models: python -m scripts.make_models

A model is triangles. A vertex is four signed bytes: x (forward), y (right) and z (up) in 40ths of
the model's size, and its material, which assets/shaders/solids.vert gives a colour.
"""

import base64
import itertools
import json
import math
from collections.abc import Iterable, Sequence

import numpy as np

import assets

TARGET = assets.FOLDER / "models.json"
PAINT, DARK, LIGHT, TYRE, GLASS, WHITE, WOOD, METAL = range(8)
GLOW, LAMP, TAIL, WINDOWS, CHEQUER, ARROW, PICTURE, SHADE = range(8, 16)
Point = tuple[float, float, float]
Mesh = list[tuple[float, float, float, int]]


def face(material: int, points: Sequence[Point]) -> Mesh:
    fan = ((points[0], *pair) for pair in itertools.pairwise(points[1:]))
    return [(*point, material) for triangle in fan for point in triangle]


def skin(material: int, *rings: Sequence[Point]) -> Mesh:
    """Joins each ring to the next, and closes both ends."""
    mesh = face(material, rings[0]) + face(material, rings[-1])
    for low, high in itertools.pairwise(rings):
        for n in range(len(low)):
            mesh += face(material, [low[n - 1], low[n], high[n], high[n - 1]])
    triangles = (mesh[n : n + 3] for n in range(0, len(mesh), 3))
    return [vertex for each in triangles if len(set(each)) == 3 for vertex in each]


def level(back: float, front: float, half: float, z: float, y: float = 0) -> list[Point]:
    return [(back, y - half, z), (front, y - half, z), (front, y + half, z), (back, y + half, z)]


def box(material: int, x: Sequence[float], half: float, z: Sequence[float], y: float = 0) -> Mesh:
    return skin(material, *(level(x[0], x[1], half, height, y) for height in z))


def circle(sides: int, radius: float, turn: float = 0) -> list[tuple[float, float]]:
    angles = ((n + turn) * math.tau / sides for n in range(sides))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def lathe(material: int, sides: int, *outline: tuple[float, float], at: complex = 0) -> Mesh:
    """The outline is pairs of a radius and a height."""
    rings = [[(x + at.real, y + at.imag, z) for x, y in circle(sides, r)] for r, z in outline]
    return skin(material, *rings)


def ball(material: int, sides: int, radius: float, z: float, at: complex = 0) -> Mesh:
    steps = sides // 2
    angles = (n * math.pi / steps for n in range(steps + 1))
    outline = ((round(radius * math.sin(a), 6), z - radius * math.cos(a)) for a in angles)
    return lathe(material, sides, *outline, at=at)


def upright(material: int, outline: Iterable[tuple[float, float]], half: float = 0.22) -> Mesh:
    """A flat figure, stood on its edge. Its first point must see all the others."""
    points = list(outline)
    return skin(material, *([(x, a, 1.1 + b) for a, b in points] for x in (-half, half)))


def star(corners: int, outer: float, inner: float, turn: float) -> list[tuple[float, float]]:
    tips, dents = circle(corners, outer, turn), circle(corners, inner, turn + 0.5)
    return [(0, 0), *itertools.chain(*zip(tips, dents, strict=True)), tips[0]]


def wheel(x: float, y: float, radius: float) -> Mesh:
    def disc(size: float, offset: float) -> list[Point]:
        return [(x + a, y + offset, radius + b) for a, b in circle(8, size, 0.5)]

    hub = face(METAL, disc(radius * 0.55, math.copysign(0.175, y)))
    return skin(TYRE, disc(radius, -0.15), disc(radius, 0.15)) + hub


def car() -> Mesh:
    sill, waist = level(-1.2, 1.25, 0.55, 0.12), level(-1.25, 1.3, 0.62, 0.33)
    deck = [(-1.2, -0.57, 0.58), (1.15, -0.5, 0.45), (1.15, 0.5, 0.45), (-1.2, 0.57, 0.58)]
    mesh = skin(PAINT, sill, waist, deck)
    mesh += skin(GLASS, level(-0.85, 0.6, 0.48, 0.48), level(-0.5, 0.12, 0.37, 0.87))
    mesh += box(PAINT, (-0.52, 0.14), 0.38, (0.87, 0.92)) + box(
        WHITE, (-0.52, 0.14), 0.08, (0.9, 0.95)
    )
    mesh += box(TYRE, (-1.3, -1.1), 0.5, (0.1, 0.25)) + box(DARK, (-1.38, -1.08), 0.65, (0.8, 0.85))
    for side in -1, 1:
        mesh += wheel(0.75, 0.58 * side, 0.27) + wheel(-0.72, 0.6 * side, 0.3)
        mesh += box(TYRE, (-1.2, -1.12), 0.03, (0.55, 0.8), 0.38 * side)
        mesh += box(LIGHT, (-1.4, -1.05), 0.025, (0.75, 0.95), 0.66 * side)
        mesh += box(TAIL, (-1.28, -1.15), 0.16, (0.38, 0.48), 0.38 * side)
        mesh += box(LAMP, (1.15, 1.3), 0.12, (0.33, 0.42), 0.38 * side)
        mesh += box(METAL, (-1.35, -1.2), 0.06, (0.14, 0.24), 0.3 * side)
    return mesh


def flames() -> Mesh:
    def jet(y: float, radius: float, material: int, length: float) -> Mesh:
        rings = (-1.35, radius / 2), (-1.35 - length / 3, radius), (-1.35 - length, 0)
        return skin(material, *([(x, y + a, 0.2 + b) for a, b in circle(5, r)] for x, r in rings))

    return [v for y in (-0.3, 0.3) for v in jet(y, 0.16, GLOW, 0.9) + jet(y, 0.09, LAMP, 1.25)]


def pine() -> Mesh:
    mesh = lathe(WOOD, 4, (0.14, 0), (0.12, 0.6))
    for radius, z in (0.95, 0.45), (0.72, 1.2), (0.48, 1.9):
        mesh += lathe(PAINT, 6, (radius, z), (radius * 0.45, z + 0.65))
        mesh += lathe(WHITE, 6, (radius * 0.52, z + 0.6), (0, z + 1.2))
    return mesh


def gantry() -> Mesh:
    posts = (box(METAL, (-0.15, 0.15), 0.025, (0, 3), side) for side in (-1, 1))
    beams = box(CHEQUER, (-0.1, 0.1), 1, (2.3, 2.9)) + box(GLOW, (-0.15, 0.15), 1, (2.9, 3.05))
    return [*itertools.chain(*posts), *beams, *box(GLOW, (-0.15, 0.15), 1, (2.2, 2.3))]


def lamp() -> Mesh:
    arm = skin(METAL, level(-0.04, 0.04, 0.05, 2.6), level(-0.04, 0.04, 0.1, 3.1, -0.8))
    head = box(LAMP, (-0.12, 0.12), 0.4, (3.03, 3.15), -1.15)
    return box(METAL, (-0.05, 0.05), 0.05, (0, 2.6)) + arm + head


def models() -> dict[str, Mesh]:
    """Those of `Shape` by its names, and then those that only scenery and effects use."""
    cube = box(PAINT, (-0.75, 0.75), 0.75, (0.35, 1.85))
    edges = [box(LAMP, (x - 0.07, x + 0.07), 0.07, (0.3, 1.9), y) for x, y in circle(4, 1.06, 0.5)]
    hoop = zip(circle(12, 1), circle(12, 0.7), strict=True)
    sections = [[(x, a, 1.1 + b) for x, (a, b) in ((-0.2, o), (0.2, o), (0, i))] for o, i in hoop]
    crown = (
        ball(PAINT, 6, 0.9, 1.75)
        + ball(LIGHT, 6, 0.55, 2.45, 0.2)
        + ball(DARK, 6, 0.6, 1.3, -0.5 + 0.3j)
    )
    return {
        "BALL": ball(PAINT, 12, 1, 1),
        "SPARK": ball(GLOW, 8, 1, 1.1),
        "RING": skin(PAINT, *sections, sections[0]),
        "SQUARE": [*cube, *itertools.chain(*edges)],
        "DIAMOND": lathe(PAINT, 4, (0, 0), (0.9, 1.1), (0, 2.2)),
        "TRIANGLE": lathe(PAINT, 8, (0.95, 0), (0.95, 0.12), (0.7, 0.12), (0.1, 1.9))
        + lathe(WHITE, 8, (0.5, 0.8), (0.38, 1.2)),
        "CROSS": box(PAINT, (-0.22, 0.22), 0.95, (0.8, 1.4))
        + box(PAINT, (-0.25, 0.25), 0.3, (0.15, 2.05)),
        "STAR": upright(PAINT, star(5, 1.1, 0.53, 1.25)),
        "CAR": car(),
        "TREE": lathe(WOOD, 4, (0.2, 0), (0.12, 1.2)) + crown,
        "BLOCK": box(PAINT, (-1, 1), 1, (0, 0.4)),
        "PINE": pine(),
        "TOWER": box(WINDOWS, (-1, 1), 1, (0, 3)),
        "WALL": box(PAINT, (-1, 0), 1, (0, 1)) + box(WHITE, (0, 1), 1, (0, 1)),
        "NEON": box(METAL, (-1, 1), 1, (0, 0.7)) + box(GLOW, (-1, 1), 1, (0.7, 1)),
        "GANTRY": gantry(),
        "LAMP": lamp(),
        "FLAG": box(WHITE, (-0.04, 0.04), 0.04, (0, 2.6))
        + face(GLOW, [(0, 0, 2.6), (0, 0, 1.9), (-0.4, -1, 2.25)]),
        "SIGN": face(ARROW, [(-1.5, 0, 1), (1.5, 0, 1), (1.5, 0, 3), (-1.5, 0, 3)]),
        "FLAMES": flames(),
        "CARD": face(PICTURE, [(0, -1, 0), (0, 1, 0), (0, 1, 2), (0, -1, 2)]),
        "PATCH": face(GLOW, level(-1, 1, 1, 0)),
        "SPOT": face(SHADE, level(-1, 1, 1, 0)),
    }


def source() -> str:
    def packed(mesh: Mesh) -> str:
        numbers = (np.array(mesh) * [40, 40, 40, 1]).round(3).round()
        assert abs(numbers).max() < 128
        return base64.b64encode(numbers.astype(np.int8).tobytes()).decode()

    return json.dumps({name: packed(mesh) for name, mesh in models().items()}, indent=0) + "\n"


if __name__ == "__main__":
    TARGET.write_text(source(), "ascii", newline="\n")
