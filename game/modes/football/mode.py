"""Football: two teams, one ball and one button, which kicks, passes and tackles."""

import itertools
from typing import Annotated

from msgspec import Meta

from game.api import (
    TICK_RATE,
    Alert,
    Controls,
    Mod,
    Resource,
    RoundStart,
    Settings,
    Spawn,
    add_physics,
    name_of,
    on_touch,
    players,
    world,
)
from game.components import Body, Heading, Layer, Look, Picture, Position, Ring, Score, Velocity
from game.modes.football import pitch
from game.modes.football.ball import (
    BALL_SIZE,
    PLAYER_SIZE,
    Ball,
    Loose,
    place_of,
    set_free,
    squad,
    team_of,
    the_ball,
)
from game.modes.football.bot import LEVELS, TeamPlay
from game.modes.football.possession import Possession, reach_the_ball
from game.modes.football.running import Footballer, run

COUNTDOWN_SECONDS, CHEER_SECONDS, READY_SECONDS = 3, 2, 1
HEAD_START = 90  # px towards the ball, for the side that has let a goal in
SHIRTS = {pitch.RED: "red_player", pitch.BLUE: "blue_player"}
GOAL_NAMES = {pitch.RED: "football.red_goal", pitch.BLUE: "football.blue_goal"}


class FootballSettings(Settings):
    seats: Annotated[int, Meta(ge=2, le=12)] = 12
    round_seconds: Annotated[float, Meta(ge=1, le=3600)] = 150


class Play(Resource):
    is_stopped: bool = False  # between a goal and the next kick-off


def open_pitch(_: RoundStart) -> None:
    pitch.build_pitch()
    ball = world().spawn(Ball(), Look(size=BALL_SIZE), Picture("football"), Layer(1))
    set_free(ball, pitch.CENTRE)
    world().play_music("football")
    world().count_down(COUNTDOWN_SECONDS)


def take_the_field(spawn: Spawn) -> None:
    player, team = spawn.entity, team_of(spawn.entity)
    taken = {world().get(mate, Footballer).number for mate in squad(team)}
    number = next(each for each in itertools.count() if each not in taken)
    world().get(player, Look).size = PLAYER_SIZE
    world().add(player, Footballer(number), Body(bounce=0), Picture(SHIRTS[team]))
    world().set_hud("football.attack", GOAL_NAMES[pitch.RIVAL[team]], player)
    line_up(player, max(0, -world().round_time))


def line_up(player: int, seconds: float, has_head_start: bool = False) -> None:
    """Puts a player in their place for a kick-off, to wait there for so many seconds."""
    team, footballer = team_of(player), world().get(player, Footballer)
    footballer.waits_until = world().tick + round(seconds * TICK_RATE)
    place, forward = pitch.home(team, footballer.number), pitch.FORWARD[team]
    if has_head_start and footballer.number == 0:
        place += forward * HEAD_START
    world().add(player, Position(*place), Velocity(), Heading(forward.angle))


def watch_for_a_goal(dt: float) -> None:
    ball, play = the_ball(), world().resource(Play)
    beaten = pitch.goal_holding(place_of(ball), BALL_SIZE)
    if play.is_stopped or not beaten:
        return
    play.is_stopped = True
    world().team_scores[pitch.RIVAL[beaten]] += 1
    scorer = world().get(ball, Ball).last_carrier
    if team_of(scorer) != pitch.RIVAL[beaten]:
        world().highlight("football.own_goal", interest=3, replay=True)
    else:
        world().highlight("football.scores", scorer, interest=3, replay=True, name=name_of(scorer))
        world().get(scorer, Score).points += 1
        world().add(scorer, Ring(PLAYER_SIZE + 12, 0xF4E45C))
    world().set_hud("football.goal", Alert())
    world().play_sound("cheer")
    world().after(CHEER_SECONDS, lambda: kick_off(beaten))


def kick_off(beaten: str) -> None:
    world().resource(Play).is_stopped = False
    world().set_hud("football.goal", None)
    set_free(the_ball(), pitch.CENTRE)
    for player in players():
        world().remove(player, Ring)
        line_up(player, READY_SECONDS, has_head_start=team_of(player) == beaten)
    world().after(READY_SECONDS, lambda: world().play_sound("spawn"))


def setup(mod: Mod) -> None:
    mod.add_mode(
        "football",
        teams=pitch.COLOURS,
        fill=6,
        bot=TeamPlay,
        controls=Controls(buttons=("football.kick",)),
        readouts={},
        extrapolate=Loose,
    )
    mod.add_settings(FootballSettings)
    for level, pace in LEVELS.items():
        mod.add_choice("bots", level, pace)
    mod.on(RoundStart, open_pitch)
    mod.on(Spawn, take_the_field)

    mod.add_rule(run, phase="control", name="Running")
    add_physics(mod)
    mod.add_system(Possession)
    on_touch(mod, Footballer, Ball, reach_the_ball, repeat=True)
    mod.add_system(watch_for_a_goal, phase="rules", name="Referee")
