"""Mouse and keyboard, as a stick and buttons."""

from arcade import MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT, key

from game.client.session import Stick

DIRECTIONS = {
    **dict.fromkeys((key.LEFT, key.A), -1 + 0j),
    **dict.fromkeys((key.RIGHT, key.D), 1 + 0j),
    **dict.fromkeys((key.UP, key.W), -1j),
    **dict.fromkeys((key.DOWN, key.S), 1j),
}
# A mode's buttons, in order.
BUTTON_KEYS = {key.SPACE: "Space", key.LSHIFT: "Shift", key.Z: "Z", key.X: "X"}
BUTTON_CLICKS = {MOUSE_BUTTON_LEFT: key.SPACE, MOUSE_BUTTON_RIGHT: key.LSHIFT}


class Devices:
    def __init__(self, steering_radius: float) -> None:
        self._radius = steering_radius
        self._pointer = 0j
        self._held: set[int] = set()
        self._tapped: set[int] = set()  # a press shorter than a frame still counts

    def point(self, from_centre: complex) -> None:
        self._pointer = from_centre / self._radius

    def press(self, symbol: int) -> None:
        self._held.add(symbol)
        self._tapped.add(symbol)
        if symbol in DIRECTIONS:
            self._pointer = 0j  # or the ball would run for the mouse when the key is let go

    def release(self, symbol: int) -> None:
        self._held.discard(symbol)

    def release_all(self) -> None:
        self._held.clear()

    def read(self) -> Stick:
        down, self._tapped = self._held | self._tapped, set()
        keys = {DIRECTIONS[symbol] for symbol in down if symbol in DIRECTIONS}
        push = sum(keys, 0j) if keys else self._pointer
        push /= max(1.0, abs(push))
        buttons = sum(1 << n for n, symbol in enumerate(BUTTON_KEYS) if symbol in down)
        return Stick(push.real, push.imag, buttons)
