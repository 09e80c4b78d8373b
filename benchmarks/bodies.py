"""The kit's solid bodies beside pymunk's: the time of a tick, and how a wall stops a player."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pymunk
import pymunk.batch

from game.api import Backdrop
from game.components import Body, Look, Position, Rectangle, Velocity, Wall
from netcode.basics import TICK_SECONDS, Array
from server.testing.harness import Harness

COUNTS, SIDE, RADIUS, SPEED, TICKS = (13, 200), 1000, 15, 200, 2400
TOP_SPEED = 360
WALLS = [(x, y, 200, 40) for x in (300, 700) for y in (300, 700)]
MOD = """
from game.api import *
def setup(mod):
    mod.add_mode("bodies")
    add_physics(mod, "bodies")
"""
MOTION = pymunk.batch.BodyFields.POSITION | pymunk.batch.BodyFields.VELOCITY


def microseconds(step: Callable[[], object]) -> float:
    began = time.process_time()
    for _ in range(TICKS):
        step()
    return round((time.process_time() - began) / TICKS * 1e6, 1)


def ours(start: Array) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (mod := Path(folder, "bodies.py")).write_text(MOD)
        with Harness([mod], mode="bodies") as game:
            here = game.match.world
            here.backdrop = Backdrop(SIDE, SIDE)
            for x, y, width, height in WALLS:
                here.spawn(Wall(), Position(x, y), Rectangle(width, height))
            for x, y, dx, dy in start.tolist():
                here.spawn(Position(x, y), Velocity(dx, dy), Look(size=RADIUS), Body(bounce=1))
            return microseconds(here.step)


def with_pymunk(start: Array) -> float:
    """Rules and mods write the columns on every tick, so those go in and come out in batches."""
    space, columns, buffer = pymunk.Space(), start.T.copy(), pymunk.batch.Buffer()
    boxes = [pymunk.BB(x - w / 2, y - h / 2, x + w / 2, y + h / 2) for x, y, w, h in WALLS]
    corners = [(0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)]
    shapes: list[pymunk.Shape] = [pymunk.Poly.create_box_bb(space.static_body, b) for b in boxes]
    shapes += [pymunk.Segment(space.static_body, corners[n - 1], corners[n], 1) for n in range(4)]
    for _ in start:
        space.add(body := pymunk.Body(1, float("inf")))
        shapes.append(pymunk.Circle(body, RADIUS))
    for shape in shapes:
        shape.elasticity = 1
    space.add(*shapes)
    going_in, rows = pymunk.batch.Buffer(), np.arange(len(start))
    packed = np.zeros((len(start) + 1, 4))  # the static body comes last

    def step() -> None:
        packed[:-1] = columns[:, rows].T
        going_in.set_float_buf(packed.ravel().data)
        pymunk.batch.set_space_bodies(space, MOTION, going_in)
        space.step(TICK_SECONDS)
        buffer.clear()
        pymunk.batch.get_space_bodies(space, MOTION, buffer)
        columns[:, rows] = np.frombuffer(buffer.float_buf()).reshape(-1, 4)[: len(start)].T

    return microseconds(step)


def sinking_with_pymunk(by_callback: bool) -> float:
    """The most px by which a player who steers at a wall is inside it. A rule sets the velocity
    before a step. pymunk's own way is a callback within the step, which a rule cannot be."""
    space, body, deepest = pymunk.Space(), pymunk.Body(1, float("inf")), 0.0
    wall = pymunk.Poly.create_box_bb(space.static_body, pymunk.BB(101, -500, 301, 500))
    space.add(body, wall, pymunk.Circle(body, RADIUS))

    def steer(*_: object) -> None:
        body.velocity = TOP_SPEED, 0

    if by_callback:
        body.velocity_func = steer
    for _ in range(TICKS):
        if not by_callback:
            steer()
        space.step(TICK_SECONDS)
        deepest = max(deepest, min(200, body.position.x + RADIUS - 101))
    return round(deepest, 1)


def run(seed: int) -> dict[str, float]:
    random = np.random.default_rng(seed)
    figures = {
        "pymunk_sinking_px": sinking_with_pymunk(by_callback=False),
        "pymunk_callback_sinking_px": sinking_with_pymunk(by_callback=True),
    }
    for count in COUNTS:
        places, speeds = (
            random.uniform(50, SIDE - 50, (count, 2)),
            random.normal(0, SPEED, (count, 2)),
        )
        start = np.hstack([places, speeds])
        figures |= {f"bodies_{count}_us": ours(start), f"pymunk_{count}_us": with_pymunk(start)}
    return figures
