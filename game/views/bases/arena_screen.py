"""A screen over a match that is being played."""

from arcade import key

from game.views.bases.screen import Screen
from game.views.drawing.painter import Box
from game.views.widgets.app import App
from game.views.widgets.arena import Arena
from game.views.widgets.inputs import TextField


class ArenaScreen(Screen):
    def __init__(self, app: App, arena: Arena) -> None:
        super().__init__(app)
        self.arena, self.session = arena, arena.session

    def switch_to(self, screen: "type[ArenaScreen]") -> None:
        self.app.show_view(screen(self.app, self.arena))

    def paint_card(self, box: Box, title: str) -> None:
        layer = self.app.painter.dialog
        layer.card(box)
        layer.text(self.say(title), box.middle[0], box.top + 36, 26, anchor="center")

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.F3:
            self.arena.shows_figures = not self.arena.shows_figures
        elif isinstance(self.focused, TextField):
            super().on_key_press(symbol, modifiers)
        elif symbol == key.V and not self.app.devices.keyboard.action_of(symbol):
            self.app.switch_camera()
        elif symbol == key.M and not self.app.devices.keyboard.action_of(symbol):
            self.app.switch_sound()
        else:
            super().on_key_press(symbol, modifiers)


class DeadScreen(ArenaScreen):
    def on_update(self, delta_time: float) -> None:
        if self.session.shown.death is None:
            self.app.show_play()
