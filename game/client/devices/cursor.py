"""For a game of taps played without a mouse: the stick hops from thing to thing, or in a level
from tile to tile."""

import numpy as np

from game.client.net.session import Stick
from game.components import Look, Position
from game.engine.world.world import World

FIRST_REPEAT, REPEAT = 0.3, 0.12  # seconds


class Cursor:
    def __init__(self) -> None:
        self.place: complex | None = None  # hidden until the stick or the button is used
        self._wait: float | None = None
        self._pressed = False

    def follow(self, here: World, stick: Stick, dt: float) -> complex | None:
        """Where to tap, when the first button has just gone down."""
        push, pressed = complex(stick.x, stick.y), bool(stick.buttons & 1)
        tapped, self._pressed = pressed and not self._pressed, pressed
        if abs(push) < 0.5:
            self._wait = None
        elif self._wait is None or self._wait <= 0:
            self._wait = FIRST_REPEAT if self._wait is None else REPEAT
            self._hop(here, push)
        else:
            self._wait -= dt
        if tapped and self.place is None:
            self._hop(here, 0j)
        return self.place if tapped else None

    def _hop(self, here: World, push: complex) -> None:
        rows, at = here.rows(Position, Look), here.columns(Position)
        x, y = at.x[rows], at.y[rows]
        if tiles := here._tiles:
            y, x = (np.indices(tiles.codes.shape) + 0.5) * tiles.size
        in_reading_order = np.unique((y + 1j * x).round())
        if not len(places := in_reading_order.imag + 1j * in_reading_order.real):
            return
        index = 0 if self.place is None else abs(places - self.place).argmin()
        if self.place is not None and abs(push.real) >= abs(push.imag):
            index += int(np.sign(push.real))  # off the end of a row is the next row
        elif self.place is not None:
            beyond = (places.imag - places[index].imag) * push.imag > 0
            index = (
                np.where(beyond, abs(places - places[index]), np.inf).argmin()
                if beyond.any()
                else index
            )
        self.place = complex(places[index % len(places)])
