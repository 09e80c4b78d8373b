"""The built-in components: data only. Distances are pixels, with y pointing down."""

from enum import IntEnum

from game.components.kit import (
    Aim,
    Animation,
    Bar,
    Body,
    Boost,
    Carried,
    Facing,
    Frozen,
    Ghost,
    Gravity,
    Gun,
    Jump,
    Layer,
    Lifetime,
    Line,
    Pen,
    Picture,
    Rectangle,
    Respawning,
    Ring,
    Score,
    Shot,
    Team,
    Text,
    VisibleTo,
    Wall,
)
from game.engine.ecs.component import Component
from game.engine.vector import ChangingPair

__all__ = [
    "Age",
    "Aim",
    "Animation",
    "Away",
    "Bar",
    "Body",
    "Boost",
    "Bot",
    "Bullet",
    "Carried",
    "Facing",
    "Frozen",
    "Ghost",
    "Gravity",
    "Gun",
    "Heading",
    "Input",
    "Jump",
    "Layer",
    "Lifetime",
    "Line",
    "Look",
    "Motor",
    "Pen",
    "Picture",
    "Player",
    "Position",
    "Rectangle",
    "Respawning",
    "Ring",
    "Score",
    "Shape",
    "Shot",
    "Speed",
    "State",
    "Status",
    "Team",
    "Text",
    "Velocity",
    "VisibleTo",
    "Wall",
]


class Shape(IntEnum):
    BALL = 0
    SPARK = 1  # glows, and leaves a trail
    RING = 2
    SQUARE = 3
    DIAMOND = 4
    TRIANGLE = 5
    CROSS = 6
    STAR = 7
    CAR = 8  # points along its Heading
    TREE = 9
    BLOCK = 10  # a roof or a tile: a square with no glow


class State(IntEnum):
    PROTECTED = 0
    NORMAL = 1
    DEAD = 2


class Position(Component, ChangingPair, replicated="owner"):
    """The owner gets it exactly. Everyone else follows it to within half a pixel."""

    x: float = 0.0
    y: float = 0.0


class Velocity(Component, ChangingPair, replicated="owner"):
    """Pixels a second."""

    x: float = 0.0
    y: float = 0.0


class Look(Component, replicated=True):
    """What every client draws. `size` is the radius, and also what collides."""

    shape: Shape = Shape.BALL
    size: float = 10.0
    colour: int = 0xFFFFFF
    label: str = ""


class Heading(Component, replicated=True):
    """Turns the Look. Radians, clockwise from pointing right."""

    angle: float = 0.0


class Motor(Component, replicated=True):
    """A vehicle. Clients show skid marks, flames, and a knock when `bumps` changes."""

    skidding: bool = False
    boosting: bool = False
    bumps: int = 0


class Player(Component, replicated=True):
    """A person's or a bot's present life. `id` stays the same from one life to the next."""

    id: int = 0


class Bot(Component):
    """Marks a player whom the mode's bot system steers."""


class Away(Component):
    """Marks a player whose connection has been down for some seconds: do not wait for them."""


class Input(Component, ChangingPair):
    """A player's stick, -1 to 1 each way, and a bit for each of the mode's buttons."""

    x: float = 0.0
    y: float = 0.0
    buttons: int = 0


class Speed(Component, replicated="owner"):
    """Pixels a second with the stick all the way out."""

    top: float = 360.0


class Age(Component, replicated="owner"):
    """Whole seconds lived since the tick `born`. Each adds `growth` to the size."""

    born: int = 0
    seconds: int = 0
    growth: float = 0.0


class Status(Component, replicated=True):
    """PROTECTED turns NORMAL at the tick `until`. Setting DEAD kills."""

    state: State = State.NORMAL
    until: int = 0


class Bullet(Component, replicated=True):
    """Kills what it touches, while its centre is on the map."""
