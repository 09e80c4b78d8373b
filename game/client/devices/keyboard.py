"""The keys. The arrows always steer; the rest can be rebound."""

from pyglet.window import key

from game.client.devices.actions import ACTIONS, Reading, reading_of
from game.client.devices.layout import Layout

ARROWS = {key.UP: "up", key.LEFT: "left", key.DOWN: "down", key.RIGHT: "right"}
TWINS = {key.RSHIFT: key.LSHIFT, key.LSHIFT: key.RSHIFT}
RESERVED = {*ARROWS, key.ESCAPE, key.ENTER, key.TAB, key.F3, key.F11}


class Keyboard:
    def __init__(self, layout: Layout, chosen: dict[str, int]) -> None:
        """`chosen` is the player's own, and is changed in place."""
        self.layout, self._defaults, self._chosen = layout, layout.default_keys(), chosen
        self._held: set[int] = set()
        self._tapped: set[int] = set()  # a press shorter than a frame still counts

    @property
    def keys(self) -> dict[str, int]:
        return {action: self._chosen.get(action, self._defaults[action]) for action in ACTIONS}

    def name_of(self, action: str) -> str:
        return self.layout.name_of(self.keys[action])

    def action_of(self, symbol: int) -> str | None:
        return self._action_of(self.layout.as_at_the_start(symbol))

    def _action_of(self, symbol: int) -> str | None:
        # The player's own choice wins over a default that has moved to the same key.
        actions = {v: k for k, v in [*self.keys.items(), *self._chosen.items()]}
        return ARROWS.get(symbol) or actions.get(symbol) or actions.get(TWINS.get(symbol, 0))

    def bind(self, action: str, symbol: int) -> None:
        """An action that had this key takes the other's old one, so none is left without."""
        symbol = self.layout.as_at_the_start(symbol)
        if other := {v: k for k, v in self.keys.items()}.get(symbol):
            self._chosen[other] = self.keys[action]
        self._chosen[action] = symbol

    def reset(self) -> None:
        self._chosen.clear()

    def press(self, symbol: int) -> None:
        self._held.add(symbol := self.layout.as_at_the_start(symbol))
        self._tapped.add(symbol)

    def release(self, symbol: int) -> None:
        self._held.discard(self.layout.as_at_the_start(symbol))

    def release_all(self) -> None:
        self._held, self._tapped = set(), set()

    def read(self) -> Reading:
        down, self._tapped = self._held | self._tapped, set()
        return reading_of({self._action_of(symbol) for symbol in down})
