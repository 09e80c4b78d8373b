"""The pitch. It stands upright, as a phone does, and a wide screen turns it."""

import math

from game.api import Backdrop, Path, Stroke, Vector, world
from game.components import Line, Position, Rectangle, Wall

RED, BLUE = "football.red", "football.blue"
COLOURS = {RED: 0xFF5C7A, BLUE: 0x4C9BFF}
RIVAL = {RED: BLUE, BLUE: RED}

WIDTH, HEIGHT = 640, 1000
NET, GOAL_WIDTH, CORNER = 48, 200, 60  # the net's depth, and the cut across each corner
BOX_HALF_WIDTH, BOX_DEPTH, CIRCLE = 160, 130, 80
CENTRE, RIGHT = Vector(WIDTH / 2, HEIGHT / 2), Vector(1, 0)
OWN_GOAL = {RED: Vector(WIDTH / 2, HEIGHT - NET), BLUE: Vector(WIDTH / 2, NET)}
FORWARD = {RED: Vector(0, -1), BLUE: Vector(0, 1)}  # the way that each team attacks

GRASS, MOWN, CHALK, STAND = 0x123F26, 0x15482B, 0x6FA683, 0x111831
NET_COLOURS, POSTS = {RED: 0x7F2E3D, BLUE: 0x264D7F}, 0xFFFFFF
STRIPES, MESH = 8, 12  # the last is the space between a net's strings
# Where a team lines up: shares of the pitch's half width, and of the way to the centre.
FORMATION = (0.0, 0.72), (0.0, 0.16), (-0.55, 0.5), (0.55, 0.5), (-0.7, 0.8), (0.7, 0.8)


def home(team: str, number: int) -> Vector:
    """A player's place at a kick-off. In a crowd, the places come round again, further back."""
    repeat, number = divmod(number, len(FORMATION))
    across, along = FORMATION[number]
    aside = across * WIDTH / 2 + 40 * repeat
    ahead = along * 0.8**repeat * (HEIGHT / 2 - NET)
    return OWN_GOAL[team] + RIGHT * aside + FORWARD[team] * ahead


def depth_in_goal(place: Vector, team: str) -> float:
    """How far a place is behind the team's own goal line. It is below 0 on the pitch."""
    return (OWN_GOAL[team] - place).dot(FORWARD[team])


def goal_holding(ball: Vector, radius: float) -> str | None:
    """The team whose goal the whole ball is in."""
    for team in OWN_GOAL:
        if depth_in_goal(ball, team) > radius:
            return team
    return None


def build_pitch() -> None:
    paths = mown_stripes(), *chalk_lines(), *goal_with_net(RED), *goal_with_net(BLUE)
    world().backdrop = Backdrop(
        WIDTH, HEIGHT, GRASS, grid=0, camera="whole", paths=paths, turns=True
    )
    for team in OWN_GOAL:
        build_end(team)


def mown_stripes() -> Path:
    spacing = (HEIGHT - 2 * NET) / STRIPES
    ends = []
    for number in range(STRIPES):
        ends += line_across(Vector(0, NET + (number + 0.25) * spacing))
    return path(ends, spacing / 2, MOWN, dashed=True)


def goal_with_net(team: str) -> list[Path]:
    back = FORWARD[team] * -NET
    left, right = OWN_GOAL[team] - RIGHT * GOAL_WIDTH / 2, OWN_GOAL[team] + RIGHT * GOAL_WIDTH / 2
    strings = []
    for across in range(MESH // 2, GOAL_WIDTH, MESH):
        strings += [left + RIGHT * across, left + RIGHT * across + back]
    for depth in range(MESH, NET, MESH):
        strings += [left + back * depth / NET, right + back * depth / NET]
    return [
        path([left + back / 2, right + back / 2], NET, NET_COLOURS[team]),
        path(strings, 2, COLOURS[team], dashed=True),
        path([left, left + back * 0.9, right + back * 0.9, right], 10, POSTS),
    ]


def chalk_lines() -> list[Path]:
    circle = [CENTRE + Vector.from_angle(math.tau * step / 36, CIRCLE) for step in range(37)]
    lines = [circle, line_across(CENTRE)]
    for team, goal in OWN_GOAL.items():
        left, right = goal - RIGHT * BOX_HALF_WIDTH, goal + RIGHT * BOX_HALF_WIDTH
        out = FORWARD[team] * BOX_DEPTH
        lines.append(line_across(goal))
        lines.append([left, left + out, right + out, right])
    return [path(points, 4, CHALK) for points in lines]


def line_across(middle: Vector) -> list[Vector]:
    return [Vector(0, middle.y), Vector(WIDTH, middle.y)]


def path(points: list[Vector], width: float, colour: int, dashed: bool = False) -> Path:
    """A dashed one joins its points in pairs."""
    return Path(tuple((point.x, point.y) for point in points), (Stroke(width, colour, dashed),))


def build_end(team: str) -> None:
    """A stand on each side of the goal, and a cut across each corner so no ball sticks."""
    goal, forward = OWN_GOAL[team], FORWARD[team]
    net, stand_width = goal - forward * NET / 2, (WIDTH - GOAL_WIDTH) / 2
    for side in -1, 1:
        stand = net + RIGHT * side * (WIDTH - stand_width) / 2
        world().spawn(Wall(), Position(*stand), Rectangle(stand_width, NET, STAND))
        corner = goal + RIGHT * side * WIDTH / 2
        cut = Line(-side * CORNER, 0, 0, forward.y * CORNER, 10, STAND)
        world().spawn(Wall(), Position(*corner), cut)
