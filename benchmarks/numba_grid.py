"""The very same search for circles as in game/systems/grid.py, compiled by numba."""

from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from game.systems import grid

for helper in "_fill", "_cell", "_try":
    register_jitable(boundscheck=True)(vars(grid)[helper])
find: Any = numba.njit(cache=True, boundscheck=True)(grid.find)  # Ours checks each index too.


def warm_up() -> None:
    zeros, rows = np.zeros(2), np.arange(2)
    grid.search(find, (grid.Circles(zeros, zeros, zeros), 0.0), rows, rows)
