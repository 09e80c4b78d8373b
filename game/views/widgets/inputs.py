"""A button and a one-line text field, for mouse and keyboard."""

import time
from collections.abc import Callable

from arcade import key

from game.client.net.address import LONGEST_ADDRESS
from game.views.drawing import theme
from game.views.drawing.painter import Box, Layer, width_of

TEXT_SIZE, PADDING = 19, 14


class Button:
    def __init__(
        self, box: Box, label: Callable[[], str], action: Callable[[], None], primary: bool = False
    ) -> None:
        self.box, self.label, self.action, self._primary = box, label, action, primary

    def draw(self, layer: Layer, focused: bool, hovered: bool) -> None:
        left, top, width, height = self.box
        layer.panel(self.box, theme.ACCENT if self._primary else theme.BUTTON)
        if hovered:
            layer.panel(self.box, theme.TEXT, 0.15)
        if focused:
            layer.frame(Box(left - 4, top - 4, width + 8, height + 8), theme.TEXT, corner=13)
        self.draw_label(layer, theme.VOID if self._primary else theme.TEXT)

    def draw_label(self, layer: Layer, colour: int) -> None:
        _, _, width, height = self.box
        layer.text(self.label(), *self.box.middle, height * 0.4, colour, "center", width - 12)


class TextField:
    def __init__(
        self,
        box: Box,
        text: str,
        placeholder: Callable[[], str],
        action: Callable[[], None],
        longest: int = LONGEST_ADDRESS + 1,  # so that too long a paste is refused, and not cut
    ) -> None:
        self.box, self.text, self.action = box, text, action
        self._placeholder, self._longest = placeholder, longest
        self._caret = self._anchor = len(text)  # what lies between the two is selected
        self._scroll = 0  # the first character shown

    @property
    def selection(self) -> str:
        return self.text[slice(*self._selected())]

    def insert(self, typed: str) -> None:
        start, end = self._selected()
        typed = "".join(
            each
            for each in typed[: self._longest]
            if each.isprintable() or each in "\u3000\u200c\u200d"
        )
        typed = typed[: self._longest - len(self.text) + end - start]
        self.text = self.text[:start] + typed + self.text[end:]
        self._caret = self._anchor = start + len(typed)

    def select_all(self) -> None:
        self._anchor, self._caret = 0, len(self.text)

    def move(self, motion: int, selecting: bool = False) -> None:
        targets = {
            **dict.fromkeys((key.MOTION_LEFT, key.MOTION_BACKSPACE), self._caret - 1),
            **dict.fromkeys((key.MOTION_RIGHT, key.MOTION_DELETE), self._caret + 1),
            **dict.fromkeys((key.MOTION_BEGINNING_OF_LINE, key.MOTION_BEGINNING_OF_FILE), 0),
            **dict.fromkeys((key.MOTION_END_OF_LINE, key.MOTION_END_OF_FILE), len(self.text)),
        }
        if motion not in targets:
            return
        erasing = motion in (key.MOTION_BACKSPACE, key.MOTION_DELETE)
        if not (erasing and self.selection):
            self._caret = max(0, min(len(self.text), targets[motion]))
        if erasing:
            self.insert("")
        elif not selecting:
            self._anchor = self._caret

    def click(self, x: float) -> None:
        places = range(self._scroll, len(self.text) + 1)
        self._caret = self._anchor = min(places, key=lambda place: abs(self._x_of(place) - x))

    def draw(self, layer: Layer, focused: bool, hovered: bool) -> None:
        box, y = self.box, self.box.middle[1]
        left, right = box.left + PADDING, box.left + box.width - PADDING
        layer.panel(box, theme.FIELD)
        layer.frame(box, theme.ACCENT if focused else theme.BORDER)
        self._scroll = min(self._scroll, max(0, self._caret - 4))
        while self._x_of(self._caret) > right - TEXT_SIZE:
            self._scroll += 1
        if self.text:
            layer.text(self.text[self._scroll :], left, y, TEXT_SIZE, most_width=right - left)
        else:
            layer.text(self._placeholder(), left + 3, y, TEXT_SIZE, theme.BORDER)
        start, end = (min(right, self._x_of(place)) for place in self._selected())
        if focused and end > start:
            layer.panel(Box(start, y - 13, end - start, 26), theme.ACCENT, 0.35, corner=2)
        elif focused and time.monotonic() % 1 < 0.6:
            layer.panel(Box(start, y - 12, 2, 24), theme.ACCENT, corner=0)

    def _selected(self) -> tuple[int, int]:
        return min(self._caret, self._anchor), max(self._caret, self._anchor)

    def _x_of(self, place: int) -> float:
        return self.box.left + PADDING + width_of(self.text[self._scroll : place]) * TEXT_SIZE
