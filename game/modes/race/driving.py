"""How a car moves. The server and the desktop's prediction run these same systems."""

import functools
import itertools

import esper
import numpy as np

from game.api import Component, World, world
from game.components import Heading, Input, Look, Motor, Position, Velocity
from game.tracks.circuit import KERB, VERGE, Circuit

TURBO_BUTTON, DRIFT_BUTTON = 1, 2
CIRCUIT = "race.circuit"  # the table of the centre line
# Cars move on every tick. Forces and barriers take turns, as 60 times a second is plenty for both.
TURNS = 2

# Speeds are in pixels a second. A rate is the share of a difference that goes in a second.
TOP_SPEED, REVERSE_SPEED = 500.0, 170.0
TURBO_GAIN, SLIPSTREAM_GAIN, CREDIT_GAIN = 0.4, 0.06, 0.06  # shares of the top speed
PULL_RATE, COAST_RATE, BRAKE_RATE = 1.2, 0.6, 2.6
BEYOND_THE_ROAD = np.array([0, 4, KERB, KERB + 8])  # px, and the share of top speed there
GOING = np.array([1, 0.85, 0.85, 0.45])
WHEEL_RATE, TURN = 12.0, 2.1  # radians a second at full lock
DRIFT_TURN, FULL_TURN_SPEED = 1.3, 140.0
GRIP_RATE, DRIFT_GRIP_RATE = 9.0, 3.5
SKID_SPEED = 120.0  # sideways
CARRY = 0.3  # of the sideways speed that the tyres take away, this much goes forward
TURBO_USE, DRIFT_REFILL, SLIPSTREAM_REFILL = 0.45, 0.4, 0.15  # of the meter, in a second
LEAST_TURBO = 0.12
BOUNCE, SCRAPE, HARD_KNOCK = 0.3, 0.35, 70.0


def _handling(credit: int, skid: int, towed: int, drift: int, boost: int) -> list[float]:
    """Top speed, grip, carry, turn and turbo refill, for each of these being 0 or 1."""
    refill = DRIFT_REFILL * skid * drift + SLIPSTREAM_REFILL * towed
    return [
        TOP_SPEED * (1 + TURBO_GAIN * boost + SLIPSTREAM_GAIN * towed + CREDIT_GAIN * credit),
        DRIFT_GRIP_RATE if drift else GRIP_RATE,
        CARRY * skid,
        TURN * (DRIFT_TURN if drift else 1),
        -TURBO_USE if boost else refill,
    ]


# A column for each state, numbered by its bits: looking it up is quicker than working it out.
HANDLING = np.array([_handling(*state) for state in itertools.product((0, 1), repeat=5)]).T


class Car(Component, replicated="owner"):
    """`gate` counts from the line. `across` is px to the right of the centre, where the road is
    `road` px to each side. `credit` is px still to be paid back for its place on the grid.
    It has a slipstream between the ticks `tow_from` and `tow_until`."""

    gate: int = 0
    across: float = 0.0
    road: float = 100.0
    grip: float = 1.0
    wheel: float = 0.0
    turbo: float = 0.5
    credit: float = 0.0
    tow_from: int = 0
    tow_until: int = 0


def circuit_of(here: World) -> Circuit:
    table = here.table(CIRCUIT)
    if id(table) not in _circuits:
        if len(_circuits) > 64:
            _circuits.clear()
        _circuits[id(table)] = table, Circuit(row[:2] for row in table)
    return _circuits[id(table)][1]


# By a table's identity, since hashing its rows would take longer than a tick of driving.
_circuits: dict[int, tuple[object, Circuit]] = {}


class OnCircuit(esper.Processor):
    """A system lasts for one round, and so for one track."""

    @functools.cached_property
    def circuit(self) -> Circuit:
        return circuit_of(world())


