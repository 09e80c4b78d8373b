"""Draws on an 800 x 600 sheet, y down, scaled to fit the window, and on what is spare around it.

Screens say what they want each frame. A layer's shapes go to the GPU in one instanced call, and
its text in another.
"""

import bisect
import functools
from collections.abc import Mapping
from typing import Literal, NamedTuple

import arcade
import numpy as np
import regex
from arcade.gl import BufferDescription

import assets
from game.render.shapes import FIELDS, Figure, Shapes, runs_by_picture
from game.render.solids import Solids
from game.text.shaping import clusters_of, shape
from game.views.drawing import theme
from game.views.drawing.lettering import Lettering, Wording
from game.views.drawing.pictures import Pictures
from game.views.drawing.stage import Stage
from netcode.basics import VIEW_HEIGHT, VIEW_WIDTH, Array

Anchor = Literal["left", "center", "right"]
_ANCHORS = {"left": 0, "center": 0.5, "right": 1}
SMALLEST = 0.6  # of a text's own size
CENTRE = complex(VIEW_WIDTH / 2, VIEW_HEIGHT / 2)


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    @property
    def right(self) -> float:
        return self.left + self.width

    def holds(self, point: complex) -> bool:
        x, y = point.real - self.left, point.imag - self.top
        return 0 <= x <= self.width and 0 <= y <= self.height


class Painter:
    def __init__(self, window: arcade.Window) -> None:
        self.scale = 1.0  # screen pixels for each of the sheet's
        self._window, context = window, window.ctx
        self._pixels = VIEW_WIDTH, VIEW_HEIGHT
        self._corner = 0j
        shaders = assets.FOLDER / "shaders"
        self._program = context.load_program(
            vertex_shader=shaders / "shapes.vert", fragment_shader=shaders / "shapes.frag"
        )
        corners = context.buffer(data=np.array([0, 0, 1, 0, 0, 1, 1, 1], np.float32).tobytes())
        self._instances = context.buffer(reserve=2048 * FIELDS * 4, usage="stream")
        self._quads = context.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(
                    self._instances,
                    "2f 2f 4f 1f",
                    ["place", "span", "style", "angle"],
                    instanced=True,
                ),
            ],
            mode=context.TRIANGLE_STRIP,
        )
        self._lettering = Lettering(context, corners)
        self.pictures = Pictures(context)
        self.layers = [Layer(self) for _ in range(4)]
        self.arena, self.hud, self.dialog, self.notice = self.layers

    @property
    def spare(self) -> complex:
        """How far the window reaches past each side of the sheet, and past its top and bottom."""
        return self._corner / self.scale

    def begin(self) -> None:
        width, height = self._pixels = self._window.get_framebuffer_size()
        self.scale = max(0.05, min(width / VIEW_WIDTH, height / VIEW_HEIGHT))
        self._corner = complex(width, height) / 2 - CENTRE * self.scale
        self._window.clear(color=theme.rgb(theme.VOID))
        context = self._window.ctx
        context.enable(context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA

    def finish(self) -> None:
        for layer in self.layers:
            layer.draw()

    def draw_solids(
        self, uniforms: Mapping[str, tuple[float, ...]], fixed: Solids, moving: Solids
    ) -> None:
        """At once, and so under all the layers."""
        self._stage.draw(self._pixels, uniforms, fixed, moving, self.pictures.textures)

    @functools.cached_property
    def _stage(self) -> Stage:
        return Stage(self._window.ctx)

    def to_sheet(self, x: float, y: float) -> complex:
        """From the window's coordinates, as the mouse gives them."""
        ratio = self._pixels[0] / max(1, self._window.width)
        return (complex(x * ratio, self._pixels[1] - y * ratio) - self._corner) / self.scale

    def to_screen(self, point: complex) -> tuple[int, int]:
        """As the mouse would give it."""
        pixel = self._corner + point * self.scale
        return round(pixel.real), round(self._pixels[1] - pixel.imag)

    def draw_text(self, lines: list[tuple[Wording, complex]]) -> None:
        """At whole pixels, which keep it sharp."""
        placed = ((wording, self._corner + spot * self.scale) for wording, spot in lines)
        self._lettering.draw(
            [(w, round(at.real), round(at.imag)) for w, at in placed], self._pixels
        )

    def draw_shapes(self, rows: Array, shift: complex, turn: complex = 1) -> None:
        if not len(rows):
            return
        width, height = self._pixels
        origin = self._corner + shift * self.scale
        scale = 2 * self.scale / width, -2 * self.scale / height
        self._program["to_clip"] = *scale, 2 * origin.real / width - 1, 1 - 2 * origin.imag / height
        self._program["turn"] = turn.real, turn.imag
        self._program["pixel"] = 1 / self.scale / abs(turn)
        for picture, run in runs_by_picture(rows):
            if picture is not None:
                self.pictures.textures[picture].use()
            self._instances.orphan(run.nbytes)
            self._instances.write(run.data)
            self._quads.render(self._program, instances=len(run))


class Layer:
    """Shapes, and text on top of them. A point is at `point * turn + shift` on the sheet."""

    def __init__(self, painter: Painter) -> None:
        self.shapes = Shapes()
        self.shift, self.turn = 0j, 1 + 0j
        self._painter = painter
        self._lines: list[tuple[Wording, complex]] = []

    @property
    def window(self) -> Box:
        """All of the window, on the sheet."""
        x, y = self._painter.spare.real, self._painter.spare.imag
        return Box(-x, -y, VIEW_WIDTH + 2 * x, VIEW_HEIGHT + 2 * y)

    def panel(self, box: Box, colour: int, opacity: float = 1, corner: float = 10) -> None:
        self.shapes.add(
            Figure.PANEL, *box.middle, corner, colour, opacity, box.width / 2, box.height / 2
        )

    def frame(self, box: Box, colour: int, opacity: float = 1, corner: float = 10) -> None:
        self.shapes.add(
            Figure.FRAME, *box.middle, corner, colour, opacity, box.width / 2, box.height / 2
        )

    def card(self, box: Box) -> None:
        self.panel(box, theme.PANEL, 0.95, corner=16)
        self.frame(box, theme.BORDER, corner=16)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: int = theme.TEXT,
        anchor: Anchor = "left",
        most_width: float = VIEW_WIDTH,
    ) -> None:
        """One line, with its middle at `y`. If it is too wide it is set smaller, or else cut."""
        text, scale = " ".join(text[:300].splitlines()), self._painter.scale
        size = max(size * SMALLEST, min(size, most_width / max(0.1, width_of(text))))
        text, pixels = _shortened(text, most_width / size + 0.001), max(1, int(size * scale + 0.2))
        start = complex(-width_of(text) * pixels / scale * _ANCHORS[anchor], size * 0.37)
        self._lines.append(((text, pixels, colour), complex(x, y) * self.turn + self.shift + start))

    def edged_text(self, text: str, point: complex, size: float, colour: int) -> None:
        """One centred line, with a dark edge so that it can be read on any ground."""
        for offset, shade in (-1 - 1j, theme.VOID), (1 + 1j, theme.VOID), (0, colour):
            at = point + offset / self.turn
            self.text(text, at.real, at.imag, size, shade, "center")

    def paragraph(self, text: str, box: Box, size: float, colour: int = theme.TEXT) -> None:
        """Centred lines from the top of the box, in smaller type if they would not fit."""
        size, lines = _set_in(text[:600], box.width, box.height, size)
        for number, line in enumerate(lines):
            self.text(
                line, box.middle[0], box.top + (number + 0.5) * size * 1.4, size, colour, "center"
            )

    def centred(self, text: str, point: complex, width: float, size: float, colour: int) -> None:
        """Lines around a point. `width` and `size` are on the sheet."""
        lines = wrapped(text[:600], width / size)
        for number, line in enumerate(lines):
            at = point + (number - (len(lines) - 1) / 2) * size * 1.25j / self.turn
            self.text(line, at.real, at.imag, size, colour, "center")

    def draw(self) -> None:
        self._painter.draw_shapes(self.shapes.take(), self.shift, self.turn)
        self._painter.draw_text(self._lines)
        self._lines.clear()


