"""Where a kick sends the ball. A thumb is not exact, so a kick that is nearly right is helped."""

from game.api import Vector, world
from game.modes.football.ball import (
    BALL_SIZE,
    DRAG,
    KICK_SPEED,
    PLAYER_SIZE,
    facing_of,
    motion_of,
    place_of,
    set_free,
    squad,
    team_of,
)
from game.modes.football.pitch import GOAL_WIDTH, OWN_GOAL, RIVAL

SHOT_SPEED, PASS_ARRIVAL = 840.0, 260.0  # px a second
ASSIST = 0.55  # radians that a kick may be off its target
SHOOTING_RANGE = 380.0
LEAD_SECONDS = 0.25  # a pass goes to where its receiver will be by then


def kick(ball: int, player: int) -> None:
    motion = shot_at_goal(player) or pass_to_a_mate(player) or facing_of(player) * KICK_SPEED
    start = place_of(player) + motion.direction * (PLAYER_SIZE + BALL_SIZE + 1)
    set_free(ball, start, motion)
    world().play_sound("bump")


def shot_at_goal(player: int) -> Vector | None:
    """It goes as it is aimed, but between the posts."""
    facing = facing_of(player)
    to_goal = OWN_GOAL[RIVAL[team_of(player)]] - place_of(player)
    is_towards_goal = to_goal.y * facing.y > 0
    if to_goal.length >= SHOOTING_RANGE or not is_towards_goal:
        return None
    aimed_x = facing.x * to_goal.y / facing.y  # where it would cross the goal line
    half_mouth = GOAL_WIDTH / 2 - 2 * BALL_SIZE
    way = Vector(min(max(aimed_x, to_goal.x - half_mouth), to_goal.x + half_mouth), to_goal.y)
    if abs(facing.angle_to(way)) >= ASSIST:
        return None
    return way.direction * SHOT_SPEED


def pass_to_a_mate(player: int) -> Vector | None:
    """It goes to the team-mate who is most nearly ahead, and is just hard enough to get there."""
    facing = facing_of(player)
    best_way, best_turn = None, ASSIST
    for mate in squad(team_of(player)):
        way = place_of(mate) + motion_of(mate) * LEAD_SECONDS - place_of(player)
        turn = abs(facing.angle_to(way))
        if mate != player and way.length > 0 and turn < best_turn:
            best_way, best_turn = way, turn
    if best_way is None:
        return None
    return best_way.direction * min(PASS_ARRIVAL + best_way.length * DRAG * 1.2, SHOT_SPEED)
