"""Laps are recorded, and someone who races alone or against bots sees the best ones again."""

import math
from dataclasses import field

import esper
import numpy as np

from game.api import Component, Replay, clock_text, world
from game.components import Bot, Ghost, Heading, Look, Player, Position, Shape, VisibleTo
from game.modes.race.laps import LapDone, Progress
from game.modes.race.traffic import Racing

SAMPLE_TICKS, LONGEST_LAP = 12, 300
# Format 1: that byte, and then rows of time, x, y and angle as little-endian 16-bit numbers.
FORMAT, UNITS = b"\x01", np.array([100, 1, 1, 5000])
RECORD_COLOUR, OWN_COLOUR = 0xFFE680, 0xFFFFFF
Sample = tuple[float, float, float, float]


class Trail(Component):
    """Of the lap being driven. `rivals` are the times of its ghosts, by HUD key."""

    samples: list[Sample] = field(default_factory=list)
    rivals: dict[str, float] = field(default_factory=dict)


class GhostLap(Component):
    """`path` has a row each for time, x, y and angle."""

    car: int = 0
    began: float = 0.0
    path: object = None


def encode(samples: list[Sample]) -> bytes:
    rows = np.array(samples)
    rows[:, 3] = (rows[:, 3] + math.pi) % math.tau - math.pi
    return FORMAT + bytes((rows * UNITS).round().astype("<i2").data)


def decode(data: bytes) -> np.ndarray:
    path: np.ndarray = (np.frombuffer(data[1:], "<i2").reshape(-1, 4) / UNITS).T
    path[3] = np.unwrap(path[3])
    return path


class GhostCars(esper.Processor):
    def process(self, dt: float) -> None:
        here = world()
        if here.round_time >= 0 and here.tick % SAMPLE_TICKS == 0:
            self._note_where_all_are()
        for ghost, lap in esper.get_component(GhostLap):
            times, *columns = np.asarray(lap.path)
            if (now := here.round_time - lap.began) > times[-1] or not here.has(lap.car, Racing):
                here.despawn(ghost)
            else:
                at, heading = here.get(ghost, Position), here.get(ghost, Heading)
                at.x, at.y, heading.angle = (np.interp(now, times, each) for each in columns)

    def _note_where_all_are(self) -> None:
        here = world()
        now, cars = here.round_time, esper.get_components(Trail, Progress, Position, Heading)
        for _, (trail, progress, at, heading) in cars:
            if (seconds := now - progress.lap_began) < LONGEST_LAP:
                trail.samples.append((seconds, at.x, at.y, heading.angle))
        people = len(here.rows(Racing, Player)) - len(here.rows(Racing, Bot))
        if len(here.rows(Racing, Trail)) < people:
            for car in here.entities(here.rows(Racing, Player, Progress)):
                if not (here.has(car, Trail) or here.has(car, Bot)):
                    _begin_lap(car)


def keep_lap(lap: LapDone) -> None:
    here = world()
    if not here.has(lap.car, Trail):
        return
    trail, course = here.get(lap.car, Trail), here.choice("track").version_of_file
    if lap.seconds < LONGEST_LAP:
        trail.samples.append((lap.seconds, *_pose(lap.car)))
        here.record_replay(lap.car, Replay("track", course, lap.seconds, encode(trail.samples)))
    for key in "hud.to_record", "hud.to_own":
        gap = f"{lap.seconds - trail.rivals[key]:+.2f}" if key in trail.rivals else None
        here.set_hud(key, gap, lap.car)
    _begin_lap(lap.car)


def _begin_lap(car: int) -> None:
    here = world()
    here.add(car, Trail([(here.round_time - here.get(car, Progress).lap_began, *_pose(car))]))
    for ghost, lap in esper.get_component(GhostLap):
        if lap.car == car:
            here.despawn(ghost)
    if len(here.rows(Player)) - len(here.rows(Player, Bot)) > 1:
        return
    replays = here.best_replays(car, "track", here.choice("track").version_of_file)
    for replay in (each for each in replays if each.data.startswith(FORMAT)):
        is_record, path = replay is replays[0], decode(replay.data)
        here.get(car, Trail).rivals["hud.to_record" if is_record else "hud.to_own"] = replay.seconds
        label = f"{replay.name} {clock_text(replay.seconds, 2)}"
        here.spawn(
            GhostLap(car, here.get(car, Progress).lap_began, path),
            Ghost(),
            Look(
                Shape.CAR,
                here.get(car, Look).size,
                RECORD_COLOUR if is_record else OWN_COLOUR,
                label,
            ),
            Position(path[1, 0], path[2, 0]),
            Heading(path[3, 0]),
            VisibleTo(car),
        )


def _pose(car: int) -> tuple[float, float, float]:
    at = world().get(car, Position)
    return at.x, at.y, world().get(car, Heading).angle
