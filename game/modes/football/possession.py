"""Who has the ball: tackling, kicking, and picking up a loose one.

To tackle, run into the ball at a rival's foot. A press of the button is a lunge, which
gets there sooner. Whoever has just got the ball is safe for a moment, or two rivals would
trade it on every tick. For the player who has the ball, a press is a kick.
"""

import esper

from game.api import TICK_RATE, Vector, world
from game.components import Carried
from game.modes.football.ball import (
    AT_FOOT,
    BALL_SIZE,
    Ball,
    facing_of,
    give,
    motion_of,
    place_of,
    set_free,
    team_of,
    the_ball,
)
from game.modes.football.kicks import kick
from game.modes.football.pitch import FORWARD, WIDTH, depth_in_goal
from game.modes.football.running import LUNGE_TICKS, Footballer

SAFE_TICKS = TICK_RATE * 3 // 5  # after getting the ball, before anyone can tackle
KICKER_TICKS = TICK_RATE // 4  # after a kick, before the kicker can have it back
FASTEST_TRAP = 600.0  # px a second. A faster ball bounces off a rival, unless they lunge


class Possession(esper.Processor):
    def process(self, dt: float) -> None:
        ball = the_ball()
        carrier = world().get(ball, Ball).carrier
        if world().has(carrier, Footballer):
            dribble(ball, carrier)
            if world().get(carrier, Footballer).pressed_at == world().tick:
                kick(ball, carrier)
        elif carrier:  # they have left the game
            set_free(ball, place_of(ball))
        state = world().get(ball, Ball)
        state.speed = min(state.speed, motion_of(ball).length)


def reach_the_ball(player: int, ball: int) -> None:
    is_waiting = world().tick < world().get(player, Footballer).waits_until
    if not is_waiting and (can_tackle(player, ball) or can_pick_up(player, ball)):
        give(ball, player)
        world().play_sound("click", player)


def dribble(ball: int, carrier: int) -> None:
    """The ball is at the foot, unless that is where no rival could get at it."""
    place, facing = place_of(carrier), facing_of(carrier)
    foot = place + facing * AT_FOOT
    foot = Vector(min(max(foot.x, BALL_SIZE), WIDTH - BALL_SIZE), foot.y)
    way = kept_out_of_own_goal(foot, team_of(carrier)) - place
    carried = world().get(ball, Carried)
    carried.x = round(way.dot(facing))
    carried.y = round(way.dot(Vector(-facing.y, facing.x)))


def kept_out_of_own_goal(place: Vector, team: str) -> Vector:
    """Moves a place back onto the goal line, so that nobody walks the ball into their own goal."""
    depth = depth_in_goal(place, team)
    if depth > 0:
        return place + FORWARD[team] * depth
    return place


def is_lunging(player: int) -> bool:
    return world().tick < world().get(player, Footballer).lunged_at + LUNGE_TICKS


def can_tackle(player: int, ball: int) -> bool:
    state = world().get(ball, Ball)
    if not state.carrier or team_of(player) == team_of(state.carrier):
        return False
    return world().tick - state.changed_hands_at > SAFE_TICKS


def can_pick_up(player: int, ball: int) -> bool:
    state = world().get(ball, Ball)
    if state.carrier:
        return False
    if player == state.last_carrier:
        return world().tick - state.changed_hands_at > KICKER_TICKS
    if team_of(player) == team_of(state.last_carrier):  # it is a pass
        return True
    return is_lunging(player) or state.speed < FASTEST_TRAP
