"""How a world's times and replays reach the server's records, and its replays come back."""

from dataclasses import dataclass, field
from typing import NamedTuple

LONGEST_TIME, LARGEST_REPLAY = 1e6, 32_000  # seconds, and bytes


class Replay(NamedTuple):
    """A timed run, in a mode's own format. It is listed under one of the mode's choices, and
    `course` names the version of what was chosen. The server fills in the `name`."""

    choice: str
    course: str
    seconds: float
    data: bytes
    name: str = ""


@dataclass
class ReplaysWanted:
    """Internal: how `World.best_replays` reaches the records."""

    entity: int
    choice: str
    course: str
    found: list[Replay] = field(default_factory=list)


@dataclass
class Timed:
    """Internal: how `World.record_time` reaches the records."""

    entity: int
    seconds: float
    choice: str
    replay: Replay | None = None  # in which case it is this that is to be kept


def timed(entity: int, seconds: float, choice: str) -> Timed:
    if not 0 < seconds < LONGEST_TIME:
        raise ValueError(f"{seconds} is not a time")
    return Timed(entity, float(seconds), choice)


def replayed(entity: int, replay: Replay) -> Timed:
    if not (0 < replay.seconds < LONGEST_TIME and len(replay.data) <= LARGEST_REPLAY):
        raise ValueError(f"a replay has a time, and {LARGEST_REPLAY} bytes at most")
    checked = replay._replace(seconds=float(replay.seconds), data=bytes(replay.data))
    return Timed(entity, checked.seconds, replay.choice, checked)
