"""The keys. The arrows always steer; the rest can be rebound."""

import sys

import pyglet
from pyglet.window import key

from game.client.devices.actions import ACTIONS, Reading, reading_of

ARROWS = {key.UP: "up", key.LEFT: "left", key.DOWN: "down", key.RIGHT: "right"}
TWINS = {key.RSHIFT: key.LSHIFT, key.LSHIFT: key.RSHIFT}
RESERVED = {*ARROWS, key.ESCAPE, key.ENTER, key.TAB, key.F3, key.F11}
# On a QWERTY keyboard, with the scan code of each letter's place.
QWERTY = dict(
    zip(ACTIONS, (key.W, key.A, key.S, key.D, key.SPACE, key.LSHIFT, key.Z, key.X), strict=True)
)
SCAN_CODES = {key.W: 17, key.A: 30, key.S: 31, key.D: 32, key.Z: 44, key.X: 45}


def default_keys(window: pyglet.window.BaseWindow) -> dict[str, int]:
    """The keys that lie where QWERTY has those, such as Z, Q, S and D on a French keyboard."""
    return {
        action: (symbol in SCAN_CODES and _symbol_at(window, SCAN_CODES[symbol])) or symbol
        for action, symbol in QWERTY.items()
    }


def key_name(symbol: int) -> str:
    if 0x20 < symbol < 0x7F:
        return chr(symbol).upper()
    name = key.symbol_string(symbol)
    return f"#{symbol >> 32}" if symbol >> 32 else name.replace("LSHIFT", "SHIFT").title()


class Keyboard:
    def __init__(self, defaults: dict[str, int], chosen: dict[str, int]) -> None:
        """`chosen` is the player's own, and is changed in place."""
        self._defaults, self._chosen = defaults, chosen
        self._held: set[int] = set()
        self._tapped: set[int] = set()  # a press shorter than a frame still counts

    @property
    def keys(self) -> dict[str, int]:
        return {action: self._chosen.get(action, self._defaults[action]) for action in ACTIONS}

    def action_of(self, symbol: int) -> str | None:
        actions = {v: k for k, v in self.keys.items()}
        return ARROWS.get(symbol) or actions.get(symbol) or actions.get(TWINS.get(symbol, 0))

    def bind(self, action: str, symbol: int) -> None:
        """An action that had this key takes the other's old one, so none is left without."""
        if other := {v: k for k, v in self.keys.items()}.get(symbol):
            self._chosen[other] = self.keys[action]
        self._chosen[action] = symbol

    def reset(self) -> None:
        self._chosen.clear()

    def press(self, symbol: int) -> None:
        self._held.add(symbol)
        self._tapped.add(symbol)

    def release(self, symbol: int) -> None:
        self._held.discard(symbol)

    def release_all(self) -> None:
        self._held, self._tapped = set(), set()

    def read(self) -> Reading:
        down, self._tapped = self._held | self._tapped, set()
        return reading_of({self.action_of(symbol) for symbol in down})


def _symbol_at(window: pyglet.window.BaseWindow, scan_code: int) -> int:
    """As pyglet will report that key, or 0 where there is no telling."""
    if sys.platform == "win32":
        from ctypes import windll

        letter = chr(windll.user32.MapVirtualKeyW(scan_code, 2) & 0xFFFF).lower()
        return ord(letter) if letter.isascii() and letter.isprintable() else 0
    if sys.platform == "darwin":
        return 0
    from pyglet.libs.x11 import xlib

    code = scan_code + 8
    symbol = xlib.XKeycodeToKeysym(getattr(window, "_x_display"), code, 0)  # noqa: B009
    return int(symbol) if symbol in key._key_names else key.user_key(code)
