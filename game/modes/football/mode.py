"""Football: two teams, one ball and one button, which kicks, passes and tackles."""

import cmath
import itertools
from typing import Annotated

import esper
from msgspec import Meta

from game import api
from game.api import TICK_RATE, Alert, Controls, Mod, RoundStart, Settings, Spawn, world
from game.components import Body, Heading, Look, Position, Ring, Score, Velocity
from game.modes.football import pitch
from game.modes.football.ball import (
    BALL_SIZE,
    PLAYER_SIZE,
    Ball,
    Possession,
    place_of,
    set_free,
    squad,
    team_of,
    the_ball,
)
from game.modes.football.bot import LEVELS, TeamPlay
from game.modes.football.running import Footballer, run

COUNTDOWN_SECONDS, CHEER_SECONDS, READY_SECONDS = 3, 2, 1
HEAD_START = 90  # px towards the ball, for the side that has let a goal in
# Here, and not in the locales, so that they go if a mod takes the name.
TEXTS = {
    "mode.football": ("Football", "足球"),
    "score.football": ("Goals", "進球"),
    "football.red": ("Red", "紅隊"),
    "football.blue": ("Blue", "藍隊"),
    "football.kick": ("Kick", "踢球"),
    "football.goal": ("GOAL!", "進球！"),
    "football.attack": ("You attack", "進攻方向"),
    "hint.football": ("Run into the ball to take it", "碰到球就能控球"),
    "touch.football": (
        "Drag to run. Kick also tackles.",
        "拖曳來跑動。按鈕可以射門、傳球或搶球。",
    ),
}


class FootballSettings(Settings):
    seats: Annotated[int, Meta(ge=2, le=12)] = 12
    round_seconds: Annotated[float, Meta(ge=1, le=3600)] = 150


def open_pitch(_: RoundStart) -> None:
    pitch.build_pitch()
    set_free(world().spawn(Ball()), pitch.CENTRE, 0j)
    world().count_down(COUNTDOWN_SECONDS)


def take_the_field(spawn: Spawn) -> None:
    here, player, team = world(), spawn.entity, team_of(spawn.entity)
    taken = {here.get(each, Footballer).number for each in squad(team)}
    number = next(n for n in itertools.count() if n not in taken)
    here.get(player, Look).size = PLAYER_SIZE
    here.add(player, Footballer(number), Body(bounce=0))
    here.set_hud("football.attack", "↑" if team == pitch.RED else "↓", player)
    line_up(player, max(0, -here.round_time))


def line_up(player: int, seconds: float, head_start: float = 0) -> None:
    here, team = world(), team_of(player)
    footballer, forward = here.get(player, Footballer), pitch.forward(team)
    footballer.waits_until = here.tick + round(seconds * TICK_RATE)
    place = pitch.home(team, footballer.number) + forward * head_start * (footballer.number == 0)
    here.add(player, Position(place.real, place.imag), Velocity(), Heading(cmath.phase(forward)))


class Referee(esper.Processor):
    _in_play = True

    def process(self, dt: float) -> None:
        here, ball = world(), the_ball()
        beaten = pitch.goal_holding(place_of(ball), BALL_SIZE)
        if not (beaten and self._in_play):
            return
        self._in_play, scorer = False, here.get(ball, Ball).last
        here.team_scores[pitch.RIVAL[beaten]] += 1
        if team_of(scorer) == pitch.RIVAL[beaten]:
            here.get(scorer, Score).points += 1
            here.add(scorer, Ring(PLAYER_SIZE + 12, 0xF4E45C))
        here.set_hud("football.goal", Alert())
        here.play_sound("cheer")
        here.after(CHEER_SECONDS, lambda: self._kick_off(beaten))

    def _kick_off(self, beaten: str) -> None:
        here, self._in_play = world(), True
        here.set_hud("football.goal", None)
        set_free(the_ball(), pitch.CENTRE, 0j)
        for player in here.entities(here.rows(Footballer)):
            here.remove(player, Ring)
            line_up(player, READY_SECONDS, HEAD_START * (team_of(player) == beaten))
        here.after(READY_SECONDS, lambda: here.play_sound("spawn"))


def setup(mod: Mod) -> None:
    mod.add_mode(
        "football",
        teams=pitch.COLOURS,
        fill=6,
        bot=TeamPlay,
        controls=Controls(buttons=("football.kick",)),
        readouts={},
    )
    mod.add_settings(FootballSettings)
    for level, pace in LEVELS.items():
        mod.add_choice("bots", level, pace, mode="football")
    for n, language in enumerate(("en", "zh-TW")):
        mod.add_translations(language, {key: texts[n] for key, texts in TEXTS.items()})
    mod.on(RoundStart, open_pitch, mode="football")
    mod.on(Spawn, take_the_field, mode="football")

    mod.add_rule(run, mode="football", phase="control", name="Running")
    api.add_physics(mod, "football")
    mod.add_system(Possession, mode="football", phase="update")
    mod.add_system(Referee, mode="football", phase="rules")
