"""A cheer and falling paper, for a winner."""

import time

import numpy as np

from game.components.palette import PLAYER_COLOURS
from game.render.shapes import Figure
from game.views.widgets.app import App

PIECES, SECONDS = 90, 5


class Confetti:
    def __init__(self, app: App, is_due: bool = True) -> None:
        self._app, self._began = app, time.monotonic() - SECONDS * (not is_due)
        self._across, self._above, self._pace = np.random.default_rng().random((3, PIECES))
        if is_due:
            app.play_sound("cheer")

    def paint(self) -> None:
        if (age := time.monotonic() - self._began) < SECONDS:
            spin = age * (2 + 5 * self._pace) + 9 * self._above
            window = self._app.painter.notice.window
            x = window.left + self._across * window.width + 14 * np.sin(spin)
            y = window.top + age * (190 + 160 * self._pace) - 320 * self._above
            colours = np.resize(PLAYER_COLOURS, PIECES)
            self._app.painter.notice.shapes.add_many(
                Figure.PANEL, x, y, 0, colours, 1, 6, 3.5 * abs(np.cos(spin)), spin
            )
