"""What every device boils down to."""

from collections.abc import Container
from typing import NamedTuple

DIRECTIONS = {"up": -1j, "left": -1 + 0j, "down": 1j, "right": 1 + 0j}
BUTTONS = "button1", "button2", "button3", "button4"  # a mode's, in order
ACTIONS = (*DIRECTIONS, *BUTTONS)


class Reading(NamedTuple):
    """`push` is x + yj with y down. `pedal` counts only on a wheel: 1 is full throttle."""

    push: complex = 0j
    buttons: int = 0
    pedal: float = 0.0
    aim: complex = 0j  # a second stick


def reading_of(actions: Container[str | None]) -> Reading:
    push = sum((way for name, way in DIRECTIONS.items() if name in actions), 0j)
    return Reading(push, sum(1 << n for n, name in enumerate(BUTTONS) if name in actions))
