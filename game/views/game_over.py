"""The game-over screen."""

from game.components.palette import colour_in
from game.views.bases.arena_screen import DeadScreen
from game.views.drawing import theme
from game.views.drawing.painter import Box
from game.views.menu import MenuScreen
from game.views.rank import RankScreen
from game.views.widgets.app import App
from game.views.widgets.arena import Arena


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
