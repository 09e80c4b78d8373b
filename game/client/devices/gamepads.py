"""Gamepads, which may come and go at any time."""

import contextlib
from collections.abc import Callable
from typing import Any

import pyglet
from pyglet.math import Vec2
from pyglet.window import key

from game.client.devices.actions import Reading

DEAD_ZONE, AIMING = 0.18, 0.4
XINPUT = "XINPUTCONTROLLER"  # what pyglet gives as the id of such a pad, whose y points up
MENU_KEYS = {"a": key.ENTER, "start": key.ESCAPE}
DPAD_KEYS = {(0, 1): key.UP, (0, -1): key.DOWN, (-1, 0): key.LEFT, (1, 0): key.RIGHT}


class Gamepads:
    """Its `on_` methods are pyglet's events."""

    def __init__(self, menu_key: Callable[[int], None]) -> None:
        self._menu_key = menu_key
        self._pads: list[Any] = []
        with contextlib.suppress(OSError):  # a machine with no input devices at all
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(self)
            for pad in self._manager.get_controllers():
                self.on_connect(pad)

    def on_connect(self, pad: Any) -> None:
        self.on_disconnect(pad)  # XInput hands out the same object each time
        with contextlib.suppress(OSError, pyglet.input.base.DeviceException):
            pad.open()
            pad.push_handlers(self)
            self._pads.append(pad)

    def on_disconnect(self, pad: Any) -> None:
        pad.remove_handlers(self)
        self._pads = [each for each in self._pads if each is not pad]

    def on_button_press(self, pad: Any, name: str) -> None:
        if name in MENU_KEYS:
            self._menu_key(MENU_KEYS[name])

    def on_dpad_motion(self, pad: Any, vector: Vec2) -> None:
        if symbol := DPAD_KEYS.get((round(vector.x), round(vector.y))):
            self._menu_key(symbol)

    def read(self) -> list[Reading]:
        return list(map(_read, self._pads))


def _read(pad: Any) -> Reading:
    down = -1 if pad.guid == XINPUT else 1
    stick = complex(pad.leftx, pad.lefty * down)
    stick *= max(0, 1 - DEAD_ZONE / max(abs(stick), 1e-9)) / (1 - DEAD_ZONE)
    buttons = sum(bool(held) << n for n, held in enumerate((pad.a, pad.b, pad.x, pad.y)))
    pedal = pad.righttrigger - pad.lefttrigger
    push, aim = stick + complex(pad.dpad.x, -pad.dpad.y), complex(pad.rightx, pad.righty * down)
    return Reading(push, buttons, pedal * (abs(pedal) > 0.1), aim * (abs(aim) > AIMING))
