"""Bots that play as a team: one goes for the ball, one keeps goal, and the rest find space."""

import cmath

import esper

from game.api import world
from game.components import Bot, Heading, Input
from game.modes.football.ball import Ball, motion_of, place_of, squad, team_of, the_ball
from game.modes.football.pitch import CENTRE, GOAL_WIDTH, OWN_GOAL, RIVAL, forward, home
from game.modes.football.running import Footballer

LEVELS = {"medium": 0.86, "easy": 0.68, "hard": 1.0}  # how far they push the stick
THINKING_TICKS, WOBBLE = 14, 0.08  # the second in radians
SHOOTS_FROM, PRESSED, LUNGES_FROM, LANE = 270, 110, 85, 45  # px
KEEPER_OUT, IDLE = 55, 60  # px, and px a second


class TeamPlay(esper.Processor):
    def process(self, dt: float) -> None:
        here = world()
        for bot in here.entities(here.rows(Bot, Footballer)):
            if (here.tick + 5 * bot) % THINKING_TICKS:
                continue
            way, presses = _carry(bot) if here.get(bot, Footballer).has_ball else _support(bot)
            way *= cmath.rect(1, here.random.normal(0, WOBBLE))
            facing = cmath.rect(1, here.get(bot, Heading).angle)
            stick, push = here.get(bot, Input), way / max(abs(way), 40) * here.choice("bots")
            stick.x, stick.y = push.real, push.imag
            stick.buttons = presses and not stick.buttons and abs(cmath.phase(way / facing)) < 0.3


def _carry(bot: int) -> tuple[complex, bool]:
    """The way to go, and whether to press the button."""
    team, at = team_of(bot), place_of(bot)
    goal, rivals = OWN_GOAL[RIVAL[team]], [place_of(each) for each in squad(RIVAL[team])]
    if abs(goal - at) < SHOOTS_FROM:
        keeper = min(rivals, key=lambda rival: abs(rival - goal), default=goal)
        return goal + GOAL_WIDTH / 3 * (1 if keeper.real < goal.real else -1) - at, True
    ahead = [each - at for each in rivals if ((each - at) / forward(team)).real > -20]
    nearest = min(ahead, key=abs, default=complex(1000))
    free = [each for each in squad(team) if each != bot and _is_free(at, place_of(each), rivals)]
    if free:
        # People like to get the ball.
        mate = min(free, key=lambda e: abs(place_of(e) - goal) + 120 * world().has(e, Bot))
        gain = abs(at - goal) - abs(place_of(mate) - goal)
        if gain > 140 or (abs(nearest) < PRESSED and gain > -120):
            return place_of(mate) - at, True
    swerve = nearest / (abs(nearest) + 1) * max(0, 1 - abs(nearest) / (1.6 * PRESSED)) * 1.6
    return 100 * ((goal - at) / abs(goal - at) - swerve), False


def _is_free(start: complex, end: complex, rivals: list[complex]) -> bool:
    if not 110 < (length := abs(end - start)) < 430:
        return False
    seen = ((each - start) / (end - start) * length for each in rivals)
    return not any(0 < each.real < length + LANE and abs(each.imag) < LANE for each in seen)


def _support(bot: int) -> tuple[complex, bool]:
    here, team, at, ball = world(), team_of(bot), place_of(bot), the_ball()
    mates, carrier, goal = squad(team), here.get(ball, Ball).carrier, OWN_GOAL[team]
    target = place_of(ball) + motion_of(carrier if here.has(carrier, Footballer) else ball) * 0.25
    ours = team_of(carrier) == team
    bots = [each for each in mates if here.has(each, Bot) and each != carrier]
    keeper = min(bots, key=lambda each: abs(place_of(each) - goal)) if len(mates) > 2 else 0
    runners = [each for each in mates if each != keeper or abs(target - goal) < 150]
    # Nobody leaves the ball to a person who is standing about.
    runners = [each for each in runners if each in bots or abs(motion_of(each)) > IDLE] or [bot]
    if not ours and bot == min(runners, key=lambda each: abs(place_of(each) - target)):
        return (target - at) * 10, bool(carrier) and abs(target - at) < LUNGES_FROM
    if bot == keeper:
        return goal + (target - goal) / (abs(target - goal) + 1) * KEEPER_OUT - at, False
    spot = home(team, here.get(bot, Footballer).number)
    if ours:  # ahead of the ball, and to one side
        side = spot.real - CENTRE.real or (150 if target.real < CENTRE.real else -150)
        spot = complex(CENTRE.real + side, (target + forward(team) * 170).imag)
        return complex(spot.real, min(max(spot.imag, 170), 2 * CENTRE.imag - 170)) - at, False
    return (goal + target) / 2 + (spot.real - CENTRE.real) * 0.4 - at, False
