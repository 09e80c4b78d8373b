"""A track, as the backdrop that clients draw."""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np

from game.api import Backdrop, Decor, Path, Perspective, Solid, Stroke
from game.components import Shape
from game.tracks.circuit import KERB, Circuit
from game.tracks.track import MARGIN, Track

WHITE, BLACK = 0xF2F4FA, 0x14161C
BARRIER = 9  # px thick
SQUARE = 14  # px, of the chequered line
PLOT = 130  # px; each holds one piece of scenery at most
MOST_SCENERY = 600
WALL_GATES, POST_GATES, SIGN_GATES = 2, 10, 3  # between one and the next
SIGNED_BEND = 1 / 520  # 1 / radius


@functools.lru_cache(16)
def landscape(track: Track) -> Backdrop:
    line = track.centre_line()
    circuit = Circuit(line)
    ground, road, kerb, barrier = map(_rgb, (track.ground, track.road, track.kerb, track.barrier))
    strokes = (
        Stroke(2 * (track.reach + BARRIER), WHITE),
        Stroke(2 * (track.reach + BARRIER), barrier, dashed=True),
        Stroke(2 * track.reach, ground),
        Stroke(track.width + 2 * KERB, WHITE),
        Stroke(track.width + 2 * KERB, kerb, dashed=True),
        Stroke(track.width, road),
        Stroke(3, 0xA9B1C6, dashed=True),
    )
    skyline: Any = track.skyline.lower()
    sky, haze, land = map(_rgb, (track.sky, track.haze, track.land))
    solids = tuple(_trackside(circuit, track))
    return Backdrop(
        width=round(circuit.points.real.max() + MARGIN),
        height=round(circuit.points.imag.max() + MARGIN),
        colour=ground,
        grid=0,
        camera="chase",
        sends="all",
        paths=(Path(line, strokes, closed=True), *_chequered_line(circuit, track.width)),
        decor=_scenery(circuit, track),
        perspective=Perspective(sky, haze, land, skyline, track.night, solids),
    )


def _trackside(circuit: Circuit, track: Track) -> Iterator[Solid]:
    """The gantry, the walls with their lamps or flags, and arrows on the outside of bends."""
    edge, kerb, barrier = track.reach + BARRIER / 2, _rgb(track.kerb), _rgb(track.barrier)

    def solid(model: str, at: complex, way: complex, sizes: tuple[float, ...], tint: int) -> Solid:
        length, width, height = map(round, sizes)
        angle = round(float(np.angle(way)), 2)
        return Solid(model, round(at.real), round(at.imag), angle, length, width, height, tint)

    def at(gate: int, across: float) -> complex:
        return complex(circuit.at(gate, across))

    yield solid("GANTRY", at(0, 0), complex(circuit.direction(0)), (40, edge + 12, 40), kerb)
    step = WALL_GATES * (1 + circuit.gates // 700)  # a very long lap has longer walls
    for gate in range(0, circuit.gates, step):
        for side in -1, 1:
            start, end = at(gate, side * edge), at(gate + step, side * edge)
            sizes = abs(end - start) / 2 + 1, BARRIER / 2, 12
            model = "NEON" if track.night else "WALL"
            yield solid(model, (start + end) / 2, end - start, sizes, barrier)
    for number, gate in enumerate(range(4, circuit.gates, POST_GATES)):
        way, tint = complex(circuit.direction(gate)), (kerb, barrier)[number % 2]
        for side in -1, 1:
            model = "LAMP" if track.night else "FLAG"
            yield solid(model, at(gate, side * (edge + 10)), way * side, (30, 30, 30), tint)
    for gate in range(0, circuit.gates, SIGN_GATES):
        if abs(bend := circuit.bends[gate]) > SIGNED_BEND:
            side, way = -np.sign(bend), complex(circuit.direction(gate))
            yield solid("SIGN", at(gate, side * (edge + 8)), way, (15, 15, 15), kerb)


def _chequered_line(circuit: Circuit, width: float) -> list[Path]:
    across = np.linspace(-width / 2, width / 2, round(width / SQUARE) + 1)
    rows = []
    for row, (under, over) in enumerate([(WHITE, BLACK), (BLACK, WHITE)]):
        places = circuit.at(0, across) + circuit.direction(0) * SQUARE * (row + 0.5)
        points = zip(places.real.round(1).tolist(), places.imag.round(1).tolist(), strict=True)
        rows.append(Path(tuple(points), (Stroke(SQUARE, under), Stroke(SQUARE, over, True))))
    return rows


def _scenery(circuit: Circuit, track: Track) -> tuple[Decor, ...]:
    random, shape = np.random.default_rng(circuit.gates), Shape[track.scenery.upper()]
    sides = (track.reach + PLOT * np.array([0.5, 1.2, 2, 2.8])) * [[1], [-1]]
    beside = circuit.at(np.arange(0, circuit.gates, 2)[:, None], sides.ravel())
    plots = random.permutation(np.unique((beside / PLOT).round()))[: MOST_SCENERY * 2] * PLOT
    built = shape == Shape.BLOCK  # houses stand in rows
    plots += 0 if built else random.uniform(-35, 35, (len(plots), 2)) @ [1, 1j]
    sizes = random.uniform(38, 56, len(plots)) if built else random.uniform(22, 52, len(plots))
    clear = abs(plots[:, None] - circuit.points).min(axis=1) > track.reach + BARRIER + sizes * 1.3
    colours = random.choice([_rgb(colour) for colour in track.scenery_colours], len(plots))
    angles = random.uniform(0, 6, len(plots)).round(1) * (not built)
    columns = plots.real.round(), plots.imag.round(), sizes.round(), colours, angles
    pieces = zip(*(column[clear][:MOST_SCENERY].tolist() for column in columns), strict=True)
    return tuple(Decor(x, y, shape.value, *rest) for x, y, *rest in pieces)


def _rgb(text: str) -> int:
    return int(text[1:], 16)
