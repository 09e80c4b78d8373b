"""What the kit's components put on an entity: rectangles, lines, rings, bars and text."""

import cmath
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from game.components import Bar, Line, Look, Position, Rectangle, Ring, State, Status, Text
from game.engine.ecs.component import Component
from game.engine.world.simulation import Simulation
from game.render.camera import Camera
from game.render.shapes import Figure, Shapes
from netcode.basics import Array

Mark = TypeVar("Mark", bound=Component)
BAR_WIDTH, BAR_HEIGHT, BAR_GAP, BAR_BACK = 44, 6, 9, 0x05070F
RING_WIDTH, CORNER = 4, 4
MOST_TEXTS, LARGEST_TEXT = 40, 120


class Caption(NamedTuple):
    """`width` and `size` are on the sheet."""

    text: str
    point: complex
    width: float
    size: float
    colour: int


class Marks:
    """For one frame. `angles` are by row."""

    def __init__(self, here: Simulation, shapes: Shapes, camera: Camera, angles: Array) -> None:
        self._world, self._shapes, self._camera, self._angles = here, shapes, camera, angles

    def draw_under(self) -> None:
        add = self._shapes.add
        boxes = sorted(self._each(Rectangle), key=lambda each: -each[0].width * each[0].height)
        for box, at, angle, _ in boxes:
            across, down = abs(box.width) / 2, abs(box.height) / 2
            corner = min(CORNER, across, down)
            add(Figure.PANEL, at.real, at.imag, corner, box.colour, 1, across, down, angle)
        self.draw_lines(on_things=False)

    def draw_lines(self, on_things: bool) -> None:
        """Those on something that has a Look go over it."""
        add = self._shapes.add
        for line, at, angle, _ in (e for e in self._each(Line) if bool(e[3]) == on_things):
            turn = cmath.rect(1, angle)
            start = at + complex(line.x, line.y) * turn
            way = complex(line.to_x - line.x, line.to_y - line.y) * turn
            add(
                Figure.LINE,
                start.real,
                start.imag,
                line.width / 2,
                line.colour,
                1,
                way.real,
                way.imag,
            )

    def draw_rings(self) -> None:
        add, level = self._shapes.add, cmath.phase(self._camera.up * 1j)
        for ring, at, _, _ in self._each(Ring):
            if ring.share > 0:
                left_out = 1 - min(1, ring.share)
                add(
                    Figure.HOOP,
                    at.real,
                    at.imag,
                    ring.radius,
                    ring.colour,
                    1,
                    RING_WIDTH,
                    left_out,
                    level,
                )

    def draw_bars(self) -> None:
        add, up = self._shapes.add, self._camera.up
        level = cmath.phase(up * 1j)
        for bar, at, _, size in self._each(Bar):
            middle, half = at + up * (size + BAR_GAP), BAR_WIDTH / 2 * min(max(bar.share, 0), 1)
            add(
                Figure.PANEL,
                middle.real,
                middle.imag,
                2,
                BAR_BACK,
                0.8,
                BAR_WIDTH / 2 + 1,
                BAR_HEIGHT / 2 + 1,
                level,
            )
            middle -= up * 1j * (BAR_WIDTH / 2 - half)
            add(
                Figure.PANEL,
                middle.real,
                middle.imag,
                0,
                bar.colour,
                half > 0,
                half,
                BAR_HEIGHT / 2,
                level,
            )

    def captions(self) -> list[Caption]:
        zoom, up = abs(self._camera.turn), self._camera.up
        return [
            Caption(
                text.text,
                at - up * text.y,
                text.width * zoom,
                min(max(1, round(text.size * zoom)), LARGEST_TEXT),
                text.colour & 0xFFFFFF,
            )
            for text, at, _, _ in self._each(Text)
        ][:MOST_TEXTS]

    def _each(self, kind: type[Mark]) -> Iterator[tuple[Mark, complex, float, float]]:
        """With its living entity's place, angle and size."""
        store = self._world.store
        for entity in store.holders(kind):
            parts = store.components_of(entity)
            if Position in parts and not (Status in parts and parts[Status].state == State.DEAD):
                at, size = parts[Position], parts[Look].size if Look in parts else 0
                yield parts[kind], complex(at.x, at.y), self._angles[store.row_of[entity]], size
