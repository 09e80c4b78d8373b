"""Timing, placing, and what a driver is shown."""

import cmath
import math
from collections.abc import Mapping
from typing import Annotated

import esper
import numpy as np
from msgspec import Meta

from game.api import TICK_RATE, Alert, Component, Gauge, Settings, Stopwatch, clock_text, world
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
        rules, progress = here.settings(RaceSettings), here.get(entity, Progress)
        velocity = here.get(entity, Velocity)
        speed = (complex(velocity.x, velocity.y) / self.circuit.direction(0).item()).real
        # It crossed since the last count. The rounding makes a true tie equal.
        when = round(here.round_time - min(dt, past / max(speed, 1)), 6)
        lap = when - progress.lap_began
        progress.laps, progress.lap_began = progress.laps + 1, when
        progress.best_lap = min(progress.best_lap or lap, lap)
        here.record_time(entity, lap, "track")
        if progress.laps >= rules.laps:
            progress.score = FINISHED - when
            here.remove(entity, Racing)


class Dashboard(OnCircuit):
    def __init__(self) -> None:
        self._shown: dict[int, Mapping[str, object]] = {}

    def process(self, dt: float) -> None:
        here = world()
        if here.tick % PLACING_TICKS != 1:
            return
        laps = here.settings(RaceSettings).laps
        scores = here.columns(Progress).score[here.rows(Progress)].tolist()
        for entity, parts in esper.get_components(Progress, Car, Velocity, Heading):
            if here.has(entity, Bot):
                continue
            progress, car, velocity, heading = parts
            racing, speed = here.has(entity, Racing), abs(complex(velocity.x, velocity.y))
            going = cmath.phase(complex(velocity.x, velocity.y)) if speed > 100 else heading.angle
            astray = (
                math.cos(
                    going - cmath.phase(self.circuit.directions[car.gate % self.circuit.gates])
                )
                < -0.3
            )
            began = here.tick + (progress.lap_began - here.round_time) * TICK_RATE
            values: dict[str, str | int | Stopwatch | Gauge | Alert | None] = {
                "hud.place": f"{sum(each > progress.score for each in scores) + 1}/{len(scores)}",
                "hud.lap": f"{min(progress.laps + 1, laps)}/{laps}",
                "hud.lap_time": Stopwatch(round(began)) if racing else None,
                "hud.speed": round(speed * KMH),
                "hud.turbo": Gauge(car.turbo),
                "hud.best_lap": clock_text(progress.best_lap, 2) if progress.laps else None,
                "hud.wrong_way": Alert() if racing and astray else None,
                "hud.finished": Alert() if progress.laps >= laps else None,
            }
            before, self._shown[entity] = self._shown.get(entity, {}), values
            for key, value in values.items():
                if value != before.get(key):
                    here.set_hud(key, value, entity)
