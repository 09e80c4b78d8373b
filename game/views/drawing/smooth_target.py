"""Somewhere to draw with depth and with smooth edges. arcade has no such depth buffer, and a window
that had one would pay for it in the flat games too."""

import contextlib
from collections.abc import Iterator

from arcade.gl import Context
from pyglet import gl
from pyglet.image.buffer import Framebuffer, Renderbuffer

SAMPLES = 4


class SmoothTarget:
    def __init__(self, context: Context) -> None:
        self._context, self._size = context, (0, 0)
        self._samples, self._pixels = Framebuffer(), Framebuffer()
        self._buffers: list[Renderbuffer] = []

    @contextlib.contextmanager
    def covering(self, width: int, height: int) -> Iterator[None]:
        """What is drawn within it ends up in the window, which has this many pixels."""
        if (width, height) != self._size:
            self._resize(width, height)
        whole = 0, 0, width, height
        self._samples.bind()
        gl.glViewport(*whole)
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        yield
        # In two steps, since samples can be merged only into a buffer of the very same format.
        for source, target in (self._samples.id, self._pixels.id), (self._pixels.id, 0):
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source)
            gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, target)
            gl.glBlitFramebuffer(*whole, *whole, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        self._context.screen.use(force=True)

    def _resize(self, width: int, height: int) -> None:
        while self._buffers:
            self._buffers.pop().delete()
        self._size = width, height
        for target, form, samples, attachment in (
            (self._samples, gl.GL_RGBA8, SAMPLES, gl.GL_COLOR_ATTACHMENT0),
            (self._samples, gl.GL_DEPTH_COMPONENT24, SAMPLES, gl.GL_DEPTH_ATTACHMENT),
            (self._pixels, gl.GL_RGBA8, 1, gl.GL_COLOR_ATTACHMENT0),
        ):
            self._buffers.append(Renderbuffer(width, height, form, samples))
            target.attach_renderbuffer(self._buffers[-1], attachment=attachment)
