"""The game-over screen, and the rank list that it leads to."""

from arcade import key

from game.components.palette import colour_in
from game.views.drawing import theme
from game.views.drawing.painter import Box
from game.views.play import ArenaScreen, MenuScreen, PlayScreen
from game.views.widgets.app import App
from game.views.widgets.arena import Arena

LIST = Box(100, 100, 600, 400)
ROW, ROWS_SHOWN = 24, 10
TRACK = Box(676, 198, 8, ROW * ROWS_SHOWN)


class DeadScreen(ArenaScreen):
    def on_update(self, delta_time: float) -> None:
        if self.session.shown.death is None:
            self.switch_to(PlayScreen)


class GameOverScreen(DeadScreen):
    def __init__(self, app: App, arena: Arena) -> None:
        super().__init__(app, arena)
        self.add_button(Box(214, 376, 116, 44), "over.restart", self.session.restart, primary=True)
        self.add_button(
            Box(342, 376, 116, 44), "over.full_rank", lambda: self.switch_to(RankScreen)
        )
        self.add_button(Box(470, 376, 116, 44), "over.exit", app.close)

    def escape(self) -> None:
        self.switch_to(MenuScreen)

    def paint(self) -> None:
        self.arena.paint()
        if not (death := self.session.shown.death):
            return
        layer = self.app.painter.dialog
        self.paint_card(Box(190, 156, 420, 288), "over.title")
        colour = colour_in(self.session.style_of(self.session.player_id))
        name = self.say("over.name", name=self.session.name)
        layer.text(name, 400, 232, 18, colour, "center", 380)
        figures = (
            (self.say.score(self.session.shown.mode), str(death.score)),
            (self.say("over.rank"), str(death.rank or "–")),
        )
        for left, (title, figure) in zip((214, 406), figures, strict=True):
            layer.panel(Box(left, 260, 180, 96), theme.FIELD)
            layer.text(title, left + 90, 280, 14, theme.QUIET, "center")
            layer.text(figure, left + 90, 321, 42, theme.TEXT, "center", 170)


class RankScreen(DeadScreen):
    def __init__(self, app: App, arena: Arena) -> None:
        super().__init__(app, arena)
        self.top = 0.0  # the first row shown
        self.add_button(Box(340, 452, 120, 36), "rank.close", self.escape, primary=True)
        self.session.ask_for_records()

    def escape(self) -> None:
        self.switch_to(GameOverScreen)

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
            say("over.rank"),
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
