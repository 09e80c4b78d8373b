"""The screen on which keys are rebound and the camera is chosen."""

from functools import partial

from arcade import key

from game.client.devices.actions import ACTIONS
from game.client.devices.keyboard import RESERVED
from game.views.bases.screen import Screen
from game.views.drawing import theme
from game.views.drawing.painter import Box
from game.views.widgets.app import App
from game.views.widgets.inputs import Button
from game.views.widgets.wallpaper import paint_wallpaper


class ControlsScreen(Screen):
    def __init__(self, app: App, previous: Screen) -> None:
        super().__init__(app)
        self._previous, self._keyboard = previous, app.devices.keyboard
        self._waiting: str | None = None  # the action that takes the next key
        for number, action in enumerate(ACTIONS):
            box = Box(120 + number // 4 * 290, 150 + number % 4 * 52, 270, 40)
            label, press = partial(self._label, action), partial(self._ask_for, action)
            self.widgets.append(Button(box, label, press))
        self.widgets.append(Button(Box(120, 374, 560, 40), self._camera, app.switch_camera))
        self.add_button(Box(120, 440, 270, 44), "controls.reset", self._reset)
        self.add_button(Box(410, 440, 270, 44), "rank.close", self.escape, primary=True)

    def escape(self) -> None:
        self.app.show_view(self._previous)

    def paint(self) -> None:
        paint_wallpaper(self.app.painter.hud)
        layer = self.app.painter.dialog
        layer.card(Box(96, 56, 608, 452))
        layer.text(self.say("controls.title"), 400, 90, 26, anchor="center")
        layer.text(self.say("controls.note"), 400, 125, 14, theme.QUIET, "center", 580)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if not self._waiting:
            super().on_key_press(symbol, modifiers)
        elif symbol == key.ESCAPE:
            self._waiting = None
        elif symbol not in RESERVED:
            self._keyboard.bind(self._waiting, symbol)
            self._waiting = None
            self.app.save_preferences()

    def _label(self, action: str) -> str:
        waiting = action == self._waiting
        shown = self.say("controls.press") if waiting else self._keyboard.name_of(action)
        return f"{self.say(f'controls.{action}')}: {shown}"

    def _ask_for(self, action: str) -> None:
        self._waiting = action

    def _camera(self) -> str:
        chosen = self.app.preferences
        flat = "menu.north_up" if chosen.north_up else "menu.chase"
        return self.say(flat if chosen.flat else "menu.perspective")

    def _reset(self) -> None:
        self._keyboard.reset()
        self.app.save_preferences()
