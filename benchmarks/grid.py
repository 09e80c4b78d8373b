"""Whether the place on the grid decides a race, with and without the credit that offsets it.

For speed, many races are run at once in one world, with the real systems. The only
change is that a car meets just the cars of its own race.
"""

import math
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import numpy as np

from game.components import Bot, Input, Look, Position
from game.engine.world.events import RoundStart, Spawn
from game.engine.world.simulation import Simulation
from game.engine.world.world import world
from game.loading import load_mods
from game.modes.race.driving import Car
from game.modes.race.laps import Progress, RaceSettings, has_finished
from game.modes.race.mode import TRACKS, put_on_grid
from game.modes.race.traffic import Traffic
from netcode.basics import Array
from server.rooms.modes import ModeRegistry
from server.settings import configure

RACES, CARS = 200, 15  # in one world
WORLDS, WORLDS_WITHOUT_CREDIT = 4, 1  # for each track
HALF = CARS // 2


class SeparateRaces(Traffic):
    def pairs(self, rows: Array, reach: float) -> tuple[Array, Array]:
        """Each race is moved to a place of its own while the pairs are found."""
        position, race = world().columns(Position), rows // CARS
        true_place = position.x[rows], position.y[rows]
        position.x[rows] += race * 2 * world().backdrop.width
        position.y[rows] += race * 333  # which spreads them over the cells of the search
        pairs = super().pairs(rows, reach)
        position.x[rows], position.y[rows] = true_place
        return pairs


def race(track: str, credit: bool, seed: int) -> Array:
    """Each race's scores, in the order of its grid."""
    modes = ModeRegistry(configure({"race": {"countdown_seconds": 0}}), load_mods(installed=False))
    rules = modes.ruleset(modes.set_up("race", {"track": track, "bots": "hard"}))
    systems = (replace(s, kind=SeparateRaces) if s.kind is Traffic else s for s in rules.systems)
    here = Simulation(replace(rules, systems=tuple(systems)), seed)
    here.emit(RoundStart(CARS))
    for number in range(RACES * CARS):
        entity = here.emit(Spawn(here.spawn(Bot(), Input(), Look()))).entity
        here.call(put_on_grid, "the grid", put_on_grid, entity, number % CARS)
        here.get(entity, Car).credit *= credit
    while not here.round_over and here.round_time < here.settings(RaceSettings).round_seconds:
        here.step()
    assert not here.faults
    scores: Array = here.columns(Progress).score[here.rows(Progress)].reshape(RACES, CARS)
    return scores


def summary(scores: Array) -> dict[str, object]:
    """The interval is Wilson's, at 95%."""
    wins = np.bincount(scores.argmax(axis=1), minlength=CARS)
    front, both, z = wins[:HALF].sum(), wins[:HALF].sum() + wins[-HALF:].sum(), 1.96
    middle = (front + z**2 / 2) / (both + z**2)
    spread = z * math.sqrt(front * (both - front) / both + z**2 / 4) / (both + z**2)
    return {
        "races": len(scores),
        "wins_by_slot": wins.tolist(),
        "front_half_win_percent": round(100 * float(front / both), 1),
        "confidence_interval": [round(100 * float(middle + s), 1) for s in (-spread, spread)],
        "finished_percent": round(100 * float(np.vectorize(has_finished)(scores).mean()), 2),
    }


def run(seed: int) -> dict[str, object]:
    with ProcessPoolExecutor() as pool:
        jobs = [
            [pool.submit(race, t, credit, 1000 * seed + n) for n, t in enumerate(TRACKS * worlds)]
            for credit, worlds in ((True, WORLDS), (False, WORLDS_WITHOUT_CREDIT))
        ]
        fair, plain = (summary(np.vstack([job.result() for job in each])) for each in jobs)
    return fair | {f"{key}_without_credit": value for key, value in plain.items()}
