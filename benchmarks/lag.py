"""How many deaths are ghosts on the desktop, on the native protocol and on the classic one."""

from collections import deque
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import numpy as np

from benchmarks import ghosts
from benchmarks.ghosts import HUGGERS, PLAYERS, SETTLING_TICKS, SHORT_LIVES, Sighting
from benchmarks.pilot import Pilot
from game.client.net.native_session import NativeSession
from game.components import Bullet, Look, Position
from game.systems.client.interpolation import Trajectory
from netcode.basics import TICK_SECONDS, Array
from netcode.transport.conditioner import Conditions
from server.testing.harness import Harness, HarnessClient

BAD, GOOD, PERFECT = Conditions(lag=200, jitter=20, loss=10), Conditions(lag=30), Conditions()
FRAME_TICKS = 2  # a 60 Hz screen


class Frame(NamedTuple):
    """What a client drew: its ball, and its world's columns. Places are x + yj."""

    tick: float
    ball: complex
    radius: float
    entities: Array
    places: Array

    def sighting(self, entity: int) -> Sighting:
        (rows,) = (self.entities == entity).nonzero()
        place = complex(self.places[rows[0]]) if len(rows) else None
        return Sighting(self.tick, self.ball, self.radius, place)


class Witness:
    """Remembers a client's last frames, and judges its deaths by them."""

    def __init__(self, game: Harness, client: HarnessClient) -> None:
        self._game, self._client = game, client
        self._frames: deque[Frame] = deque(maxlen=60)

    def watch(self) -> None:
        session = self._client.session
        tick = session.shown.tick
        shown, position = session.shown.world, session.shown.world.columns(Position)
        radius = shown.get(shown.own, Look).size if shown.own else 0
        entities, places = shown.store.entity_at.copy(), position.x + 1j * position.y
        self._frames.append(Frame(tick, complex(*session.shown.camera), radius, entities, places))

    def miss(self, tick: int, bullet_row: int) -> float:
        session = self._client.session
        if isinstance(session, NativeSession) and session.match:
            bullet = session.match.applier.entity_of.get(bullet_row, -1)
            sightings = [frame.sighting(bullet) for frame in self._frames]
        else:
            sightings = [self._frames[-1].sighting(self._same_velocity(bullet_row))]
        return ghosts.miss(sightings, tick, self._game.world.columns(Look).size[bullet_row])

    def _same_velocity(self, server_row: int) -> int:
        """A classic bullet has no id, but no two have the same velocity."""
        shown, motion = self._client.world, self._game.match.motion
        rows, line = shown.rows(Bullet, Trajectory), shown.columns(Trajectory)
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
                if client.session.player_id and (end := client.seat.death):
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
    return ghosts.figures(runs)
