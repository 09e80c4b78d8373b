"""A real window, driven through the events that a mouse and keyboard would send."""

import os
import time
from collections import defaultdict
from typing import NamedTuple

import arcade
import numpy as np
from arcade import key
from pyglet import gl

from game.client.connection import Options
from game.client.preferences import PreferencesFile
from game.client.translations import Translations
from game.loading import load_mods
from game.views.drawing.painter import Box, Layer, width_of
from game.views.widgets.inputs import Button
from game.views.window import GameWindow
from support.programs import wait_for


class Line(NamedTuple):
    text: str
    box: Box  # of its letters, on the sheet
    is_cut: bool


class Desktop:
    def __init__(self):
        self.window = GameWindow(
            Options(load_mods(installed=False)), PreferencesFile(), Translations("en")
        )
        self.texts, self.lines = [], defaultdict(list)
        painter = self.window.painter
        for layer in painter.layers:
            layer.text = lambda *args, layer=layer, **more: self._text(layer, *args, **more)
        self.frame()

    @property
    def screen(self):
        return type(self.window.current_view).__name__

    @property
    def session(self):
        return self.window.connection and self.window.connection.session

    def frame(self, filled=False):
        """Filling pixels in software is slow, so that is only for frames that are looked at."""
        self.texts.clear()
        self.lines.clear()
        self.window.switch_to()
        (gl.glDisable if filled else gl.glEnable)(gl.GL_RASTERIZER_DISCARD)
        self.window.dispatch_events()
        self.send("on_update", 1 / 30)
        self.send("on_draw")
        gl.glFinish()
        time.sleep(0.012)

    def wait(self, condition, **patience):
        return wait_for(condition, self.frame, **patience)

    def wait_for_screen(self, name, **patience):
        self.wait(lambda: self.screen == name, **patience)
        self.frame()

    def resize(self, width, height):
        """The driver makes buffers of the new size only when they are swapped."""
        self.window.set_size(width, height)
        self.wait(lambda: self.window.painter.scale == min(width / 800, height / 600))
        self.window.flip()

    def shows(self, part):
        return part in " ".join(text for text, *_ in self.texts)

    def press(self, symbol, modifiers=0):
        self.send("on_key_press", symbol, modifiers)
        self.send("on_key_release", symbol, modifiers)

    def hold(self, symbol, down=True):
        self.send("on_key_press" if down else "on_key_release", symbol, 0)

    def type(self, text):
        self.press(key.A, key.MOD_CTRL)
        self.send("on_text", text)

    def point(self, x, y):
        self.send("on_mouse_motion", *self.window.painter.to_screen(complex(x, y)), 0, 0)

    def click_at(self, x, y, patient=True):
        """As a person would, once the button there has stopped waiting."""
        while patient and self._is_waiting(complex(x, y)):
            self.frame()
        self.point(x, y)
        pixel = self.window.painter.to_screen(complex(x, y))
        self.send("on_mouse_press", *pixel, arcade.MOUSE_BUTTON_LEFT, 0)
        self.send("on_mouse_release", *pixel, arcade.MOUSE_BUTTON_LEFT, 0)

    def click(self, label):
        self.frame()
        self.click_at(*self.wait(lambda: [at for text, *at in self.texts if text == label])[-1])

    def join(self, address):
        self.type(address)
        self.press(key.ENTER)

    def pixels(self):
        self.frame(filled=True)
        return np.asarray(arcade.get_image().convert("RGB")).astype(int)

    def picture(self, name):
        """With SCREENSHOTS set to a folder, keeps one to look at."""
        if folder := os.environ.get("SCREENSHOTS"):
            for number in range(5):
                self.frame(filled=number == 4)
            arcade.get_image().convert("RGB").save(f"{folder}/desktop-{name}.png")

    def close(self):
        if not self.window.closed:
            self.window.close()

    def send(self, event, *arguments):
        # Outside its own loop, pyglet would only queue the event.
        self.window._allow_dispatch_event = True  # noqa: SLF001
        self.window.dispatch_event(event, *arguments)

    def _is_waiting(self, point):
        widgets = self.window.current_view.widgets
        buttons = (each for each in widgets if isinstance(each, Button) and each.box.holds(point))
        return any(map(self.window.presses.is_waiting, buttons))

    def _text(self, layer, text, x, y, *args, **more):
        self.texts.append((text, x, y))
        Layer.text(layer, text, x, y, *args, **more)
        (drawn, pixels, _), start = layer._lines[-1]  # noqa: SLF001
        size = pixels / self.window.painter.scale
        box = Box(start.real, start.imag - size * 0.75, width_of(drawn) * size, size * 0.8)
        if drawn:
            self.lines[layer].append(Line(drawn, box, drawn != text or text.endswith(" …")))
