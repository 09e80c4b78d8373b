"""How many deaths are ghosts: ones that the player's own screen did not show coming.

A death's miss is the gap that the screen showed between ball and bullet, or 0 if they touched.
A bullet that the client did not have makes a ghost, but has no gap: such deaths are counted apart,
and are left out of the median and the 95th percentile.

To fit a minute, life is made short: a small map, thick with bullets, and brief protection.
"""

import itertools
import math
from collections import deque
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import numpy as np

from benchmarks.gaps import percentile
from benchmarks.pilot import Pilot
from game.client.native_session import NativeSession
from game.components import Bullet, Look, Position
from game.systems.interpolation import Line
from netcode.basics import TICK_SECONDS, Array
from netcode.transport.conditioner import Conditions
from server.testing.harness import Harness, HarnessClient

BAD, GOOD, PERFECT = Conditions(lag=200, jitter=20, loss=10), Conditions(lag=30), Conditions()
SHORT_LIVES = {
    "width": 600,
    "height": 600,
    "bullets": 100,
    "spawn_margin": 0,
    "protection_seconds": 0.55,
}
PLAYERS, HUGGERS = 12, 4
FRAME_TICKS = 2  # a 60 Hz screen
SETTLING_TICKS = 240  # a new client sets its clock, which normal spawn protection would cover
GHOST_GAP = 2.0
UNSEEN = math.inf  # the miss of a bullet that the client did not have


class Frame(NamedTuple):
    """What a client drew: its ball, and its world's columns. Places are x + yj."""

    tick: float
    ball: complex
    radius: float
    entities: Array
    places: Array

    def offset_to(self, entity: int) -> complex | None:
        (rows,) = (self.entities == entity).nonzero()
        return complex(self.places[rows[0]] - self.ball) if len(rows) else None


class Witness:
    """Remembers a client's last frames, and judges its deaths by them."""

    def __init__(self, game: Harness, client: HarnessClient) -> None:
        self._game, self._client = game, client
        self._frames: deque[Frame] = deque(maxlen=60)

    def watch(self) -> None:
        session = self._client.session
        tick = session.tick
        shown, position = session.world, session.world.columns(Position)
        radius = shown.get(shown.own, Look).size if shown.own else 0
        entities, places = shown.store.entity_at.copy(), position.x + 1j * position.y
        self._frames.append(Frame(tick, complex(*session.camera), radius, entities, places))

    def miss(self, tick: int, bullet_row: int) -> float:
        session, frame = self._client.session, self._frames[-1]
        if isinstance(session, NativeSession) and session.match:
            bullet = session.match.applier.entity_of.get(bullet_row, -1)
            pairs = itertools.pairwise(self._frames)
            before, frame = next((p for p in pairs if p[1].tick >= tick), (frame, frame))
            offset, earlier = frame.offset_to(bullet), before.offset_to(bullet)
            if offset is not None and earlier is not None and before.tick < tick <= frame.tick:
                # The tick fell between two frames, and so does what the eye saw.
                offset += (earlier - offset) * (frame.tick - tick) / (frame.tick - before.tick)
        else:
            offset = frame.offset_to(self._same_velocity(bullet_row))
        reach = frame.radius + self._game.world.columns(Look).size[bullet_row]
        return UNSEEN if offset is None else max(0.0, float(abs(offset) - reach))

    def _same_velocity(self, server_row: int) -> int:
        """A classic bullet has no id, but no two have the same velocity."""
        shown, motion = self._client.world, self._game.match.motion
        rows, line = shown.rows(Bullet, Line), shown.columns(Line)
        error = np.hypot(
            line.dx[rows] - motion.step[0, server_row], line.dy[rows] - motion.step[1, server_row]
        )
        return next(iter(shown.entities(rows[error < 1e-5])), -1)


def measure(
    conditions: Conditions, classic: bool, deaths: int, seed: int, arena: Mapping[str, float]
) -> list[float]:
    """The miss of each death."""
    misses: list[float] = []
    with Harness(settings={"eraser": dict(arena)}, seed=seed) as game:
        game.set_frame_ticks(FRAME_TICKS)
        clients = [game.connect(f"p{n}", conditions, classic=classic) for n in range(PLAYERS)]
        pilots = [Pilot(c, seed * 100 + n, hugs_walls=n < HUGGERS) for n, c in enumerate(clients)]
        witnesses = [Witness(game, client) for client in clients]
        while len(misses) < deaths:
            game.run(ticks=1)
            for n in range(game.ticks % FRAME_TICKS, PLAYERS, FRAME_TICKS):
                witnesses[n].watch()
                pilots[n].fly(game.ticks * TICK_SECONDS)
            for client, witness in zip(clients, witnesses, strict=True):
                if game.ticks > SETTLING_TICKS // 2 and (end := client.seat.death):
                    if end.by is not None and game.ticks > SETTLING_TICKS:
                        misses.append(witness.miss(end.tick, end.by))
                    game.match.restart(client.seat)  # no time is spent lying dead
    return misses


def run(seed: int, arena: Mapping[str, float] = SHORT_LIVES) -> dict[str, float]:
    with ProcessPoolExecutor(2) as pool:
        runs = {
            "": [pool.submit(measure, BAD, False, 500, 2 * seed + n, arena) for n in range(2)],
            "at_30ms_": [pool.submit(measure, GOOD, False, 100, seed, arena)],
            "no_lag_": [pool.submit(measure, PERFECT, False, 100, seed, arena)],
            "classic_": [pool.submit(measure, BAD, True, 100, seed, arena)],
            "at_30ms_classic_": [pool.submit(measure, GOOD, True, 100, seed, arena)],
            "no_lag_classic_": [pool.submit(measure, PERFECT, True, 100, seed, arena)],
        }
    figures: dict[str, float] = {}
    for prefix, parts in runs.items():
        misses = [miss for part in parts for miss in part.result()]
        seen = [miss for miss in misses if miss != UNSEEN]
        ghosts = sum(miss > GHOST_GAP for miss in misses)
        figures[f"{prefix}deaths"] = len(misses)
        figures[f"{prefix}ghost_percent"] = round(100 * ghosts / len(misses), 2)
        figures[f"{prefix}miss_median_px"] = round(percentile(seen, 50), 1)
        figures[f"{prefix}miss_p95_px"] = round(percentile(seen, 95), 1)
        figures[f"{prefix}unseen_deaths"] = len(misses) - len(seen)
    return figures
