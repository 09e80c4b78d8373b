"""The baseline for a tick: plain esper objects, and a dict of cells to find what touches.

It has only movement and collision, which is less than a tick of ours does.
"""

import random
from collections import defaultdict
from dataclasses import dataclass

import esper

from netcode.basics import TICK_SECONDS

SIDE, CELL = 3600, 64
BALL_SIZE, BULLET_SIZE = 10, 5


@dataclass(slots=True)
class Body:
    x: float
    y: float
    dx: float
    dy: float
    size: float


@dataclass(slots=True)
class Ball:
    hits: int = 0


class Bullet:
    pass


class Movement(esper.Processor):
    def process(self, dt: float) -> None:
        for _, body in esper.get_component(Body):
            body.x = (body.x + body.dx * dt) % SIDE
            body.y = (body.y + body.dy * dt) % SIDE


class Collision(esper.Processor):
    """Balls are the fewer, so each goes in every cell that it reaches. A bullet looks in one."""

    def process(self, dt: float) -> None:
        cells: defaultdict[tuple[int, int], list[tuple[Body, Ball]]] = defaultdict(list)
        for _, (body, ball) in esper.get_components(Body, Ball):
            x, y, reach = body.x, body.y, body.size + BULLET_SIZE
            for column in range(int(x - reach) // CELL, int(x + reach) // CELL + 1):
                for row in range(int(y - reach) // CELL, int(y + reach) // CELL + 1):
                    cells[column, row].append((body, ball))
        for _, (shot, _bullet) in esper.get_components(Body, Bullet):
            for body, ball in cells.get((int(shot.x) // CELL, int(shot.y) // CELL), ()):
                if (body.x - shot.x) ** 2 + (body.y - shot.y) ** 2 <= (body.size + shot.size) ** 2:
                    ball.hits += 1


class PlainGame:
    def __init__(self, balls: int, bullets: int, seed: int) -> None:
        chance = random.Random(seed).uniform
        esper.switch_world(__name__)
        esper.add_processor(Movement(), priority=1)
        esper.add_processor(Collision())
        for kind, count, size in ((Ball, balls, BALL_SIZE), (Bullet, bullets, BULLET_SIZE)):
            for _ in range(count):
                place = chance(0, SIDE), chance(0, SIDE)
                motion = chance(-200, 200), chance(-200, 200)
                esper.create_entity(Body(*place, *motion, size), kind())

    def run(self, ticks: int) -> None:
        esper.switch_world(__name__)
        for _ in range(ticks):
            esper.process(TICK_SECONDS)
