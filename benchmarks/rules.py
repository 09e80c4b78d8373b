"""Microseconds a tick for the built-in motion, in each way that a rule can run.

The baseline for balls is the same motion written by hand over numpy's columns.
"""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

from game.components import Input, Player, Position, Speed, State, Status, Velocity
from game.engine.rules import system
from game.engine.rules.rule import Rule
from game.engine.world.simulation import Simulation
from netcode.basics import TICK_SECONDS
from server.testing.harness import Harness

CARS, BALLS = 15, 1600
SECONDS = 1.0  # for each figure
Step = Callable[[], None]


def microseconds(here: Simulation, steps: list[Step]) -> float:
    def repeat() -> float:
        began, ticks = time.process_time(), 0
        while time.process_time() - began < SECONDS:
            for _ in range(10):
                here.store.tick += 1
                for step in steps:
                    step()
            ticks += 10
        return round((time.process_time() - began) / ticks * 1e6, 1)

    return here.call(repeat, "The benchmark", repeat) or 0.0


def each_way(here: Simulation, names: set[str]) -> dict[str, float]:
    kinds = [entry.kind for entry in here.ruleset.systems if entry.name in names]
    rules = [rule for kind in kinds if (rule := system.rule_of(kind))]
    compiled: list[Step] = [partial(kind().process, TICK_SECONDS) for kind in kinds]
    return {
        "compiled_us": microseconds(here, compiled),
        "interpreted_us": microseconds(here, [slowly(rule, here, True) for rule in rules]),
        "plain_calls_us": microseconds(here, [slowly(rule, here, False) for rule in rules]),
    }


def slowly(rule: Rule, here: Simulation, interpreted: bool) -> Step:
    program = rule.program(())
    assert program
    run = system.interpreter_for(program, here).run if interpreted else system.plain_calls(rule)
    rows = here.rows(*(each.kind for each in rule.components if not each.optional)).tolist()
    return lambda: run(rows, system.facts_of(here, TICK_SECONDS))


def over_columns(here: Simulation) -> None:
    stick, position, velocity = map(here.columns, (Input, Position, Velocity))
    rows = here.rows(Input, Speed, Velocity)
    x, y = stick.x[rows], stick.y[rows]
    scale = here.columns(Speed).top[rows] / np.maximum(np.hypot(x, y), 1)
    velocity.x[rows], velocity.y[rows] = x * scale, y * scale
    mortal = here.rows(Velocity, Status)
    dead = mortal[here.columns(Status).state[mortal] == State.DEAD.value]
    velocity.x[dead] = velocity.y[dead] = 0
    rows = here.rows(Position, Velocity)
    position.x[rows] += velocity.x[rows] * TICK_SECONDS
    position.y[rows] += velocity.y[rows] * TICK_SECONDS
    rows = here.rows(Position, Player)
    position.x[rows] = np.minimum(np.maximum(position.x[rows], 0), here.backdrop.width)
    position.y[rows] = np.minimum(np.maximum(position.y[rows], 0), here.backdrop.height)


def run(seed: int) -> dict[str, float]:
    with Harness(mode="race", bots=CARS, seed=seed, endless=False) as game:
        game.start()
        game.run(seconds=10)
        cars = each_way(game.match.world, {"Driving", "Movement", "Barriers"})
    settings = {"eraser": {"bullets": 0}, "max_players": BALLS}
    with Harness(settings=settings, seed=seed) as game:
        chance = np.random.default_rng(seed).uniform
        for seat in [game.seat_dummy() for _ in range(BALLS)]:
            game.world.add(seat.entity, Input(chance(-1, 1), chance(-1, 1)))
        here = game.match.world
        balls = each_way(here, {"Steering", "Movement", "Walls"})
        balls["numpy_us"] = microseconds(here, [partial(over_columns, here)])
    return {f"cars_{k}": v for k, v in cars.items()} | {f"balls_{k}": v for k, v in balls.items()}
