"""All devices together, as the one stick that a mode's controls ask for."""

import cmath
import functools
import operator
from collections import deque

import pyglet
from pyglet.window import mouse

from game.client.devices.actions import Reading
from game.client.devices.gamepads import Gamepads
from game.client.devices.keyboard import Keyboard
from game.client.devices.layout import Layout
from game.client.devices.remote import Remote
from game.client.net.session import Stick
from game.client.preferences import Preferences
from game.render.camera import MIDDLE
from netcode.protocol.display import Controls

BRAKING = 0.9  # pulled back this far, the stick wins over a pedal that is down
CLICKS = {mouse.LEFT: 1, mouse.RIGHT: 2}


class Devices:
    def __init__(
        self, window: pyglet.window.BaseWindow, preferences: Preferences, remote_url: str | None
    ) -> None:
        self.menu_keys: deque[int] = deque(maxlen=8)  # what other devices press, for the screens
        self.keyboard = Keyboard(Layout(window), preferences.keys)
        self.gamepads = Gamepads(self.menu_keys.append)
        self._remote = Remote(remote_url) if remote_url else None
        self._radius = preferences.steering_radius
        self._pointer: complex | None = None  # on the sheet
        self._clicks = self._tapped_clicks = 0
        self._focused = True

    def point(self, place: complex) -> None:
        self._pointer = place if self._focused else None

    def click(self, button: int, down: bool) -> None:
        bit = CLICKS.get(button, 0)
        self._clicks = self._clicks | bit if down else self._clicks & ~bit
        self._tapped_clicks |= self._clicks

    def set_focus(self, focused: bool) -> None:
        """No release will come for what is held when the focus goes."""
        self._focused = focused
        self.keyboard.release_all()
        self._pointer, self._clicks, self._tapped_clicks = None, 0, 0

    def read(self, controls: Controls, player: complex = MIDDLE, tilt: complex = 1) -> Stick:
        """The mouse counts from where the `player` is on the sheet. `tilt` is the camera's."""
        clicks, self._tapped_clicks = self._clicks | self._tapped_clicks, 0
        readings = [Reading(0j, clicks * (not controls.taps)), self.keyboard.read()]
        readings += self.gamepads.read()
        if self._remote:
            readings.append(self._remote.read())
        if not self._focused:
            self.menu_keys.clear()
            return Stick()
        buttons = functools.reduce(operator.or_, (each.buttons for each in readings))
        push = sum((each.push for each in readings), 0j)
        if controls.wheel:
            pedal = sum(each.pedal for each in readings)
            pedal = -push.imag if push.imag > BRAKING or not pedal else pedal
            return Stick(max(-1, min(1, push.real)), -max(-1, min(1, pedal)), buttons)
        second = sum((each.aim for each in readings), 0j) * controls.aim
        if second if controls.aim else push:
            self._pointer = None  # or the mouse would take over when that is let go
        to_mouse = 0j if self._pointer is None else (self._pointer - player) / self._radius
        push += to_mouse * (controls.stick and not controls.aim)
        push /= max(1.0, abs(push)) * tilt
        way = (second or to_mouse) / tilt
        aim = cmath.phase(way) if controls.aim and way else None
        return Stick(push.real, push.imag, buttons | bool(second), aim)

    def close(self) -> None:
        if self._remote:
            self._remote.close()
