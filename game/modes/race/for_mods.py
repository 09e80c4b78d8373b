"""What a mod can ask about a race, and do to a car. `game.race` hands these out."""

import math

from game.api import TICK_RATE, world
from game.components import Boost, Position
from game.modes.race.driving import Car, circuit_of
from game.modes.race.traffic import Racing
from game.tracks.circuit import SPACING


def track_point(laps: float, across: float = 0.0) -> Position:
    """The place this far round from the line. `across` is -1 at the road's left edge, and 1 at
    its right."""
    circuit, right = circuit_of(world()), across * world().choice("track").width / 2
    share, gate = math.modf(laps % 1 * circuit.gates)
    before, after = circuit.point(int(gate), right), circuit.point(int(gate) + 1, right)
    return Position(*(before + (after - before) * share))


def progress(car: int) -> float:
    """The laps that it has driven, with their fraction: below 0 on the grid."""
    here = world()
    circuit, gate, at = circuit_of(here), here.get(car, Car).gate, here.get(car, Position)
    past = (at - circuit.point(gate)).dot(circuit.way(gate))
    return (gate + past / SPACING) / circuit.gates


def is_racing(car: int) -> bool:
    """False once it has finished or given up."""
    return world().has(car, Racing)


def boost(car: int, factor: float, seconds: float) -> None:
    """Multiplies its top speed for a while: above 1 is faster. The driver's screen predicts it."""
    world().add(car, Boost(factor, world().tick + round(seconds * TICK_RATE)))
