"""What passes between a server and a worker, which plays a pupil's game in a browser.

The server sends a list of orders, and the worker answers each list with one report. It has no clock
of its own, and it is told no token, password or address. Both are JSON.
"""

from typing import Annotated

from msgspec import Meta, Struct

from netcode.protocol.commands import Draw, PickAnswer, Skip, Tap, TypeAnswer
from netcode.protocol.display import Colour, Controls, Number, Standing, Style, TeamStanding
from netcode.protocol.notices import MOST_FILES

Word = Annotated[str, Meta(max_length=100)]
Count = Annotated[int, Meta(ge=0, le=100_000)]
JobName = Annotated[
    tuple[Annotated[str, Meta(max_length=300_000)], ...], Meta(min_length=2, max_length=3)
]
Move = Tap | PickAnswer | TypeAnswer | Draw | Skip


class _Tagged(Struct, tag=True, array_like=True):
    pass


class SeatFacts(_Tagged):
    """As an action: they have changed."""

    id: int
    name: str
    bot: bool
    team: str
    style: Style | None
    away: bool
    removed: bool


class Exit(_Tagged):
    seat: int


class Watch(_Tagged):
    """A client has come, or has another seat. `epoch` is the last that it has had."""

    viewer: int
    seat: int | None
    epoch: int


class Unwatch(_Tagged):
    viewer: int


class ResendScene(_Tagged):
    viewer: int


class Steer(_Tagged):
    viewer: int
    packet: bytes


class Play(_Tagged):
    seat: int
    move: Move


class EndRound(_Tagged):
    pass


Action = SeatFacts | Exit | Watch | Unwatch | ResendScene | Steer | Play | EndRound


class Load(_Tagged):
    """A project's text files, and the names of its pictures and sounds."""

    texts: dict[str, str]
    media: list[str]


class Compiled(_Tagged):
    """The WebAssembly that a report has asked for, or None if there is to be none."""

    name: JobName
    module: bytes | None


class Begin(_Tagged):
    match: int
    choices: dict[str, str]
    seconds: float | None
    seed: int
    period: int  # ticks between two snapshots
    seats: list[SeatFacts]


class Step(_Tagged):
    """The actions, then so many ticks, then one snapshot for each viewer who is not `congested`."""

    match: int
    actions: list[Action]
    ticks: int
    paused: bool
    slowed: bool
    congested: list[int]
    upright: list[int]


class Close(_Tagged):
    match: int


Order = Load | Compiled | Begin | Step | Close


class Declaration(Struct):
    """What a server must know of a game, to offer it in a room or an event."""

    name: Word
    about: str
    seats: Count
    min_players: Count
    max_players: Count | None
    controls: Controls
    bots: bool
    fill: Count
    bot_names: Annotated[tuple[Word, ...], Meta(max_length=100)]
    teams: Annotated[dict[Word, Colour], Meta(max_length=4)]
    choices: Annotated[
        dict[Word, Annotated[tuple[Word, ...], Meta(min_length=1, max_length=30)]],
        Meta(max_length=10),
    ]
    # By language and key.
    texts: Annotated[
        dict[Word, Annotated[dict[str, str], Meta(max_length=2000)]], Meta(max_length=9)
    ]
    files: Annotated[tuple[str, ...], Meta(max_length=MOST_FILES)]


class Delivery(Struct, array_like=True):
    viewer: int
    notices: Annotated[list[str], Meta(max_length=20)]
    snapshot: bytes  # or nothing


class Outcome(Struct):
    results: Annotated[tuple[Standing, ...], Meta(max_length=1000)]
    teams: Annotated[tuple[TeamStanding, ...], Meta(max_length=4)]
    merits: dict[int, Number]


class Stepped(Struct, array_like=True):
    match: int
    deliveries: Annotated[list[Delivery], Meta(max_length=2000)]
    outcome: Outcome | None


class Report(Struct, omit_defaults=True):
    declaration: Declaration | None = None  # after a Load that has worked
    wanted: Annotated[list[JobName], Meta(max_length=100)] = []
    steps: Annotated[list[Stepped], Meta(max_length=2000)] = []