class Driving(esper.Processor):
    """Turns the wheel, pedals and buttons into Heading and Velocity."""

    def process(self, dt: float) -> None:
        here = world()
        if here.tick % TURNS or here.round_time <= 0:
            return
        dt *= TURNS
        rows = here.rows(Car, Input, Heading, Motor, Velocity)
        car, stick, heading, motor, velocity = map(
            here.columns, (Car, Input, Heading, Motor, Velocity)
        )
        buttons, throttle = stick.buttons[rows], -stick.y[rows]
        turbo, credit, wheel = car.turbo[rows], car.credit[rows], car.wheel[rows]
        towed = (car.tow_from[rows] <= here.tick) & (car.tow_until[rows] > here.tick)
        charged = (turbo > LEAST_TURBO) | (motor.boosting[rows] & (turbo > 0.0))
        boosting = (buttons & TURBO_BUTTON).astype(bool) & charged
        drifting = (buttons & DRIFT_BUTTON).astype(bool)

        facing = np.exp(1j * heading.angle[rows])
        motion = (velocity.x[rows] + 1j * velocity.y[rows]) / facing
        forward, sideways = motion.real, motion.imag
        skidding = abs(sideways) > SKID_SPEED
        state = np.packbits([credit > 0.0, skidding, towed, drifting, boosting], 0)[0] >> 3
        top_speed, grip_rate, carry, turn, refill = HANDLING.take(state, 1)

        going = np.interp(abs(car.across[rows]) - car.road[rows], BEYOND_THE_ROAD, GOING)
        car.credit[rows] = credit - np.minimum(credit, abs(forward) * (CREDIT_GAIN * dt))
        wanted = np.maximum(throttle * top_speed, throttle * REVERSE_SPEED) * going
        rate = np.where((throttle < 0.0) | (going < 1.0), BRAKE_RATE * dt, COAST_RATE * dt)
        rate[wanted > forward] = PULL_RATE * dt
        forward += (wanted - forward) * rate

        gripped = sideways * grip_rate * car.grip[rows] * dt
        forward += abs(gripped) * carry
        sideways -= gripped
        rolling = forward / np.maximum(abs(forward), FULL_TURN_SPEED)
        motion *= facing
        velocity.x[rows], velocity.y[rows] = motion.real, motion.imag

        wheel += (stick.x[rows] - wheel) * (WHEEL_RATE * dt)
        heading.angle[rows] += wheel * rolling * turn * dt
        car.turbo[rows] = np.minimum(np.maximum(turbo + refill * dt, 0.0), 1.0)
        car.wheel[rows], motor.skidding[rows], motor.boosting[rows] = wheel, skidding, boosting


class Barriers(OnCircuit):
    """Counts the gates that each car passes, and keeps it between the barriers."""

    def process(self, dt: float) -> None:
        here, circuit = world(), self.circuit
        if here.tick % TURNS == 0:
            return
        rows = here.rows(Car, Input, Heading, Motor, Velocity, Position, Look)
        car, position = here.columns(Car), here.columns(Position)
        gate, place = car.gate[rows], position.x[rows] + 1j * position.y[rows]
        last, coming = circuit.seen_from(gate, place), circuit.seen_from(gate + 1, place)
        car.gate[rows[coming.real >= 0.0]] += 1
        car.gate[rows[last.real < 0.0]] -= 1
        share = (past := abs(last.real)) / (past + abs(coming.real) + 1e-9)
        across = car.across[rows] = last.imag + (coming.imag - last.imag) * share
        beyond = abs(across) + here.columns(Look).size[rows] - car.road[rows] - (KERB + VERGE)
        if not len(hit := (beyond > 0.0).nonzero()[0]):
            return

        rows, along = rows[hit], circuit.direction(gate[hit])
        velocity, heading = here.columns(Velocity), here.columns(Heading)
        outward = 1j * along * np.sign(across[hit])
        place = place[hit] - outward * beyond[hit]
        position.x[rows], position.y[rows] = place.real, place.imag
        motion = velocity.x[rows] + 1j * velocity.y[rows]
        knock = np.maximum((motion / outward).real, 0)
        motion -= outward * knock * (1 + BOUNCE)
        motion *= 1 - SCRAPE * np.minimum(knock / TOP_SPEED, 1)
        velocity.x[rows], velocity.y[rows] = motion.real, motion.imag
        # A glancing car is turned along the barrier, or it would grind there.
        askew = np.sin(2 * (heading.angle[rows] - np.angle(along)))
        heading.angle[rows] -= askew * np.minimum(knock / TOP_SPEED, 0.4)
        here.columns(Motor).bumps[rows] += knock > HARD_KNOCK
