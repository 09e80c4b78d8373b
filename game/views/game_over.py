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
        layer.text(name, 400, 228, 18, colour, "center", 380)
        figures = [(self.say.score(self.session.shown.mode), str(death.score))]
        if death.place:
            figures.append((self.say("over.place"), "/".join(map(str, death.place))))
        if death.best is not None:
            figures.append((self.say("over.best"), str(death.best)))
        width = 384 / len(figures)
        for number, (title, figure) in enumerate(figures):
            box = Box(214 + number * width, 250, width - 12, 86)
            layer.panel(box, theme.FIELD)
            layer.text(title, box.middle[0], 269, 14, theme.QUIET, "center", box.width - 6)
            layer.text(figure, box.middle[0], 306, 28, theme.TEXT, "center", box.width - 6)
        if death.rank:
            layer.text(self.say("over.rank", rank=death.rank), 400, 356, 14, theme.QUIET, "center")
