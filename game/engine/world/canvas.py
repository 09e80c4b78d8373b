"""What a client system draws: plain data, so that the same mod also loads on a server."""

from typing import NamedTuple

from game.engine.colours import colour_of


class Stroke(NamedTuple):
    """A line to (x + dx, y + dy) of width `size`, or without those a ring of radius `size`."""

    x: float
    y: float
    size: float
    colour: int
    opacity: float
    dx: float = 0.0
    dy: float = 0.0


class Caption(NamedTuple):
    x: float
    y: float
    text: str
    colour: int


class Canvas:
    """Drawn over the world, in world coordinates, and wiped before each frame."""

    def __init__(self) -> None:
        self.rings: list[Stroke] = []
        self.lines: list[Stroke] = []
        self.texts: list[Caption] = []

    def ring(
        self, x: float, y: float, radius: float, colour: int = 0xFFFFFF, opacity: float = 1.0
    ) -> None:
        self.rings.append(
            Stroke(float(x), float(y), float(radius), colour_of(colour), float(opacity))
        )

    def line(
        self,
        x: float,
        y: float,
        to_x: float,
        to_y: float,
        colour: int = 0xFFFFFF,
        opacity: float = 1.0,
        width: float = 2.0,
    ) -> None:
        start, span = (float(x), float(y)), (float(to_x - x), float(to_y - y))
        self.lines.append(Stroke(*start, float(width), colour_of(colour), float(opacity), *span))

    def text(self, x: float, y: float, text: str, colour: int = 0xFFFFFF) -> None:
        self.texts.append(Caption(float(x), float(y), str(text), colour_of(colour)))
