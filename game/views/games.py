"""The list of all games, each with its line of instructions, from which one is picked."""

from collections.abc import Callable
from functools import partial

from game.views.bases.page import Page
from game.views.drawing import theme
from game.views.drawing.painter import Box

CARD = Box(40, 86, 720, 420)
GAMES_SHOWN = 7


class GamesScreen(Page):
    def __init__(self, earlier: Page, pick: Callable[[str], None]) -> None:
        """It goes back to the `earlier` screen afterwards."""
        self._earlier, self._pick = earlier, pick
        super().__init__(earlier.app, earlier.session)

    def content(self) -> object:
        return self.session.lobby.games

    def build(self) -> None:
        self._games = self.page_of(self.session.lobby.games, GAMES_SHOWN, 738, 112)
        for number, game in enumerate(self._games):
            box = Box(62, 138 + number * 51, 330, 41)
            self.add_button(box, self.say.mode(game.mode), partial(self._choose, game.mode))
        self.add_button(Box(40, 530, 130, 44), "host.cancel", self.escape)

    def escape(self) -> None:
        self.app.show_view(self._earlier)

    def paint_page(self) -> None:
        self.paint_title(self.say("rooms.all_games"), CARD)
        for number, game in enumerate(self._games):
            about = self.say.find(f"about.{game.mode}") or ""
            box = Box(404, 146 + number * 51, 340, 38)
            self.app.painter.dialog.paragraph(about, box, 13, theme.QUIET)

    def _choose(self, mode: str) -> None:
        self.escape()
        self._pick(mode)
