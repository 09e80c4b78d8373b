"""How a car moves. The server and the desktop's prediction run these same systems."""

import functools

import esper
import numpy as np

from game.api import Component, world
from game.components import Heading, Input, Look, Motor, Position, Velocity
from game.modes.race.circuit import KERB, VERGE, Circuit

TURBO_BUTTON, DRIFT_BUTTON = 1, 2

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


class OnCircuit(esper.Processor):
    """A system lasts for one round, and so for one track."""

    @functools.cached_property
    def circuit(self) -> Circuit:
        return Circuit(world().backdrop.paths[0].points)


class Driving(esper.Processor):
    """Turns the wheel, pedals and buttons into Heading and Velocity."""

    def process(self, dt: float) -> None:
        here = world()
        if here.round_time <= 0:
            return
        rows = here.rows(Car, Input, Heading, Motor, Velocity)
        car, stick, heading, motor, velocity = map(
            here.columns, (Car, Input, Heading, Motor, Velocity)
        )
        buttons, throttle = stick.buttons[rows], -stick.y[rows]
        turbo, credit, wheel = car.turbo[rows], car.credit[rows], car.wheel[rows]
        drifting = buttons & DRIFT_BUTTON > 0
        towed = (car.tow_from[rows] <= here.tick) & (car.tow_until[rows] > here.tick)
        boosting = (buttons & TURBO_BUTTON > 0) & (turbo > LEAST_TURBO * ~motor.boosting[rows])

        facing = np.exp(1j * heading.angle[rows])
        motion = (velocity.x[rows] + 1j * velocity.y[rows]) / facing
        forward, sideways = motion.real, motion.imag

        going = np.interp(abs(car.across[rows]) - car.road[rows], BEYOND_THE_ROAD, GOING)
        repaid = np.minimum(credit, np.maximum(forward, 0) * (CREDIT_GAIN * dt))
        gain = 1 + TURBO_GAIN * boosting + SLIPSTREAM_GAIN * towed + CREDIT_GAIN * (credit > 0)
        wanted = throttle * np.where(throttle > 0, TOP_SPEED * gain, REVERSE_SPEED) * going
        slowing = np.where((throttle < 0) | (going < 1), BRAKE_RATE, COAST_RATE)
        forward += (wanted - forward) * np.where(wanted > forward, PULL_RATE, slowing) * dt

        gripped = sideways * np.where(drifting, DRIFT_GRIP_RATE, GRIP_RATE) * car.grip[rows] * dt
        skidding = abs(sideways) > SKID_SPEED
        motion = forward + abs(gripped) * skidding * CARRY + 1j * (sideways - gripped)
        motion *= facing
        velocity.x[rows], velocity.y[rows] = motion.real, motion.imag

        wheel += (stick.x[rows] - wheel) * (WHEEL_RATE * dt)
        rolling = forward / np.maximum(abs(forward), FULL_TURN_SPEED)
        heading.angle[rows] += wheel * rolling * np.where(drifting, DRIFT_TURN, 1) * (TURN * dt)

        refill = DRIFT_REFILL * (skidding & drifting) + SLIPSTREAM_REFILL * towed
        turbo += np.where(boosting, -TURBO_USE, refill) * dt
        car.turbo[rows] = np.minimum(np.maximum(turbo, 0), 1)
        car.credit[rows], car.wheel[rows] = credit - repaid, wheel
        motor.skidding[rows], motor.boosting[rows] = skidding, boosting


class Barriers(OnCircuit):
    """Counts the gates that each car passes, and keeps it between the barriers."""

    def process(self, dt: float) -> None:
        here, circuit = world(), self.circuit
        rows = here.rows(Car, Input, Heading, Motor, Velocity, Position, Look)
        car, position = here.columns(Car), here.columns(Position)
        gate, place = car.gate[rows], position.x[rows] + 1j * position.y[rows]
        last, coming = circuit.seen_from(gate, place), circuit.seen_from(gate + 1, place)
        car.gate[rows] = gate + (coming.real >= 0) - (last.real < 0)
        share = abs(last.real) / (abs(last.real) + abs(coming.real) + 1e-9)
        across = car.across[rows] = last.imag + (coming.imag - last.imag) * share
        beyond = abs(across) + here.columns(Look).size[rows] - car.road[rows] - (KERB + VERGE)
        if not (hit := beyond > 0).any():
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
