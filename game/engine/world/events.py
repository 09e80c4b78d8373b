"""What happens in a game. Handlers are called at once, in the order in which mods were loaded."""

from dataclasses import dataclass

from game.engine.world.level import Tile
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
class PlayStart:
    """Everyone is here, and any countdown is over."""


@dataclass
class Press:
    """A living player has pressed the button with this label."""

    entity: int
    button: str


@dataclass
class Release:
    """They have let go of it again."""

    entity: int
    button: str


@dataclass
class Fire:
    """A Gun has fired. A handler may add to the `shot`, or play a sound."""

    entity: int
    shot: int


@dataclass
class Hit:
    """A bullet touches an entity that can be hit. It dies, unless a handler sets `cancelled`."""

    entity: int
    by: int
    cancelled: bool = False


@dataclass
class Tap:
    """A player clicked or touched the map there, while the round was running. `target` is the
    entity that they hit, and `tile` the level's tile at that place."""

    entity: int
    x: float
    y: float
    target: int | None = None
    tile: Tile | None = None


@dataclass
class Answer:
    """A player answered `World.ask`. The `index` of a button counts from 0. A handler that sets
    `again` lets them answer once more."""

    entity: int
    index: int
    text: str
    again: bool = False


@dataclass
class Done:
    """A player's client says that they have played their part in this round."""

    entity: int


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
