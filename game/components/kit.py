"""The components of the mod kit. Those that are drawn need a Position."""

from game.engine.ecs.component import Component


class Picture(Component, replicated=True):
    """Is drawn in the place of the Look's shape, and as large. `name` is one of `add_files`, or of
    the built-in art."""

    name: str = ""


class Animation(Component, replicated=True):
    """Takes the Picture for a strip of `frames`, or with 0 of square ones. Clients play those from
    `first` to `last` again and again, `rate` in a second. -1 is the last that there is."""

    first: int = 0
    last: int = -1
    rate: float = 8.0
    frames: int = 0


class Facing(Component, replicated=True):
    """Mirrors the Picture while the entity faces left."""

    left: bool = False


class Layer(Component, replicated=True):
    """A higher number puts the Look or the Picture in front. Below 0 it is behind the tiles."""

    number: int = 0


class Bar(Component, replicated=True):
    """Above the entity, filled from 0 to 1."""

    share: float = 1.0
    colour: int = 0x6FDD62


class Ring(Component, replicated=True):
    """Around the entity. A `share` of 1 is the whole circle."""

    radius: float = 30.0
    colour: int = 0xFFFFFF
    share: float = 1.0


class Text(Component, replicated=True):
    """Centred on the entity, `y` px lower, in lines of `width` at most. It is translated."""

    text: str = ""
    size: float = 24.0
    colour: int = 0xFFFFFF
    width: float = 400.0
    y: float = 0.0


class Line(Component, replicated=True):
    """Between two points that are counted from the entity, and turn with its Heading."""

    x: float = 0.0
    y: float = 0.0
    to_x: float = 100.0
    to_y: float = 0.0
    width: float = 4.0
    colour: int = 0xFFFFFF


class Rectangle(Component, replicated=True):
    """Centred on the entity, and turned by its Heading."""

    width: float = 100.0
    height: float = 100.0
    colour: int = 0xFFFFFF


class Ghost(Component, replicated=True):
    """Is drawn see-through, and at the tick that a player's own entity is at."""


class Carried(Component, replicated=True):
    """Keeps the entity with the player whose id is `by`, at a point that turns with their Heading.
    If the first button sends it off, give its speed as `throw`. That player's own screen then
    shows it leaving at once."""

    by: int = 0
    x: float = 0.0
    y: float = 0.0
    throw: float = 0.0


class Gun(Component, replicated="owner"):
    """Fires a Shot of this `size` and `colour` every `reload` seconds, which flies at that `speed`
    for so many `seconds`. The last one left at the tick `fired_at`, along that `angle`."""

    speed: float = 700.0
    reload: float = 0.25
    seconds: float = 1.0
    size: float = 5.0
    colour: int = 0xFF7A3C
    fired_at: int = 0
    angle: float = 0.0


class Shot(Component):
    """What a Gun fires. Its `owner` is the entity that had the gun."""

    owner: int = 0


class Aim(Component, replicated="owner"):
    """Where a player points the mouse or the second stick. Radians, as for Heading."""

    angle: float = 0.0


class Pen(Component, replicated="owner"):
    """Lets a player draw on the map, with a finger or the mouse."""


class Score(Component, replicated="owner", lasting=True):
    """A player's points in this round."""

    points: int = 0


class Team(Component):
    """A player's side, in a mode that has teams."""

    name: str = ""


class Body(Component, replicated="owner"):
    """A solid circle of the Look's size. It keeps the share `bounce` of its speed in a knock, and
    slows at the rate `drag`."""

    mass: float = 1.0
    bounce: float = 0.5
    drag: float = 0.0


class Gravity(Component, replicated="owner"):
    """Pulls the entity down, in pixels a second each second, until it stands on something."""

    pull: float = 2000.0
    on_ground: bool = False


class Jump(Component, replicated="owner"):
    """Lets an entity with Gravity jump so many pixels high. `grace` is the time for which it
    still can, once it has walked off an edge."""

    height: float = 130.0
    grace: float = 0.0


class Wall(Component):
    """Makes the entity's Rectangle, Line or Look solid. It must not move."""


class VisibleTo(Component):
    """A secret: only this player's client is sent the entity, and those of this team."""

    entity: int = 0
    team: str = ""


class Lifetime(Component):
    """Counts down, and then the entity is removed."""

    seconds: float = 1.0


class Respawning(Component, replicated="owner"):
    """Marks a dead player who gets a new life at this tick."""

    tick: int = 0


class Frozen(Component, replicated="owner"):
    """Holds an entity still until this tick."""

    until: int = 0


class Boost(Component, replicated="owner"):
    """Multiplies a car's top speed until this tick."""

    factor: float = 1.0
    until: int = 0
