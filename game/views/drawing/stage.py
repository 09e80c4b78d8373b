"""Draws the perspective view. The sheet's flat layers go over it."""

import base64
import json
from collections.abc import Mapping, Sequence

import numpy as np
from arcade.gl import Buffer, BufferDescription, Context, Geometry, Program, Texture2D

import assets
from game.render.solids import FIELDS, Batch, Solids
from game.views.drawing.smooth_target import SmoothTarget


class Stage:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._sky, self._solids = map(self._program, ("sky", "solids"))
        self._whole_view = context.geometry()
        models = json.loads((assets.FOLDER / "models.json").read_bytes())
        self._models = {name: self._vertices(text) for name, text in models.items()}
        self._blank = context.texture((1, 1))
        self._moving: dict[str, tuple[Buffer, Geometry]] = {}
        self._fixed: Solids | None = None
        self._uploaded: list[list[tuple[Geometry, int] | None]] = []
        self._target = SmoothTarget(context)

    def draw(
        self,
        pixels: tuple[int, int],
        uniforms: Mapping[str, tuple[float, ...]],
        fixed: Solids,
        moving: Solids,
        pictures: Sequence[Texture2D],
    ) -> None:
        context = self._context
        if fixed is not self._fixed:
            self._fixed, self._uploaded = fixed, [list(map(self._upload, part)) for part in fixed]
        for program in self._sky, self._solids:
            for name, value in uniforms.items():
                program.set_uniform_safe(name, value)
        with self._target.covering(*pixels):
            self._blank.use()
            self._whole_view.render(self._sky, vertices=3)
            for uploaded, batches in zip(self._uploaded, moving, strict=True):
                for geometry, count in filter(None, uploaded):
                    geometry.render(self._solids, instances=count)
                for batch in batches:
                    self._stream(batch, pictures)
                context.enable(context.DEPTH_TEST)  # for those that stand
            context.enable_only(context.BLEND)

    def _upload(self, batch: Batch) -> tuple[Geometry, int] | None:
        if not (len(batch.rows) and batch.model in self._models):
            return None
        rows = self._context.buffer(data=batch.rows.tobytes())
        return self._geometry(batch.model, rows), len(batch.rows)

    def _stream(self, batch: Batch, pictures: Sequence[Texture2D]) -> None:
        if not len(batch.rows):
            return
        if batch.picture is not None:
            pictures[batch.picture].use()
        if batch.model not in self._moving:
            rows = self._context.buffer(reserve=FIELDS * 4, usage="stream")
            self._moving[batch.model] = rows, self._geometry(batch.model, rows)
        rows, geometry = self._moving[batch.model]
        rows.orphan(batch.rows.nbytes)
        rows.write(batch.rows.data)
        geometry.render(self._solids, instances=len(batch.rows))

    def _geometry(self, model: str, rows: Buffer) -> Geometry:
        instances = BufferDescription(rows, "4f 3f 2f", ["place", "sizes", "style"], instanced=True)
        vertices = BufferDescription(self._models[model], "4f", ["vertex"])
        return self._context.geometry([vertices, instances])

    def _vertices(self, text: str) -> Buffer:
        numbers = np.frombuffer(base64.b64decode(text), np.int8)
        return self._context.buffer(data=numbers.astype(np.float32).tobytes())

    def _program(self, name: str) -> Program:
        def source(file: str) -> str:
            parts = (assets.FOLDER / "shaders" / each for each in ("view.glsl", file))
            return "#version 330\n" + "".join(part.read_text("ascii") for part in parts)

        vertex, fragment = source(f"{name}.vert"), source(f"{name}.frag")
        return self._context.program(vertex_shader=vertex, fragment_shader=fragment)
