"""Draws lines of text. Each is drawn once into an atlas, and copied from there in every frame."""

from collections.abc import Sequence

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Buffer, BufferDescription

import assets
from game.text.raster import draw_line

WIDTH, HEIGHT = 4096, 2048
Wording = tuple[str, int, int]  # a text, its size in pixels, and its colour
Stamp = tuple[int, int, int, int, int, int]  # its offset from the baseline; its box in the atlas


class Lettering:
    def __init__(self, context: ArcadeContext, corners: Buffer) -> None:
        shaders = assets.FOLDER / "shaders"
        self._program = context.load_program(
            vertex_shader=shaders / "text.vert", fragment_shader=shaders / "text.frag"
        )
        self._atlas = context.texture((WIDTH, HEIGHT))
        self._rows = context.buffer(reserve=24, usage="stream")
        rows = BufferDescription(self._rows, "2f 4f", ["place", "source"], instanced=True)
        self._quads = context.geometry(
            [BufferDescription(corners, "2f", ["corner"]), rows], mode=context.TRIANGLE_STRIP
        )
        self._stamps: dict[Wording, Stamp] = {}
        self._x = self._y = self._shelf = 0  # where the next one goes, and its row's height

    def draw(self, lines: Sequence[tuple[Wording, int, int]], window: tuple[int, int]) -> None:
        """Each begins at an x and a y on its baseline, in pixels from the window's top left."""
        rows: list[tuple[int, ...]] = []
        for wording, x, y in lines:
            if not (stamp := self._stamps.get(wording) or self._add(wording)):
                self._flush(rows, window)  # before the atlas is started afresh
                self._stamps.clear()
                self._x = self._y = self._shelf = 0
                stamp = self._add(wording)
            if stamp:
                rows.append((x + stamp[0], y + stamp[1], *stamp[2:]))
        self._flush(rows, window)

    def _flush(self, rows: list[tuple[int, ...]], window: tuple[int, int]) -> None:
        if rows:
            data = np.array(rows, np.float32)
            self._program["window"] = window
            self._atlas.use()
            self._rows.orphan(data.nbytes)
            self._rows.write(data.data)
            self._quads.render(self._program, instances=len(rows))
            rows.clear()

    def _add(self, wording: Wording) -> Stamp | None:
        """None if the atlas is full."""
        pixels, left, top = draw_line(*wording)
        height, width, _ = (pixels := pixels[:HEIGHT, :WIDTH]).shape
        if self._x + width > WIDTH:
            self._x, self._y, self._shelf = 0, self._y + self._shelf, 0
        if self._y + height > HEIGHT:
            return None
        box = self._x, self._y, width, height
        self._atlas.write(pixels.tobytes(), viewport=box)
        self._x, self._shelf = self._x + width, max(self._shelf, height)
        self._stamps[wording] = left, top, *box
        return self._stamps[wording]
