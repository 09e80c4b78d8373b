"""The ball, which is either loose or at a player's foot."""

import esper

from game.api import Component, Vector, world
from game.components import Body, Carried, Heading, Player, Position, Team, Velocity
from game.modes.football.running import Footballer

PLAYER_SIZE, BALL_SIZE, AT_FOOT = 22, 14, 30
DRAG = 1.1
KICK_SPEED = 640.0  # px a second
STILL = Vector(0, 0)


class Ball(Component):
    carrier: int = 0  # the player who has it, or 0 while it is loose
    last_carrier: int = 0
    changed_hands_at: int = 0  # the tick at which it was last taken or kicked
    speed: float = 0.0  # what is left of its last kick's, whatever knocks it has had


class Loose(Component):
    """Marks the ball while nobody has it. Then it can be foreseen, and shown in the present."""


def place_of(entity: int) -> Vector:
    return Vector(*world().get(entity, Position))


def motion_of(entity: int) -> Vector:
    return Vector(*world().get(entity, Velocity))


def facing_of(player: int) -> Vector:
    return Vector.from_angle(world().get(player, Heading).angle)


def team_of(entity: int) -> str:
    """Empty for nobody, and for a player who has left."""
    return world().get(entity, Team).name if world().has(entity, Team) else ""


def squad(team: str) -> list[int]:
    footballers = esper.get_components(Footballer, Team)
    return sorted(player for player, (_, side) in footballers if side.name == team)


def the_ball() -> int:
    [(ball, _)] = esper.get_component(Ball)
    return ball


def set_free(ball: int, place: Vector, motion: Vector = STILL) -> None:
    state = world().get(ball, Ball)
    if world().has(state.carrier, Footballer):
        world().get(state.carrier, Footballer).has_ball = False
    state.carrier, state.speed = 0, motion.length
    state.changed_hands_at = world().tick
    world().remove(ball, Carried)
    world().add(ball, Loose(), Position(*place), Velocity(*motion))
    world().add(ball, Body(mass=0.05, bounce=0.7, drag=DRAG))


def give(ball: int, player: int) -> None:
    set_free(ball, place_of(ball))
    world().remove(ball, Body)
    world().remove(ball, Loose)
    world().add(ball, Carried(by=world().get(player, Player).id, x=AT_FOOT, throw=KICK_SPEED))
    world().get(player, Footballer).has_ball = True
    state = world().get(ball, Ball)
    state.carrier = state.last_carrier = player