def width_of(text: str) -> float:
    """At size 1."""
    return shape(text).width


@functools.lru_cache(1024)
def _shortened(text: str, most_width: float) -> str:
    if width_of(text) <= most_width:
        return text
    letters = clusters_of(text)
    counts = range(1, len(letters))
    count = bisect.bisect(counts, most_width, key=lambda n: width_of("".join(letters[:n]) + "…"))
    return "".join(letters[:count]) + "…"


@functools.lru_cache(256)
def _set_in(text: str, width: float, height: float, usual: float) -> tuple[float, list[str]]:
    widest = max((width_of(word.rstrip()) for word in _words(text)), default=0)
    for size in np.linspace(usual, usual * SMALLEST, 9).tolist():
        lines, most = wrapped(text, width / size), max(1, int(height / size / 1.4))
        if len(lines) <= most and widest * size <= width:
            return size, lines
    return size, lines if len(lines) <= most else [*lines[: most - 1], lines[most - 1] + " …"]


def _words(text: str) -> list[str]:
    """Latin text breaks after a space. Chinese breaks anywhere, except before its punctuation."""
    return regex.findall(r"[!-\u2e7f]+ *|\X[，。、：？）]?", text)


@functools.lru_cache(256)
def wrapped(text: str, most_width: float) -> list[str]:
    lines = [""]
    for word in _words(text):
        # A word that is wider than a whole line breaks anywhere too.
        for part in clusters_of(word) if width_of(word.rstrip()) > most_width else [word]:
            if lines[-1] and width_of((lines[-1] + part).rstrip()) > most_width:
                lines.append("")
            lines[-1] += part
    return [line.strip() for line in lines]
