"""`python -m benchmarks NAME` prints one JSON object as its last line."""

import json
from collections.abc import Callable
from functools import partial

from benchmarks import bandwidth, capacity, frame, grid, lag, rooms, soak, tick
from game.command_line import Parser
from server.serve import allow_many_files

BENCHMARKS: dict[str, Callable[[int], dict[str, float]]] = {
    "bandwidth": bandwidth.run,
    "capacity": capacity.run,
    "frame": frame.run,
    "grid": grid.run,
    "lag": lag.run,
    "lag-default-arena": partial(lag.run, arena={}),  # slow: deaths are rare there
    "rooms": rooms.run,
    "soak": soak.run,
    "tick": tick.run,
}

if __name__ == "__main__":
    parser = Parser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("name", choices=BENCHMARKS)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    allow_many_files()
    print(json.dumps(BENCHMARKS[flags.name](flags.seed)))
