"""How a car moves. These are rules: the server and every client's prediction run them."""

import functools
import math

import esper

from game.api import Component, World, world
from game.components import Boost, Heading, Input, Look, Motor, Position, Velocity
from game.tracks.circuit import KERB, VERGE, Circuit

TURBO_BUTTON, DRIFT_BUTTON = 1, 2
CIRCUIT = "race.circuit"  # the table of the centre line
# Cars move on every tick. Forces and barriers take turns, as 60 times a second is plenty for both.
TURNS = 2

# Speeds are in pixels a second. A rate is the share of a difference that goes in a second.
TOP_SPEED, REVERSE_SPEED = 500.0, 170.0
TURBO_GAIN, SLIPSTREAM_GAIN, CREDIT_GAIN = 0.4, 0.06, 0.06  # shares of the top speed
PULL_RATE, COAST_RATE, BRAKE_RATE = 1.2, 0.6, 2.6
BOOST_RATE = 3.0  # so that a short one is felt
KERB_GOING, VERGE_GOING = 0.85, 0.45  # shares of the top speed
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


def drive(
    car: Car,
    stick: Input,
    heading: Heading,
    motor: Motor,
    velocity: Velocity,
    boost: Boost | None,
    dt: float,
) -> None:
    """Turns the wheel, pedals and buttons into Heading and Velocity."""
    here = world()
    if here.tick % TURNS or here.round_time <= 0:
        return
    dt *= TURNS
    ahead_x, ahead_y = math.cos(heading.angle), math.sin(heading.angle)
    forward = velocity.x * ahead_x + velocity.y * ahead_y
    sideways = velocity.y * ahead_x - velocity.x * ahead_y

    towed = car.tow_from <= here.tick < car.tow_until
    drifting = stick.buttons & DRIFT_BUTTON != 0
    charged = car.turbo > (0 if motor.boosting else LEAST_TURBO)
    motor.boosting = stick.buttons & TURBO_BUTTON != 0 and charged
    motor.skidding = abs(sideways) > SKID_SPEED
    run_turbo(car, motor, towed, drifting, dt)

    top_speed = TOP_SPEED
    if motor.boosting:
        top_speed += TOP_SPEED * TURBO_GAIN
    if towed:
        top_speed += TOP_SPEED * SLIPSTREAM_GAIN
    if car.credit > 0:
        top_speed += TOP_SPEED * CREDIT_GAIN
        car.credit = max(0, car.credit - abs(forward) * CREDIT_GAIN * dt)
    if boost and here.tick < boost.until:
        top_speed *= boost.factor
        if stick.y < 0 or forward > top_speed:
            forward += (top_speed - forward) * BOOST_RATE * dt
    forward += acceleration(car, forward, -stick.y, top_speed) * dt

    gripped = sideways * (DRIFT_GRIP_RATE if drifting else GRIP_RATE) * car.grip * dt
    sideways -= gripped
    if motor.skidding:
        forward += abs(gripped) * CARRY
    velocity.x = forward * ahead_x - sideways * ahead_y
    velocity.y = forward * ahead_y + sideways * ahead_x

    car.wheel += (stick.x - car.wheel) * WHEEL_RATE * dt
    rolling = forward / max(abs(forward), FULL_TURN_SPEED)
    heading.angle += car.wheel * rolling * TURN * (DRIFT_TURN if drifting else 1) * dt


def run_turbo(car: Car, motor: Motor, towed: bool, drifting: bool, dt: float) -> None:
    if motor.boosting:
        car.turbo = max(0, car.turbo - TURBO_USE * dt)
        return
    if drifting and motor.skidding:
        car.turbo += DRIFT_REFILL * dt
    if towed:
        car.turbo += SLIPSTREAM_REFILL * dt
    car.turbo = min(car.turbo, 1)


def acceleration(car: Car, forward: float, throttle: float, top_speed: float) -> float:
    beyond = abs(car.across) - car.road
    going = 1 + (KERB_GOING - 1) * ramp(beyond, 0, 4)
    going += (VERGE_GOING - KERB_GOING) * ramp(beyond, KERB, KERB + 8)
    wanted = throttle * (top_speed if throttle > 0 else REVERSE_SPEED) * going
    if wanted > forward:
        return (wanted - forward) * PULL_RATE
    if throttle < 0 or going < 1:
        return (wanted - forward) * BRAKE_RATE
    return (wanted - forward) * COAST_RATE


def ramp(value: float, start: float, end: float) -> float:
    """From 0 at the start to 1 at the end."""
    return min(max((value - start) / (end - start), 0), 1)


def keep_between_barriers(
    car: Car, position: Position, velocity: Velocity, heading: Heading, motor: Motor, look: Look
) -> None:
    """Also counts the gates that the car passes."""
    if world().tick % TURNS == 0:
        return
    gate = car.gate
    past_last, across_last = seen_from(gate, position)
    past_next, across_next = seen_from(gate + 1, position)
    if past_next >= 0:
        car.gate += 1
    if past_last < 0:
        car.gate -= 1
    share = abs(past_last) / (abs(past_last) + abs(past_next) + 1e-9)
    car.across = across_last + (across_next - across_last) * share
    beyond = abs(car.across) + look.size - car.road - (KERB + VERGE)
    if beyond <= 0:
        return

    along_x, along_y = direction(gate)
    side = math.copysign(1, car.across)
    out_x, out_y = -along_y * side, along_x * side
    position.x -= out_x * beyond
    position.y -= out_y * beyond
    knock = max(velocity.x * out_x + velocity.y * out_y, 0)
    kept = 1 - SCRAPE * min(knock / TOP_SPEED, 1)
    velocity.x = (velocity.x - out_x * knock * (1 + BOUNCE)) * kept
    velocity.y = (velocity.y - out_y * knock * (1 + BOUNCE)) * kept
    # A glancing car is turned along the barrier, or it would grind there.
    askew = math.sin(2 * (heading.angle - math.atan2(along_y, along_x)))
    heading.angle -= askew * min(knock / TOP_SPEED, 0.4)
    if knock > HARD_KNOCK:
        motor.bumps += 1


def centre(gate: int) -> tuple[float, float]:
    line = world().table(CIRCUIT)
    x, y = line[gate % len(line)]
    return x, y


def direction(gate: int) -> tuple[float, float]:
    """Of the road, with length 1."""
    from_x, from_y = centre(gate - 1)
    to_x, to_y = centre(gate + 1)
    length = math.hypot(to_x - from_x, to_y - from_y)
    return (to_x - from_x) / length, (to_y - from_y) / length


def seen_from(gate: int, position: Position) -> tuple[float, float]:
    """How far past a gate a position is, and how far to the right."""
    x, y = centre(gate)
    along_x, along_y = direction(gate)
    x, y = position.x - x, position.y - y
    return x * along_x + y * along_y, y * along_x - x * along_y
