"""The pen's tools, in a row at the foot of the window, and the strokes that the mouse makes."""

from game.client.net.session import Session
from game.client.translations import Translations
from game.render.shapes import Figure
from game.views.drawing import theme
from game.views.drawing.painter import Box, Layer
from netcode.protocol.drawing import INKS, WIDTHS, first_ink

TOP, SIDE, STEP = 548, 42, 48
TOOLS = [Box(110 + n * STEP, TOP, SIDE, SIDE) for n in range(len(INKS) + len(WIDTHS))]
UNDO = Box(110 + len(TOOLS) * STEP, TOP, 100, SIDE)


class Pen:
    """Its tools do not wait as buttons do, since a second click on Undo is meant."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._ink, self._width = first_ink(session.shown.world.backdrop.colour), 0

    def press(self, on_sheet: complex, on_map: complex) -> None:
        tool = next((n for n, box in enumerate(TOOLS) if box.holds(on_sheet)), None)
        if UNDO.holds(on_sheet):
            self.undo()
        elif tool is None:
            self._session.shown.sketch.press(self._session.player_id, self._ink, self._width)
            self.move(on_map)
        elif tool < len(INKS):
            self._ink = tool
        else:
            self._width = tool - len(INKS)

    def move(self, on_map: complex) -> None:
        shown = self._session.shown
        x, y, map_ = round(on_map.real), round(on_map.imag), shown.world.backdrop
        shown.sketch.move((max(0, min(x, map_.width)), max(0, min(y, map_.height))))

    def undo(self) -> None:
        if command := self._session.shown.sketch.undo(self._session.player_id):
            self._session.command(command)

    def paint(self, layer: Layer, say: Translations) -> None:
        for n, box in enumerate(TOOLS):
            is_an_ink = n < len(INKS)
            is_chosen = n == (self._ink if is_an_ink else len(INKS) + self._width)
            layer.panel(box, theme.ACCENT if is_chosen else theme.BUTTON)
            radius = 15 if is_an_ink else WIDTHS[n - len(INKS)] / 2 + 1
            colour = INKS[n] if is_an_ink else theme.TEXT
            layer.shapes.add(Figure.LINE, *box.middle, radius, colour)
        layer.panel(UNDO, theme.BUTTON)
        layer.text(say("pen.undo"), *UNDO.middle, 17, anchor="center")
