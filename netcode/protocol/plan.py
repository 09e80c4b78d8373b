"""An event's plan and its results: the same in a file, in a message and in the database."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

CODE_PATTERN = "[A-Za-z0-9_-]{1,60}"
MOST_ROUNDS, MOST_GROUPS, MOST_PLAYERS = 40, 50, 200
KNOCKOUT, CUP, AUTO = "knockout", "cup", "auto"
Points = Annotated[int, Meta(ge=0, le=10_000)]
Word = Annotated[str, Meta(min_length=1, max_length=60)]


class RoundPlan(Struct, frozen=True, forbid_unknown_fields=True):
    """There are at most this many `groups`, or with "auto" as few as give everyone one of the
    game's seats. `choices` are those of a room's lobby."""

    mode: Word
    groups: Annotated[int, Meta(ge=1, le=MOST_GROUPS)] | Word = 1
    seconds: Annotated[float, Meta(ge=1, le=3600)] = 120
    rise_percent: Annotated[float, Meta(gt=0, le=100)] = 50
    choices: dict[Word, Word] = {}


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    code: Annotated[str, Meta(pattern=rf"^{CODE_PATTERN}\Z")]
    name: Word
    rounds: Annotated[tuple[RoundPlan, ...], Meta(min_length=1, max_length=MOST_ROUNDS)]
    max_players: Annotated[int, Meta(ge=1, le=MOST_PLAYERS)] = 60
    starts_at: datetime | None = None
    version: Literal[1] = 1
    format: Word = KNOCKOUT
    points: Annotated[tuple[Points, ...], Meta(max_length=MOST_PLAYERS)] = ()  # by place, in a cup


class Entry(Struct, frozen=True, array_like=True):
    """An entrant in a group. `place` is 0 until the group has played. `score` is as it is shown,
    and `merit` is the number behind it."""

    id: int
    place: int = 0
    score: int | str | None = None
    merit: float = 0.0
    rises: bool = False


Group = tuple[Entry, ...]  # in the order of the grid, and once played, best first
Round = tuple[Group, ...]
