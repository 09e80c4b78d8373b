"""A car's figures, as the boom car API reports them."""

from typing import NamedTuple

from game.api import Vector, World
from game.components import Heading, Motor, Position, Velocity
from game.modes.race.driving import TURBO_BUTTON, Car, circuit_of
from game.modes.race.laps import Progress, has_finished

MODE, TURBO = "race", TURBO_BUTTON
AIM_GATES = 8


class Reading(NamedTuple):
    x: float
    y: float
    speed: float
    lap: int  # the one being driven, from 1
    turn: float  # radians to the right, towards the road ahead
    bumps: int
    finished: bool


def read(here: World, entity: int) -> Reading | None:
    """None if a mod has taken the car apart."""
    try:
        at, velocity = here.get(entity, Position), here.get(entity, Velocity)
        progress, bumps = here.get(entity, Progress), here.get(entity, Motor).bumps
        gate, angle = here.get(entity, Car).gate, here.get(entity, Heading).angle
    except KeyError:
        return None
    turn = Vector.from_angle(angle).angle_to(circuit_of(here).point(gate + AIM_GATES) - at)
    speed, finished = velocity.length, has_finished(progress.score)
    return Reading(at.x, at.y, speed, progress.laps + (not finished), turn, bumps, finished)
