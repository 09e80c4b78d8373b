"""What every screen shares: widgets that take turns at the focus, and the drawing of a frame."""

import codecs
from collections.abc import Callable

import arcade
from arcade import key

from game.views.drawing import theme
from game.views.drawing.painter import Box
from game.views.widgets.app import App
from game.views.widgets.host_notice import paint_host_news
from game.views.widgets.inputs import Button, TextField

ENTER = key.ENTER, key.NUM_ENTER
SHORTCUT = key.MOD_CTRL | key.MOD_COMMAND


class Screen(arcade.View):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app, self.say = app, app.translations
        self.widgets: list[Button | TextField] = []
        self._focus = 0
        self._halves = codecs.getincrementaldecoder("utf-16-le")("ignore")

    @property
    def focused(self) -> Button | TextField | None:
        return self.widgets[self._focus % len(self.widgets)] if self.widgets else None

    def add_button(
        self, box: Box, text: str, action: Callable[[], None], primary: bool = False
    ) -> None:
        self.widgets.append(Button(box, lambda: self.say(text), action, primary))

    def add_switches(self, language: Box, sound: Box, music: Box) -> None:
        def music_label() -> str:
            volume = self.app.preferences.music_volume
            return self.say("menu.music" if volume else "menu.music_off", volume=volume)

        def sound_label() -> str:
            return self.say("menu.sound_off" if self.app.preferences.muted else "menu.sound_on")

        def language_label() -> str:
            return f"{self.say.names[self.say.language]} →"

        self.widgets.append(Button(language, language_label, self.app.switch_language))
        self.widgets.append(Button(sound, sound_label, self.app.switch_sound))
        self.widgets.append(Button(music, music_label, self.app.switch_music))

    def paint(self) -> None:
        """All but the widgets."""

    def escape(self) -> None:
        """What Esc does here."""

    def on_draw(self) -> None:
        painter = self.app.painter
        self.app.input_method.switch(isinstance(self.focused, TextField))
        painter.begin()
        self.paint()
        self.app.presses.note_frame(each for each in self.widgets if isinstance(each, Button))
        for widget in self.widgets:
            widget.draw(painter.dialog, widget is self.focused, widget.box.holds(self.app.pointer))
            if isinstance(widget, Button) and self.app.presses.is_waiting(widget):
                painter.dialog.panel(widget.box, theme.VOID, 0.35)
        self.app.mod_notice.paint(painter.notice)
        session = self.app.connection and self.app.connection.session
        if session and (session.place.host.resuming or not self.app.is_solo):
            paint_host_news(painter.notice, session.place.host, self.say)
        painter.finish()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        focused = self.focused
        if symbol not in ENTER:
            self.app.presses.note_other_input()
        if symbol == key.ESCAPE:
            self.escape()
        elif symbol == key.TAB:
            self._focus += -1 if modifiers & key.MOD_SHIFT else 1
        elif focused and symbol in ENTER and not modifiers & key.MOD_ALT:
            if self.app.presses.takes_enter():
                self._activate(focused)
        elif isinstance(focused, TextField):
            self._edit(focused, symbol, modifiers)
        elif focused and symbol in (key.LEFT, key.UP, key.RIGHT, key.DOWN):
            self._focus += -1 if symbol in (key.LEFT, key.UP) else 1

    def on_text(self, text: str) -> None:
        """Windows sends an emoji in two halves."""
        text = self._halves.decode(text.encode("utf-16-le", "surrogatepass"))
        if isinstance(self.focused, TextField) and text not in "\r\n\t":
            self.focused.insert(text)

    def on_text_motion(self, motion: int) -> None:
        if isinstance(self.focused, TextField):
            self.focused.move(motion)

    def on_text_motion_select(self, motion: int) -> None:
        if isinstance(self.focused, TextField):
            self.focused.move(motion, selecting=True)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if not self.app.takes_a_click():
            return
        point = self.app.painter.to_sheet(x, y)
        for number, widget in enumerate(self.widgets):
            if button == arcade.MOUSE_BUTTON_LEFT and widget.box.holds(point):
                self._focus = number
                if isinstance(widget, TextField):
                    widget.click(point.real)
                elif self.app.presses.takes_click(widget):
                    self._activate(widget)
                return

    def _activate(self, widget: Button | TextField) -> None:
        self.app.play_sound("click")
        widget.action()

    def _edit(self, field: TextField, symbol: int, modifiers: int) -> None:
        shortcut = symbol if modifiers & SHORTCUT else None
        if shortcut == key.V or (symbol == key.INSERT and modifiers & key.MOD_SHIFT):
            field.insert(self.app.get_clipboard_text())
        elif shortcut == key.A:
            field.select_all()
        elif shortcut in (key.C, key.X) and field.selection:
            self.app.set_clipboard_text(field.selection)
            if shortcut == key.X:
                field.insert("")
        elif symbol == key.DOWN:
            self._focus += 1
