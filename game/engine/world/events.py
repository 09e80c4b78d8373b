"""What happens in a game. Handlers are called at once, in the order in which mods were loaded."""

from dataclasses import dataclass, field
from typing import NamedTuple

from netcode.protocol.display import Standing


@dataclass
class RoundStart:
    """The world is empty and nobody has spawned yet: set the backdrop and fill the map."""

    players: int


@dataclass
class Join:
    """A player took a seat. `entity` is their first life, for which Spawn has just been sent."""

    entity: int


@dataclass
class Spawn:
    """A life begins: a new entity with Player, Input and Look. The mode adds the rest."""

    entity: int


@dataclass
class Hit:
    """A bullet touches an entity that can be hit. It dies, unless a handler sets `cancelled`."""

    entity: int
    by: int
    cancelled: bool = False


@dataclass
class Tap:
    """A player clicked or touched the map there, while the round was running."""

    entity: int
    x: float
    y: float


@dataclass
class Answer:
    """A player picked an answer to `World.ask`: its `index`, from 0, and its `text`."""

    entity: int
    index: int
    text: str


@dataclass
class Done:
    """A player's client says that they have played their part in this round."""

    entity: int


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


@dataclass
class Death:
    """A player's status became DEAD. The entity stays until they restart or leave."""

    entity: int


@dataclass
class Leave:
    """A player gives up their seat. The entity is removed after the handlers have run."""

    entity: int


@dataclass
class RoundEnd:
    """The final ranking, best first. The world is cleared after the handlers have run."""

    standings: tuple[Standing, ...]
