"""Who has the ball, and where a kick sends it. Points are complex numbers."""

import cmath

import esper

from game.api import TICK_RATE, Component, world
from game.components import Body, Heading, Line, Look, Position, Team, Velocity
from game.modes.football.pitch import GOAL_WIDTH, OWN_GOAL, RIVAL, forward
from game.modes.football.running import LUNGE_TICKS, Footballer

PLAYER_SIZE, BALL_SIZE, AT_FOOT = 20, 11, 29
WHITE, DRAG = 0xFFFFFF, 1.1
REACH, LUNGE_REACH = PLAYER_SIZE + BALL_SIZE + 3, PLAYER_SIZE + BALL_SIZE + 16
KICK_SPEED, SHOT_SPEED, PASS_ARRIVAL = 640.0, 840.0, 260.0  # px a second
FASTEST_TRAP = 600.0  # a faster ball bounces off a rival
# A thumb is not exact, so a kick that is within this many radians of a target goes to it.
ASSIST, SHOOTING_RANGE = 0.55, 380.0
SAFE_TICKS, KICKER_TICKS = TICK_RATE * 3 // 5, TICK_RATE // 4


class Ball(Component):
    """`carrier` and `last` are entities, or 0: who has it, and who last had it, at `touched_at`."""

    carrier: int = 0
    last: int = 0
    touched_at: int = 0


def place_of(entity: int) -> complex:
    position = world().get(entity, Position)
    return complex(position.x, position.y)


def motion_of(entity: int) -> complex:
    velocity = world().get(entity, Velocity)
    return complex(velocity.x, velocity.y)


def team_of(entity: int) -> str:
    return world().get(entity, Team).name if world().has(entity, Team) else ""


def squad(team: str) -> list[int]:
    here = world()
    return [each for each in here.entities(here.rows(Footballer)) if team_of(each) == team]


def the_ball() -> int:
    return world().entities(world().rows(Ball))[0]


def set_free(ball: int, place: complex, motion: complex) -> None:
    here = world()
    state = here.get(ball, Ball)
    if here.has(state.carrier, Footballer):
        here.get(state.carrier, Footballer).has_ball = False
        here.remove(state.carrier, Line)
    state.carrier, state.touched_at = 0, here.tick
    here.add(
        ball,
        Position(place.real, place.imag),
        Velocity(motion.real, motion.imag),
        Look(size=BALL_SIZE, colour=WHITE),
        Body(mass=0.05, bounce=0.7, drag=DRAG),
    )


def give(ball: int, player: int) -> None:
    """A carried ball is drawn as a dot on its carrier, so that it is predicted with them."""
    here = world()
    set_free(ball, place_of(ball), 0j)
    here.remove(ball, Look)
    here.remove(ball, Body)
    here.add(player, Line(AT_FOOT, 0, AT_FOOT, 0, 2 * BALL_SIZE, WHITE))
    here.get(player, Footballer).has_ball = True
    here.get(ball, Ball).carrier = here.get(ball, Ball).last = player


class Possession(esper.Processor):
    def process(self, dt: float) -> None:
        here, ball = world(), the_ball()
        state = here.get(ball, Ball)
        if state.carrier and not here.has(state.carrier, Footballer):  # they have left
            set_free(ball, place_of(ball), 0j)
        if carrier := state.carrier:
            foot = place_of(carrier) + cmath.rect(PLAYER_SIZE, here.get(carrier, Heading).angle)
            team = team_of(carrier)  # nobody walks it into their own goal
            foot -= forward(team) * min(0, ((foot - OWN_GOAL[team]) / forward(team)).real)
            position = here.get(ball, Position)
            position.x, position.y = foot.real, foot.imag
            if here.get(carrier, Footballer).pressed_at == here.tick:
                kick(ball, carrier)
                return
        rows, at, place = here.rows(Footballer), here.columns(Position), place_of(ball)
        distances = abs(at.x[rows] + 1j * at.y[rows] - place)
        near = distances < LUNGE_REACH
        close = zip(distances[near].tolist(), here.entities(rows[near]), strict=True)
        for distance, player in sorted(close):
            if _can_take(ball, player, distance):
                give(ball, player)
                here.play_sound("click", player)
                return


def _can_take(ball: int, player: int, distance: float) -> bool:
    here = world()
    state, footballer = here.get(ball, Ball), here.get(player, Footballer)
    lunging = here.tick < footballer.lunged_at + LUNGE_TICKS
    since, is_rival = here.tick - state.touched_at, team_of(player) != team_of(state.last)
    if here.tick < footballer.waits_until or not (lunging or distance < REACH):
        return False
    if state.carrier:
        return is_rival and since > SAFE_TICKS
    if player == state.last:
        return since > KICKER_TICKS
    return lunging or not is_rival or abs(motion_of(ball)) < FASTEST_TRAP


def kick(ball: int, player: int) -> None:
    here = world()
    start, facing = place_of(player), cmath.rect(1, here.get(player, Heading).angle)
    motion = _shot(player, facing) or _pass(player, facing) or facing * KICK_SPEED
    set_free(ball, start + motion / abs(motion) * (PLAYER_SIZE + BALL_SIZE + 1), motion)
    here.play_sound("bump")


def _shot(player: int, facing: complex) -> complex:
    """As aimed, but between the posts."""
    way = OWN_GOAL[RIVAL[team_of(player)]] - place_of(player)
    if not (0 < abs(way) < SHOOTING_RANGE and way.imag * facing.imag > 0):
        return 0j
    inside, aimed = GOAL_WIDTH / 2 - 2 * BALL_SIZE, facing.real * way.imag / facing.imag
    way = complex(min(max(aimed, way.real - inside), way.real + inside), way.imag)
    return way / abs(way) * SHOT_SPEED if abs(cmath.phase(way / facing)) < ASSIST else 0j


def _pass(player: int, facing: complex) -> complex:
    """To the team-mate who is most nearly ahead, and a little in front of their run."""
    mates = (each for each in squad(team_of(player)) if each != player)
    ways = (place_of(each) + motion_of(each) * 0.25 - place_of(player) for each in mates)
    way = min(ways, key=lambda way: abs(cmath.phase(way / facing)), default=0j)
    if not way or abs(cmath.phase(way / facing)) > ASSIST:
        return 0j
    return way / abs(way) * min(PASS_ARRIVAL + abs(way) * DRAG * 1.2, SHOT_SPEED)
