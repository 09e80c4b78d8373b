"""Whether the place on the grid decides a race, with and without the credit that offsets it.

To fit a minute, a track's races are run at once in one world, with the real systems. The only
change is that a car meets just the cars of its own race.
"""

import itertools
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import numpy as np

from game.components import Bot, Input, Look, Position
from game.engine.ecs.events import RoundStart, Spawn
from game.engine.ecs.simulation import Simulation
from game.engine.ecs.world import world
from game.loading import load_mods
from game.modes.race.driving import Car
from game.modes.race.laps import Progress, RaceSettings, has_finished
from game.modes.race.mode import TRACKS, put_on_grid
from game.modes.race.traffic import Traffic
from netcode.basics import Array
from server.rooms.modes import ModeRegistry
from server.settings import configure

RACES, CARS = 200, 8  # on each track
_WITHIN_A_RACE = np.array(list(itertools.permutations(range(CARS), 2))).T
_PAIRS = (_WITHIN_A_RACE[:, None] + CARS * np.arange(RACES)[:, None]).reshape(2, -1)


class SeparateRaces(Traffic):
    def pairs(self, rows: Array, reach: float) -> tuple[Array, Array]:
        position, size = world().columns(Position), world().columns(Look).size
        place, racing = position.x + 1j * position.y, np.zeros(len(size), bool)
        racing[rows] = True
        own, other = _PAIRS
        near = abs(place[own] - place[other]) <= size[own] + size[other] + reach
        near &= racing[own] & racing[other]
        return own[near], other[near]


def race(track: str, credit: bool, seed: int) -> Array:
    """Each race's scores, in the order of its grid."""
    modes = ModeRegistry(configure({"race": {"countdown_seconds": 0}}), load_mods(installed=False))
    rules = modes.rules(modes.set_up("race", {"track": track, "bots": "hard"}))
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


def run(seed: int) -> dict[str, float]:
    with ProcessPoolExecutor(2) as pool:
        jobs = [
            [pool.submit(race, track, credit, seed + n) for n, track in enumerate(TRACKS)]
            for credit in (True, False)
        ]
        fair, plain = (np.vstack([job.result() for job in each]) for each in jobs)

    def front_half_wins(scores: Array) -> float:
        return round(100 * float((scores.argmax(axis=1) < CARS / 2).mean()), 1)

    return {
        "races": len(fair),
        "front_half_win_percent": front_half_wins(fair),
        "finished_percent": round(100 * float(np.vectorize(has_finished)(fair).mean()), 2),
        "front_half_win_percent_without_credit": front_half_wins(plain),
    }
