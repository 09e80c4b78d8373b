"""One rule for every button: a double click counts once.

A button that has just appeared, changed or been pressed waits a moment, and is drawn faint.
"""

import math
from collections.abc import Iterable
from time import monotonic

from game.views.drawing.painter import Box
from game.views.widgets.inputs import Button
from netcode.basics import PRESS_SECONDS


class Presses:
    def __init__(self) -> None:
        self._ready_at: dict[tuple[Box, str], float] = {}  # of the buttons in the last frame
        self._key_ready_at = 0.0

    def note_frame(self, buttons: Iterable[Button]) -> None:
        """Screens make their buttons anew, so each is known by its place and its label."""
        soon = monotonic() + PRESS_SECONDS
        shown = ((each.box, each.label()) for each in buttons)
        self._ready_at = {each: self._ready_at.get(each, soon) for each in shown}

    def is_waiting(self, button: Button) -> bool:
        return monotonic() < self._ready_at.get((button.box, button.label()), math.inf)

    def takes_click(self, button: Button) -> bool:
        if self.is_waiting(button):
            return False
        self._ready_at[button.box, button.label()] = monotonic() + PRESS_SECONDS
        return True

    def takes_enter(self) -> bool:
        if monotonic() < self._key_ready_at:
            return False
        self._key_ready_at = monotonic() + PRESS_SECONDS
        return True

    def note_other_input(self) -> None:
        """After typing, or moving the focus, Enter is another press."""
        self._key_ready_at = 0.0
