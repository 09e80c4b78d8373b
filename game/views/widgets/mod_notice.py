"""What a mod has done wrong, over whatever screen its maker is looking at."""

import time
from collections.abc import Iterable

from game.common.labels import printable
from game.views.drawing import theme
from game.views.drawing.painter import Box, Layer, wrapped

SECONDS, MOST = 30, 3
SIZE, LINE, LEFT, WIDTH = 14, 19, 110, 490


class ModNotice:
    def __init__(self) -> None:
        self._until: dict[str, float] = {}

    def add(self, problems: Iterable[str]) -> None:
        self._until |= dict.fromkeys(map(printable, problems), time.monotonic() + SECONDS)

    def clear(self) -> None:
        self._until.clear()

    def paint(self, layer: Layer) -> None:
        self._until = {text: end for text, end in self._until.items() if time.monotonic() < end}
        top = 52.0  # under the clock
        for text in list(self._until)[:MOST]:
            lines = wrapped(text[:600], (WIDTH - 24) / SIZE)
            box = Box(LEFT, top, WIDTH, LINE * len(lines) + 14)
            layer.panel(box, theme.VOID, 0.92)
            layer.frame(box, theme.GOLD)
            for number, line in enumerate(lines):
                layer.text(line, LEFT + 12, top + 7 + LINE * (number + 0.5), SIZE, theme.GOLD)
            top += box.height + 6
