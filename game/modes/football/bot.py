"""Bots that play as a team: one goes for the ball, one keeps goal, and the rest find space."""

from typing import NamedTuple

import esper

from game.api import Vector, world
from game.components import Bot, Input
from game.modes.football.ball import Ball, facing_of, motion_of, place_of, squad, team_of, the_ball
from game.modes.football.pitch import (
    CENTRE,
    FORWARD,
    GOAL_WIDTH,
    HEIGHT,
    OWN_GOAL,
    RIGHT,
    RIVAL,
    home,
)
from game.modes.football.running import Footballer

LEVELS = {"medium": 0.86, "easy": 0.68, "hard": 1.0}  # how far they push the stick
THINKING_TICKS = 14
WOBBLE, WELL_AIMED = 0.08, 0.3  # radians
# These are all in px.
SLOWS_WITHIN = 40
SHOOTS_FROM, PRESSED_FROM, LUNGES_FROM = 270, 110, 85
SHORTEST_PASS, LONGEST_PASS, PASSING_LANE = 110, 430, 45
KEEPER_OUT, KEEPER_RUSHES_FROM = 55, 150
RUNS_AHEAD, RUNS_WIDE = 170, 150
IDLE_SPEED = 60  # px a second


class Move(NamedTuple):
    way: Vector
    presses: bool = False


class TeamPlay(esper.Processor):
    def process(self, dt: float) -> None:
        for bot, _ in esper.get_components(Bot, Footballer):
            if (world().tick + 5 * bot) % THINKING_TICKS == 0:
                think(bot)


def think(bot: int) -> None:
    move = attack(bot) if world().get(bot, Footballer).has_ball else support(bot)
    way = move.way.rotated(world().random.normal(0, WOBBLE))
    stick = world().get(bot, Input)
    stick.set((way / SLOWS_WITHIN).limited(1) * world().choice("bots"))
    is_aimed = abs(facing_of(bot).angle_to(way)) < WELL_AIMED
    stick.buttons = move.presses and is_aimed and not stick.buttons


def attack(bot: int) -> Move:
    """With the ball, a bot shoots if it can, passes if that helps, and otherwise dribbles."""
    team, place = team_of(bot), place_of(bot)
    goal = OWN_GOAL[RIVAL[team]]
    rivals = [place_of(rival) for rival in squad(RIVAL[team])]
    if place.distance_to(goal) < SHOOTS_FROM:
        keeper = min(rivals, key=goal.distance_to, default=goal)
        open_side = RIGHT if keeper.x < goal.x else -RIGHT
        return Move(goal + open_side * GOAL_WIDTH / 3 - place, presses=True)

    ahead = [rival for rival in rivals if (rival - place).dot(FORWARD[team]) > -20]
    nearest = min(ahead, key=place.distance_to, default=None)
    room = place.distance_to(nearest) if nearest else HEIGHT
    if mate := best_free_mate(bot, goal, rivals):
        gain = place.distance_to(goal) - place_of(mate).distance_to(goal)
        if gain > 140 or (room < PRESSED_FROM and gain > -120):
            return Move(place_of(mate) - place, presses=True)

    way = place.direction_to(goal)
    if nearest and room < 1.6 * PRESSED_FROM:  # the nearer the rival, the harder the swerve
        way -= place.direction_to(nearest) * (1.6 - room / PRESSED_FROM)
    return Move(way * 100)


def best_free_mate(bot: int, goal: Vector, rivals: list[Vector]) -> int | None:
    def drawback(mate: int) -> float:
        liking = 0 if world().has(mate, Bot) else 120  # people like to get the ball
        return place_of(mate).distance_to(goal) - liking

    mates = squad(team_of(bot))
    free = [mate for mate in mates if is_a_clear_pass(place_of(bot), place_of(mate), rivals)]
    return min(free, key=drawback, default=None)


def is_a_clear_pass(start: Vector, end: Vector, rivals: list[Vector]) -> bool:
    length, along = start.distance_to(end), start.direction_to(end)
    if not SHORTEST_PASS < length < LONGEST_PASS:
        return False
    for rival in rivals:
        ahead = (rival - start).dot(along)
        aside = rival.distance_to(start + along * ahead)
        if 0 < ahead < length + PASSING_LANE and aside < PASSING_LANE:
            return False
    return True


def support(bot: int) -> Move:
    """Without the ball, a bot chases it, keeps goal, runs ahead or falls back."""
    team, place, ball = team_of(bot), place_of(bot), the_ball()
    carrier, goal = world().get(ball, Ball).carrier, OWN_GOAL[team]
    moving = carrier if world().has(carrier, Footballer) else ball
    target = place_of(ball) + motion_of(moving) * 0.25
    is_ours, keeper = team_of(carrier) == team, keeper_of(team, carrier)

    if not is_ours and bot == (chaser_of(team, target, keeper) or bot):
        lunges = bool(carrier) and place.distance_to(target) < LUNGES_FROM
        return Move((target - place) * 10, lunges)
    if bot == keeper:
        return Move(goal + goal.direction_to(target) * KEEPER_OUT - place)
    aside = home(team, world().get(bot, Footballer).number).x - CENTRE.x
    if is_ours:
        return Move(place_for_a_pass(team, target, aside) - place)
    return Move((goal + target) / 2 + RIGHT * aside * 0.4 - place)


def keeper_of(team: str, carrier: int) -> int | None:
    """The bot who is nearest to the goal. A team of two has none."""
    mates = squad(team)
    if len(mates) <= 2:
        return None
    bots = [mate for mate in mates if world().has(mate, Bot) and mate != carrier]
    return min(bots, key=lambda bot: place_of(bot).distance_to(OWN_GOAL[team]))


def chaser_of(team: str, target: Vector, keeper: int | None) -> int | None:
    """Whoever is nearest, except for a person who is standing about, and mostly the keeper."""
    is_near_goal = target.distance_to(OWN_GOAL[team]) < KEEPER_RUSHES_FROM
    runners = []
    for mate in squad(team):
        is_active = world().has(mate, Bot) or motion_of(mate).length > IDLE_SPEED
        if is_active and (mate != keeper or is_near_goal):
            runners.append(mate)
    return min(runners, key=lambda mate: place_of(mate).distance_to(target), default=None)


def place_for_a_pass(team: str, ball: Vector, aside: float) -> Vector:
    """Ahead of the ball, and to one side. A player from the middle takes the emptier side."""
    if aside == 0:
        aside = RUNS_WIDE if ball.x < CENTRE.x else -RUNS_WIDE
    ahead = ball + FORWARD[team] * RUNS_AHEAD
    return Vector(CENTRE.x + aside, min(max(ahead.y, RUNS_AHEAD), HEIGHT - RUNS_AHEAD))
