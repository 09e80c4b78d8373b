"""What a mode tells its clients to show and to offer, as data: every client can draw any mode."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

# A player's colour and emblem, as indices into the lists of `game.components.palette`.
Style = tuple[Annotated[int, Meta(ge=0, le=255)], Annotated[int, Meta(ge=0, le=255)]]
Colour = Annotated[int, Meta(ge=0, le=0xFFFFFF)]
LONGEST_SIDE = 30_000
Side = Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
Pixels = Annotated[float, Meta(ge=-100_000, le=100_000)]
Size = Annotated[float, Meta(ge=0, le=5000)]
LONGEST_QUESTION, MOST_ANSWERS, LONGEST_ANSWER = 300, 30, 80
MOST_INTEREST = 3
AnswerText = Annotated[str, Meta(max_length=LONGEST_ANSWER)]
Camera = Literal["follow", "whole", "chase"]
Skyline = Literal["none", "hills", "peaks", "towers"]
Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
NumberTable = Annotated[
    tuple[Annotated[tuple[Number, ...], Meta(min_length=1, max_length=8)], ...],
    Meta(min_length=1, max_length=2000),
]
# What a mode gets when it says nothing.
DEFAULT_READOUTS = {"hud.age": ("Age", "seconds")}


class Stroke(Struct, frozen=True, array_like=True):
    """A dashed one leaves out every other stretch between two points."""

    width: Size
    colour: Colour
    dashed: bool = False


class Path(Struct, frozen=True):
    """A line on the map, drawn once with each stroke. The minimap shows the closed ones."""

    points: Annotated[tuple[tuple[Pixels, Pixels], ...], Meta(min_length=2, max_length=2000)]
    strokes: Annotated[tuple[Stroke, ...], Meta(min_length=1, max_length=10)]
    closed: bool = False


class Decor(Struct, frozen=True, array_like=True):
    """Scenery: drawn like a Look, but it never moves and nothing touches it."""

    x: Pixels
    y: Pixels
    shape: Annotated[int, Meta(ge=0, le=15)]
    size: Size
    colour: Colour
    angle: Annotated[float, Meta(ge=-7, le=7)] = 0.0


class Solid(Struct, frozen=True, array_like=True):
    """Scenery that only the perspective view shows: a model, stretched to these sizes."""

    model: Annotated[str, Meta(max_length=20)]
    x: Pixels
    y: Pixels
    angle: Annotated[float, Meta(ge=-7, le=7)]
    length: Size
    width: Size
    height: Size
    colour: Colour


class Perspective(Struct, frozen=True):
    """A view from behind the player, over the same flat map. The `sky` pales to `haze` at the
    horizon, where the `skyline` stands in the colour `land`."""

    sky: Colour = 0x2F7FE0
    haze: Colour = 0xC4E4F7
    land: Colour = 0x2F7D57
    skyline: Skyline = "hills"
    night: bool = False
    solids: Annotated[tuple[Solid, ...], Meta(max_length=2000)] = ()


class Backdrop(Struct, frozen=True):
    """The map. `grid` is the spacing of its lines, 0 for none. The camera follows the player,
    shows the whole map, or chases: it follows and turns with the player's Heading. `sends` says
    which entities a player is sent: by default those nearby if the camera follows, or else all.
    The `camera` is also what a client falls back on if it does not show the `perspective`. A whole
    map that `turns` is given a quarter turn, clockwise, on a screen where that makes it larger."""

    width: Side = 1600
    height: Side = 1200
    colour: Colour = 0x0D1226
    grid: Annotated[int, Meta(ge=0, le=30_000)] = 100
    camera: Camera = "follow"
    paths: Annotated[tuple[Path, ...], Meta(max_length=16)] = ()
    decor: Annotated[tuple[Decor, ...], Meta(max_length=2000)] = ()
    sends: Literal["nearby", "all"] | None = None
    perspective: Perspective | None = None
    turns: bool = False


class Controls(Struct, frozen=True):
    """What a player can do. Each button is named by a translation key; four at most. As a `wheel`
    the stick's x steers and its y is the pedals, -1 being full throttle. `taps` are on the map.
    To `aim`, there is the mouse or a second stick, which also holds the first button down."""

    stick: bool = True
    buttons: Annotated[tuple[str, ...], Meta(max_length=4)] = ()
    wheel: bool = False
    taps: bool = False
    aim: bool = False


class Standing(Struct, frozen=True, array_like=True):
    """One row of a ranking. Players with equal scores share a place."""

    place: int
    id: int
    name: str
    score: int | str | None


class TeamStanding(Struct, frozen=True):
    """`name` is a translation key, and `members` are seats' ids."""

    name: str
    colour: Colour
    score: int
    members: tuple[int, ...]


class Question(Struct, frozen=True):
    """Its texts are translation keys. Once the receiver has answered, `picked` is the index of
    their answer, and `entered` is what they have typed."""

    number: int
    text: Annotated[str, Meta(max_length=LONGEST_QUESTION)]
    answers: Annotated[tuple[AnswerText, ...], Meta(max_length=MOST_ANSWERS)]
    picked: int | None = None
    typed: bool = False
    entered: str = ""


class WhoseTurn(Struct, frozen=True):
    """`number` tells one turn from the next."""

    number: int
    seat: int
    name: str


class Gauge(Struct, frozen=True, tag="gauge"):
    """A HUD value shown as a bar, from 0 to 1."""

    share: Annotated[float, Meta(ge=0, le=1)]


class Stopwatch(Struct, frozen=True, tag="stopwatch"):
    """A HUD value that shows the time since a tick, and runs by itself."""

    since: Annotated[float, Meta(ge=0, le=2**32)]


class Alert(Struct, frozen=True, tag="alert"):
    """A HUD value whose key is shown large, in the middle of the screen."""


class Announcement(Struct, frozen=True):
    """A line for everyone: a translation key, and what fills its blanks."""

    text: Annotated[str, Meta(max_length=300)]
    blanks: dict[str, str] = {}


class Moment(Struct, frozen=True):
    """Something for an audience to see: a caption as in an Announcement, and the seat to look at.
    `interest` says how much it deserves the projector."""

    tick: int
    text: Annotated[str, Meta(max_length=300)]
    blanks: dict[str, str] = {}
    seat: int | None = None
    interest: Annotated[int, Meta(ge=0, le=MOST_INTEREST)] = 1
    replay: bool = False


HudValue = str | int | float | Gauge | Stopwatch | Alert


SCHEMES = "wheel", "aim", "stick", "taps"  # fields of Controls: the first that is set names a hint


def control_scheme(controls: Controls) -> str | None:
    return next((name for name in SCHEMES if getattr(controls, name)), None)


def sends_all(backdrop: Backdrop) -> bool:
    sees_far = backdrop.camera != "follow" or backdrop.perspective is not None
    return backdrop.sends == "all" if backdrop.sends else sees_far


def clock_text(seconds: float, decimals: int = 0) -> str:
    """As in 1:05.25."""
    minutes, rest = divmod(round(max(0.0, seconds), decimals), 60)
    return f"{minutes:.0f}:{rest:0{decimals + 2 + bool(decimals)}.{decimals}f}"
