"""The few figures and names that both ends of every protocol share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

TICK_RATE = 120
TICK_SECONDS = 1 / TICK_RATE
VIEW_WIDTH, VIEW_HEIGHT = 800, 600
PRESS_SECONDS = 0.5  # for which a button waits, so that a double click counts once
DEFAULT_PORT = 20000
MOST_ENTITIES = 0xFFFF  # ids are 16-bit, and the last one means "none"
NO_ENTITY = 0xFFFF
LARGEST_NUMBER = 1e9  # that a replicated float may hold
FASTEST_STEP = 31.99  # px a tick, which a line can still hold. A longer one is a teleport
BEND = 0.01  # px a tick: a step has changed by more than its rounding
SETTLING_TICKS = 8  # A new entity's first steps say little of its course.


class WireError(ValueError):
    """The other end sent something that its protocol does not allow."""


def grown(array: Array, size: int, fill: Any = 0, axis: int = 0) -> Array:
    """A copy of `array`, lengthened to `size` along one axis."""
    shape = list(array.shape)
    shape[axis] = size - shape[axis]
    return np.concatenate([array, np.full(shape, fill, array.dtype)], axis)
