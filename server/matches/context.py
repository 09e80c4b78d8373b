"""All that a match needs from whoever runs it, which may be a server or a browser."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from game.engine.ecs.ruleset import Mode, Ruleset
from game.engine.mods.catalog import Catalog
from game.engine.world.memories import Memories
from game.engine.world.records import ReplaysWanted, Timed
from server.matches.seat import Seat


@dataclass(frozen=True)
class Setup:
    """What a room plays. `seconds` is a time limit in the place of the mode's own."""

    mode: str
    choices: dict[str, str] = field(default_factory=dict)
    seconds: float | None = None


class Best(NamedTuple):
    """A player's line in the records."""

    rank: int | None = None
    score: int | None = None


class Context(Protocol):
    setup: Setup

    @property
    def catalog(self) -> Catalog: ...

    @property
    def paused(self) -> bool: ...

    @property
    def memories(self) -> Memories: ...

    def mode(self) -> Mode: ...

    def ruleset(self, endless: bool) -> Ruleset: ...

    def new_number(self) -> int:
        """One that no other match has had."""

    def new_seed(self) -> int: ...

    def record_life(self, seat: Seat) -> Best: ...

    def record_time(self, seat: Seat, timed: Timed) -> None: ...

    def find_replays(self, seat: Seat, wanted: ReplaysWanted) -> None: ...
