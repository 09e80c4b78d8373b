"""Race's bot. It aims at a point down the road, in a lane that leads past the car in front."""

import math

import esper

from game.api import Component, Vector, world
from game.components import Heading, Input, Position, Velocity
from game.modes.race.driving import DRIFT_BUTTON, TOP_SPEED, TURBO_BUTTON, TURN, Car, OnCircuit
from game.modes.race.traffic import Racing
from game.tracks.circuit import SPACING, Circuit

LEVELS = {"medium": 0.88, "easy": 0.72, "hard": 1.0}  # shares of full throttle
THINK_TICKS = 8
AIM_SECONDS = 0.42
BENDS_AHEAD = range(2, 13, 2)  # in gates
PASSING_ROOM, PASSING_DISTANCE = 52.0, 130.0  # px to the side of a car, and behind it
WANDER, FORGETTING = 0.12, 0.02  # of a mood, at each thought


class Driver(Component):
    """`mood` and `whim` wander between about -1 and 1, and vary its pace and its lane."""

    pace: float = 1.0
    mood: float = 0.0
    whim: float = 0.0


class Overtaking(OnCircuit):
    def process(self, dt: float) -> None:
        if world().tick % THINK_TICKS == 0:
            for bot, _ in esper.get_components(Driver, Car):
                think(bot, self.circuit)


def think(bot: int, circuit: Circuit) -> None:
    get = world().get
    driver, car, stick = get(bot, Driver), get(bot, Car), get(bot, Input)
    velocity, facing = get(bot, Velocity), Vector.from_angle(get(bot, Heading).angle)
    driver.mood, driver.whim = wandered(driver.mood), wandered(driver.whim)
    gate, speed = car.gate, velocity.length
    bends = [circuit.bends.item((gate + ahead) % circuit.gates) for ahead in BENDS_AHEAD]

    aim = circuit.point(gate + 3 + int(speed * AIM_SECONDS / SPACING), lane_for(bot, bends))
    off_course = facing.angle_to(aim - get(bot, Position))
    sliding = facing.angle_to(velocity) if speed > 100 else 0
    stick.x = within(2.4 * off_course - 0.9 * sliding, 1)

    sharpest = max(map(abs, bends)) + 1e-6
    cornering_speed = TURN * math.sqrt(min(car.grip, 1)) / sharpest
    if speed > 1.15 * cornering_speed:
        stick.y = 0.3  # the brake
    else:
        stick.y = -min(driver.pace * (0.98 + 0.03 * driver.mood), 1)

    stick.buttons = 0
    if cornering_speed > 1.6 * TOP_SPEED and abs(off_course) < 0.25 and driver.pace > 0.8:
        stick.buttons = TURBO_BUTTON
    elif abs(off_course) > 0.38 and speed > 300 and car.grip > 0.8:
        stick.buttons = DRIFT_BUTTON


def lane_for(bot: int, bends: list[float]) -> float:
    """Px to the right of the middle: beside a car that is in the way, or else inside the bend."""
    here = world()
    car = here.get(bot, Car)
    edge = car.road - 22
    if not (leader := car_in_the_way(bot)):
        inside = 200 * sum(bends) / len(bends)
        return edge * within(inside + 0.5 * here.get(bot, Driver).whim, 0.8)
    theirs = here.get(leader, Car).across
    # It keeps to the side that it is on, unless the other car leaves no room there.
    side = -theirs if abs(theirs) > edge / 2 else car.across - theirs
    return within(theirs + math.copysign(PASSING_ROOM, side), edge)


def car_in_the_way(bot: int) -> int | None:
    here = world()
    leader = here.get(bot, Racing).leader if here.has(bot, Racing) else 0
    if not here.has(leader, Car):
        return None
    distance = here.get(bot, Position).distance_to(here.get(leader, Position))
    return leader if distance < PASSING_DISTANCE else None


def wandered(feeling: float) -> float:
    return feeling * (1 - FORGETTING) + world().random.normal(0, WANDER)


def within(value: float, most: float) -> float:
    return min(max(value, -most), most)
