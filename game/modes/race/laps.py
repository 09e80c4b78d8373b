"""Timing, placing, and what a driver is shown."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from game.api import (
    TICK_RATE,
    Alert,
    Component,
    Gauge,
    Leave,
    Settings,
    Stopwatch,
    clock_text,
    world,
)
from game.components import Away, Bot, Heading, Position, Velocity
from game.modes.race.driving import TURNS, Car, OnCircuit
from game.modes.race.traffic import Racing
from game.tracks.circuit import Array

FINISHED = 1_000_000  # a finisher's score is this less their seconds; any other's is a percentage
RETIRED = -1000  # added to the percentage of a car that gives up
PLACING_TICKS = 24  # also of the dashboard
# Once someone has finished, a car that has stood this long is not waited for.
IDLE_SECONDS, AWAY_SECONDS = 20, 8
KMH = 0.4  # for each pixel a second


class RaceSettings(Settings):
    seats: Annotated[int, Meta(ge=1, le=200)] = 15
    laps: Annotated[int, Meta(ge=1, le=50)] = 2
    countdown_seconds: Annotated[float, Meta(ge=0, le=60)] = 5
    round_seconds: Annotated[float, Meta(ge=1, le=3600)] = 180


class Progress(Component):
    """`slot` is on the grid, from 0. Times are seconds of the round."""

    slot: int = 0
    laps: int = 0
    lap_began: float = 0.0
    best_lap: float = 0.0
    score: float = 0.0


class Departed(Component):
    """Stands for a person who has left, and keeps their place."""

    score: float = 0.0


@dataclass
class LapDone:
    car: int
    seconds: float


def keep_place(leave: Leave) -> None:
    here = world()
    if here.has(leave.entity, Progress) and not (here.endless or here.has(leave.entity, Bot)):
        here.spawn(Departed(race_score(leave.entity)))


def race_score(entity: int) -> float:
    return world().get(entity, Progress).score


def has_finished(score: float) -> bool:
    return score > 100


def show_score(score: float) -> str:
    if score < RETIRED / 2:
        return "–"
    return clock_text(FINISHED - score, 3) if has_finished(score) else f"{max(0, int(score))}%"


class Laps(OnCircuit):
    _someone_is_done = False

    def process(self, dt: float) -> None:
        here = world()
        if here.tick % TURNS == 0:  # gates are counted on the other ticks
            return
        rows = here.rows(Racing, Progress, Car, Position)
        if placing := here.tick % PLACING_TICKS == 1:
            gates = here.columns(Car).gate[rows] + np.minimum(self._past_gate(rows) / 100, 0.99)
            whole_race = here.settings(RaceSettings).laps * self.circuit.gates
            here.columns(Progress).score[rows] = gates * (100 / whole_race)
        gate, laps = here.columns(Car).gate.tolist(), here.columns(Progress).laps.tolist()
        lap = self.circuit.gates
        if crossing := [row for row in rows.tolist() if gate[row] >= (laps[row] + 1) * lap]:
            rows = np.array(crossing)
            for entity, past in zip(here.entities(rows), self._past_gate(rows), strict=True):
                self._cross_the_line(entity, past, dt * TURNS)
        if crossing or placing:
            self._end_if_all_are_done()

    def _end_if_all_are_done(self) -> None:
        here = world()
        rows = here.rows(Racing)
        self._someone_is_done |= len(rows) < len(here.rows(Progress))
        if self._someone_is_done:
            patience = np.full(len(rows), IDLE_SECONDS)
            patience[rows.searchsorted(here.rows(Racing, Away))] = AWAY_SECONDS
            if (here.columns(Racing).idle_seconds[rows] >= patience).all():
                here.end_round()

    def _past_gate(self, rows: Array) -> Array:
        position, gate = world().columns(Position), world().columns(Car).gate[rows]
        return self.circuit.seen_from(gate, position.x[rows] + 1j * position.y[rows]).real

    def _cross_the_line(self, entity: int, past: float, dt: float) -> None:
        here = world()
        settings, progress = here.settings(RaceSettings), here.get(entity, Progress)
        velocity = here.get(entity, Velocity)
        speed = velocity.dot(self.circuit.way(0))
        # It crossed since the last count. The rounding makes a true tie equal.
        when = round(here.round_time - min(dt, past / max(speed, 1)), 6)
        lap = when - progress.lap_began
        progress.laps, progress.lap_began = progress.laps + 1, when
        progress.best_lap = min(progress.best_lap or lap, lap)
        here.record_time(entity, lap, "track")
        if progress.laps >= settings.laps:
            progress.score = FINISHED - when
            here.remove(entity, Racing)
        here.emit(LapDone(entity, lap))


class Dashboard(OnCircuit):
    def __init__(self) -> None:
        self._stage_of: dict[int, tuple[object, ...]] = {}  # what `_show_stage` last showed
        self._finishers = 0

    def process(self, dt: float) -> None:
        here = world()
        # A car that has just finished may have ended the round, so that cannot wait.
        finishers = len(here.rows(Progress)) - len(here.rows(Racing))
        if here.tick % PLACING_TICKS != 1 and finishers == self._finishers:
            return
        self._finishers = finishers
        rows = here.rows(Progress, Car, Velocity, Heading)
        progress, car, velocity = map(here.columns, (Progress, Car, Velocity))
        scores, motions = progress.score[rows], velocity.x[rows] + 1j * velocity.y[rows]
        field = np.append(scores, here.columns(Departed).score[here.rows(Departed)])
        places = (field > scores[:, None]).sum(axis=1) + 1
        facing = np.exp(1j * here.columns(Heading).angle[rows])
        going = np.where(abs(motions) > 100, motions, facing)
        astray = (going / self.circuit.direction(car.gate[rows])).real < -0.3 * abs(going)
        columns = abs(motions), car.turbo[rows], places, progress.laps[rows], astray
        bots, racing = (set(here.entities(here.rows(kind))) for kind in (Bot, Racing))
        for entity, speed, turbo, place, laps, wrong_way in zip(
            here.entities(rows), *(each.tolist() for each in columns), strict=True
        ):
            if entity in bots:
                continue
            stage = place, laps, wrong_way, len(field), entity in racing
            if stage != self._stage_of.get(entity):
                self._stage_of[entity] = stage
                self._show_stage(entity, *stage)
            here.set_hud("hud.speed", round(speed * KMH), entity)
            here.set_hud("hud.turbo", Gauge(turbo), entity)

    def _show_stage(
        self, entity: int, place: int, laps: int, astray: bool, cars: int, racing: bool
    ) -> None:
        """The values that seldom change."""
        here = world()
        progress, last_lap = here.get(entity, Progress), here.settings(RaceSettings).laps
        began = here.tick + (progress.lap_began - here.round_time) * TICK_RATE
        values: dict[str, str | int | Stopwatch | Alert | None] = {
            "hud.place": f"{place}/{cars}",
            "hud.lap": f"{min(laps + 1, last_lap)}/{last_lap}",
            "hud.lap_time": Stopwatch(round(began)) if racing else None,
            "hud.speed": 0,  # this and the next keep their places in the order
            "hud.turbo": 0,
            "hud.best_lap": clock_text(progress.best_lap, 2) if laps else None,
            "hud.wrong_way": Alert() if racing and astray else None,
            "hud.finished": Alert() if laps >= last_lap else None,
        }
        for key, value in values.items():
            here.set_hud(key, value, entity)
