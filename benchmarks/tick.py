"""A tick of 100 players and 500 bullets: ours, and a plain esper loop over each entity."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass

import esper

from netcode.basics import TICK_SECONDS
from server.testing.harness import Harness

PLAYERS, BULLETS, SIDE = 100, 500, 3600


@dataclass
class Body:
    x: float
    y: float
    dx: float
    dy: float
    size: float


class Ball:
    pass


class Shot:
    pass


def plain_tick() -> None:
    """Only movement and collision, which is less than ours does."""
    for _, body in esper.get_component(Body):
        body.x = (body.x + body.dx * TICK_SECONDS) % SIDE
        body.y = (body.y + body.dy * TICK_SECONDS) % SIDE
    for _, (ball, _ball) in esper.get_components(Body, Ball):
        for _, (shot, _shot) in esper.get_components(Body, Shot):
            if (ball.x - shot.x) ** 2 + (ball.y - shot.y) ** 2 <= (ball.size + shot.size) ** 2:
                ball.size = 10


def milliseconds(tick: Callable[[], object], count: int) -> float:
    began = time.process_time()
    for _ in range(count):
        tick()
    return round((time.process_time() - began) * 1000 / count, 3)


def run(seed: int) -> dict[str, float]:
    chance = random.Random(seed).uniform
    with Harness(seed=seed, settings={"eraser": {"protection_seconds": 0}}) as game:
        match, seats = game.match, [game.seat_dummy() for _ in range(PLAYERS)]

        def tick() -> None:
            match.step()
            seat = seats[match.world.tick % PLAYERS]
            match.restart(seat)
            match.inputs.hold(seat.id, chance(-1, 1), chance(-1, 1))

        ours = milliseconds(tick, 3000)
    esper.switch_world("plain")
    for kind, count, size in ((Ball, PLAYERS, 10), (Shot, BULLETS, 5)):
        for _ in range(count):
            place, motion = (
                (chance(0, SIDE), chance(0, SIDE)),
                (chance(-200, 200), chance(-200, 200)),
            )
            esper.create_entity(Body(*place, *motion, size), kind())
    return {"tick_ms": ours, "plain_esper_tick_ms": milliseconds(plain_tick, 100)}
