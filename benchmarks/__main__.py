"""`python -m benchmarks NAME` prints one JSON object as its last line."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from benchmarks import (
    bandwidth,
    bodies,
    browser_frame,
    capacity,
    classic,
    frame,
    games,
    grid,
    lag,
    lag_browser,
    lag_contact,
    libraries,
    phones,
    rooms,
    rules,
    soak,
    start,
    studio,
    tick,
)
from benchmarks.comparison import Plan
from game.common.command_line import Parser
from server.serve import allow_many_files

COMPARISONS: dict[str, Callable[[Plan], dict[str, float]]] = {
    "capacity": capacity.run,
    "classic": classic.run,
    "games": games.run,
    "phones": phones.run,
    "start": start.run,
}
BENCHMARKS: dict[str, Callable[[int], Mapping[str, object]]] = {
    "bandwidth": bandwidth.run,
    "bodies": bodies.run,
    "frame": frame.run,
    "frame-browser": browser_frame.run,
    "grid": grid.run,
    "lag": lag.run,
    "lag-browser": lag_browser.run,
    "lag-contact": lag_contact.run,
    "lag-default-arena": partial(lag.run, arena={}),  # slow: deaths are rare there
    "libraries": libraries.run,
    "rooms": rooms.run,
    "rules": rules.run,
    "soak": soak.run,
    "studio": studio.run,
    "tick": tick.run,
}


def main() -> None:
    parser = Parser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("name", choices=sorted([*BENCHMARKS, *COMPARISONS]))
    parser.add_argument("--seed", type=int, default=1)
    comparable = ", ".join(COMPARISONS)
    parser.add_argument(
        "--against",
        metavar="FOLDER",
        type=lambda folder: Path(folder).resolve(),
        help=f"another checkout, whose server takes the same load in turn (for {comparable})",
    )
    parser.add_argument(
        "--runs", type=int, default=1, help=f"to take medians of (for {comparable})"
    )
    flags = parser.parse_args()
    if flags.against and flags.name not in COMPARISONS:
        parser.error(f"--against is only for {comparable}")
    # Python would fall back on an installed server, and the wrong one would be measured.
    if flags.against and not (flags.against / "server" / "__main__.py").is_file():
        parser.error(f"{flags.against} is not a checkout: it has no server/__main__.py")
    allow_many_files()
    if flags.name in COMPARISONS:
        print(json.dumps(COMPARISONS[flags.name](Plan(flags.seed, flags.against, flags.runs))))
    else:
        print(json.dumps(BENCHMARKS[flags.name](flags.seed)))


if __name__ == "__main__":
    main()
