"""The game screen, and the menu that Esc opens over it."""

import time
from typing import TYPE_CHECKING

from arcade import key

from game.client.devices import BUTTON_KEYS
from game.views import hud, theme
from game.views.arena import Arena
from game.views.painter import Box
from game.views.screen import Screen

if TYPE_CHECKING:
    from game.views.window import GameWindow

HINT_SECONDS = 12
BURST_SECONDS = 0.8  # between a death and the dialog, to see what happened


class ArenaScreen(Screen):
    def __init__(self, app: "GameWindow", arena: Arena) -> None:
        super().__init__(app)
        self.arena, self.session = arena, arena.session

    def paint_card(self, box: Box, title: str) -> None:
        layer = self.app.painter.dialog
        layer.panel(box, theme.PANEL, 0.96, corner=16)
        layer.frame(box, theme.BORDER, corner=16)
        layer.text(self.say(title), box.middle[0], box.top + 36, 26, anchor="center")

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.F3:
            self.arena.shows_figures = not self.arena.shows_figures
        elif symbol == key.M:
            self.app.switch_sound()
        else:
            super().on_key_press(symbol, modifiers)


class PlayScreen(ArenaScreen):
    def __init__(self, app: "GameWindow", arena: Arena) -> None:
        super().__init__(app, arena)
        self._dead_for = 0.0

    def escape(self) -> None:
        self.app.show(MenuScreen)

    def on_update(self, delta_time: float) -> None:
        self._dead_for = self._dead_for + delta_time if self.session.death else 0
        if self._dead_for > BURST_SECONDS:
            self.arena.deaths += 1
            self.app.show_game_over()

    def paint(self) -> None:
        self.arena.paint()
        if not self.arena.deaths and time.perf_counter() < self.arena.began_at + HINT_SECONDS:
            hint = self.say.find(f"hint.{self.session.mode}") or self.say("hint.any")
            buttons = zip(BUTTON_KEYS.values(), self.session.controls.buttons, strict=False)
            hint = "  ·  ".join([hint, *(f"{name}: {self.say(does)}" for name, does in buttons)])
            hud.paint_banner(self.app.painter.hud, hint, 572)


class MenuScreen(ArenaScreen):
    def __init__(self, app: "GameWindow", arena: Arena) -> None:
        super().__init__(app, arena)
        self.add_button(Box(270, 254, 260, 44), "menu.resume", self.escape, primary=True)
        self.add_switches(Box(270, 312, 123, 36), Box(407, 312, 123, 36))
        self.add_button(Box(270, 362, 260, 44), "menu.leave", app.end_visit)

    def escape(self) -> None:
        self.app.show(PlayScreen)

    def paint(self) -> None:
        self.arena.paint()
        self.paint_card(Box(240, 156, 320, 280), "menu.title")
        self.app.painter.dialog.text(self.say("menu.no_pause"), 400, 226, 14, theme.QUIET, "center")
