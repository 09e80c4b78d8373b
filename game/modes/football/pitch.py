"""The pitch. It stands upright, as a phone does. Points are complex numbers."""

import cmath
import math

from game.api import Backdrop, Path, Stroke, world
from game.components import Line, Position, Rectangle, Wall

RED, BLUE = "football.red", "football.blue"
COLOURS = {RED: 0xFF5C7A, BLUE: 0x4C9BFF}
WIDTH, HEIGHT = 640, 1000
NET, GOAL_WIDTH, CORNER = 44, 200, 60  # the net's depth, and the cut across each corner
CENTRE = complex(WIDTH / 2, HEIGHT / 2)
OWN_GOAL = {RED: complex(WIDTH / 2, HEIGHT - NET), BLUE: complex(WIDTH / 2, NET)}
RIVAL = {RED: BLUE, BLUE: RED}
GRASS, MOWN, CHALK, STAND = 0x123F26, 0x15482B, 0x6FA683, 0x111831
STRIPES = 8
# Where a team lines up: shares of the pitch's half width, and of the way to the centre.
FORMATION = (0.0, 0.72), (0.0, 0.16), (-0.55, 0.5), (0.55, 0.5), (-0.7, 0.8), (0.7, 0.8)


def build_pitch() -> None:
    here, length = world(), HEIGHT - 2 * NET
    stripes = [
        _path([complex(0, y), complex(WIDTH, y)], length / STRIPES / 2, MOWN)
        for y in (NET + (n + 0.25) * length / STRIPES for n in range(STRIPES))
    ]
    circle = [CENTRE + cmath.rect(80, math.tau * n / 36) for n in range(37)]
    lines = [circle, [CENTRE - WIDTH / 2, CENTRE + WIDTH / 2]]
    for team, goal in OWN_GOAL.items():
        out = forward(team)
        lines += [[goal - WIDTH / 2, goal + WIDTH / 2]]
        lines += [[goal - 160, goal - 160 + 130 * out, goal + 160 + 130 * out, goal + 160]]
        _build_end(team, goal, out)
    paths = *stripes, *(_path(points, 4, CHALK) for points in lines)
    here.backdrop = Backdrop(WIDTH, HEIGHT, GRASS, grid=0, camera="whole", paths=paths)


def _build_end(team: str, goal: complex, out: complex) -> None:
    here, behind, beside = world(), goal - out * NET / 2, (WIDTH - GOAL_WIDTH) / 2
    here.spawn(Position(behind.real, behind.imag), Rectangle(GOAL_WIDTH, NET, _dim(COLOURS[team])))
    for side in -1, 1:
        stand, corner = behind + side * (WIDTH - beside) / 2, goal + side * WIDTH / 2
        here.spawn(Wall(), Position(stand.real, stand.imag), Rectangle(beside, NET, STAND))
        cut = Line(-side * CORNER, 0, 0, out.imag * CORNER, 10, STAND)  # no ball sticks in it
        here.spawn(Wall(), Position(corner.real, corner.imag), cut)


def forward(team: str) -> complex:
    return -1j if team == RED else 1j


def home(team: str, number: int) -> complex:
    """A player's place at a kick-off. In a crowd, the places come round again, further back."""
    lap, number = divmod(number, len(FORMATION))
    across, along = FORMATION[number]
    depth = along * 0.8**lap * (HEIGHT / 2 - NET)
    return OWN_GOAL[team] + across * WIDTH / 2 + 40 * lap + forward(team) * depth


def goal_holding(ball: complex, radius: float) -> str | None:
    """The team whose goal the whole ball is in."""
    inside = (t for t, goal in OWN_GOAL.items() if ((ball - goal) / forward(t)).real < -radius)
    return next(inside, None)


def _path(points: list[complex], width: float, colour: int) -> Path:
    return Path(tuple((each.real, each.imag) for each in points), (Stroke(width, colour),))


def _dim(colour: int) -> int:
    return colour >> 1 & 0x7F7F7F
