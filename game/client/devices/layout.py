"""Keys by their place on the keyboard, whatever layout the player switches to."""

import ctypes
import sys

import pyglet
from pyglet.window import key

from game.client.devices.actions import ACTIONS

# What a QWERTY keyboard has at each scan code.
_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
QWERTY = {first + n: each for first, row in _ROWS.items() for n, each in enumerate(row)}
# None is Shift, five presses of which open Sticky Keys on Windows.
_DEFAULTS = key.W, key.A, key.S, key.D, key.SPACE, key.C, key.Z, key.X
_TO_VIRTUAL_KEY, _TO_CHARACTER = 1, 2  # MapVirtualKey's modes


class Layout:
    """It speaks of each key by the symbol that it had when the game started."""

    def __init__(self, window: pyglet.window.BaseWindow) -> None:
        self._window = window
        self._first = self._symbols()

    def default_keys(self) -> dict[str, int]:
        """Those that lie where QWERTY has ours, such as Z, Q, S and D on a French keyboard."""
        here = {ord(QWERTY[place]): symbol for place, symbol in self._first.items()}
        return {action: here.get(s, s) for action, s in zip(ACTIONS, _DEFAULTS, strict=True)}

    def as_at_the_start(self, symbol: int) -> int:
        places = (place for place, each in self._symbols().items() if each == symbol)
        return self._first.get(next(places, 0), symbol)

    def name_of(self, symbol: int) -> str:
        """One that pyglet has no name for, such as a Cyrillic letter, goes by its Latin twin."""
        if 0x20 < symbol < 0x7F:
            return chr(symbol).upper()
        if not symbol >> 32:
            return key.symbol_string(symbol).replace("LSHIFT", "SHIFT").title()
        twins = (QWERTY[place].upper() for place, each in self._first.items() if each == symbol)
        return next(twins, "?")

    def _symbols(self) -> dict[int, int]:
        """As pyglet will now report each place. It is empty where there is no telling."""
        if sys.platform == "darwin":
            return {}
        if sys.platform == "win32":
            return windows_symbols(ctypes.windll.user32)
        from pyglet.libs.x11 import xlib

        display = getattr(self._window, "_x_display")  # noqa: B009
        found = {place: xlib.XKeycodeToKeysym(display, place + 8, 0) for place in QWERTY}
        return {n: s if s in key._key_names else key.user_key(n + 8) for n, s in found.items()}


def windows_symbols(user32: ctypes.CDLL) -> dict[int, int]:
    """Letters and digits go by their virtual key, and other keys by their character."""
    symbols = {}
    for place in QWERTY:
        if not (virtual := user32.MapVirtualKeyW(place, _TO_VIRTUAL_KEY)):
            continue
        is_plain = chr(virtual).isascii() and chr(virtual).isalnum()
        code = (
            ord(chr(virtual).lower()) if is_plain else user32.MapVirtualKeyW(virtual, _TO_CHARACTER)
        )
        symbols[place] = code if code in key._key_names and code < 0x7F else key.user_key(virtual)
    return symbols
