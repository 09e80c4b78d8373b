"""The all-time list, which the game-over screen leads to."""

from arcade import key

from game.views.bases.arena_screen import DeadScreen
from game.views.drawing import theme
from game.views.drawing.painter import Box
from game.views.widgets.app import App
from game.views.widgets.arena import Arena

LIST = Box(100, 100, 600, 400)
ROW, ROWS_SHOWN = 24, 10
TRACK = Box(676, 198, 8, ROW * ROWS_SHOWN)


class RankScreen(DeadScreen):
    def __init__(self, app: App, arena: Arena) -> None:
        super().__init__(app, arena)
        self.top = 0.0  # the first row shown
        self.add_button(Box(340, 452, 120, 36), "rank.close", self.escape, primary=True)
        self.session.ask_for_records()

    def escape(self) -> None:
        self.app.show_game_over()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._scroll_to(self.top - 3 * scroll_y)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.on_mouse_drag(x, y, 0, 0, button, modifiers)
        super().on_mouse_press(x, y, button, modifiers)

    def on_mouse_drag(
        self, x: int, y: int, dx: int, dy: int, _buttons: int, _modifiers: int
    ) -> None:
        point = self.app.painter.to_sheet(x, y)
        if abs(point.real - TRACK.middle[0]) < 30:
            share = (point.imag - TRACK.top) / TRACK.height
            self._scroll_to(share * len(self.session.lobby.records or ()) - ROWS_SHOWN / 2)

    def on_text_motion(self, motion: int) -> None:
        everything = len(self.session.lobby.records or ())
        steps = {
            key.MOTION_UP: -1,
            key.MOTION_DOWN: 1,
            key.MOTION_PREVIOUS_PAGE: -ROWS_SHOWN,
            key.MOTION_NEXT_PAGE: ROWS_SHOWN,
            key.MOTION_BEGINNING_OF_LINE: -everything,
            key.MOTION_END_OF_LINE: everything,
        }
        self._scroll_to(self.top + steps.get(motion, 0))

    def paint(self) -> None:
        self.arena.paint(with_hud=False)
        self.paint_card(LIST, "rank.title")
        layer, say, records = self.app.painter.dialog, self.say, self.session.lobby.records
        titles = (
            say("over.place"),
            self.say.score(self.session.shown.mode),
            say("rank.id"),
            say("rank.name"),
        )
        self._paint_row(180, titles, theme.QUIET)
        if not records:
            note = say("rank.loading" if records is None else "rank.empty")
            layer.text(note, 400, 310, 16, theme.QUIET, "center")
            return
        first = int(self.top)
        for number, row in enumerate(records[first : first + ROWS_SHOWN]):
            band = Box(120, TRACK.top + number * ROW, 546, ROW)
            if first + number == self.session.lobby.own_record:
                layer.panel(band, theme.ACCENT, 0.25, corner=6)
            elif (first + number) % 2 == 0:
                layer.panel(band, theme.FIELD, 0.6, corner=6)
            cells = str(row.place), str(row.score), str(row.id), row.name
            self._paint_row(band.middle[1], cells, theme.GOLD if row.place == 1 else theme.TEXT)
        if (hidden := len(records) - ROWS_SHOWN) > 0:
            length = max(20, TRACK.height * ROWS_SHOWN / len(records))
            thumb = TRACK._replace(
                top=TRACK.top + (TRACK.height - length) * first / hidden, height=length
            )
            layer.panel(TRACK, theme.FIELD, corner=4)
            layer.panel(thumb, theme.QUIET, corner=4)

    def _paint_row(self, y: float, cells: tuple[str, str, str, str], colour: int) -> None:
        layer = self.app.painter.dialog
        for x, cell in zip((180, 262, 340), cells, strict=False):
            layer.text(cell, x, y, 15, colour, "right")
        layer.text(cells[3], 376, y, 15, colour, most_width=284)

    def _scroll_to(self, row: float) -> None:
        self.top = max(0, min(row, len(self.session.lobby.records or ()) - ROWS_SHOWN))
