"""Race's bot. It aims at a point down the road, in a lane that leads past the car in front."""

import numpy as np

from game.api import Component, world
from game.components import Heading, Input, Position, Velocity
from game.modes.race.driving import DRIFT_BUTTON, TOP_SPEED, TURBO_BUTTON, TURN, Car, OnCircuit
from game.modes.race.traffic import Racing
from game.tracks.circuit import SPACING

LEVELS = {"medium": 0.88, "easy": 0.72, "hard": 1.0}  # shares of full throttle
THINK_TICKS = 8
AIM_SECONDS = 0.42
BENDS_AHEAD = np.arange(2, 13, 2)  # in gates
PASSING_ROOM, PASSING_DISTANCE = 52.0, 130.0  # px to the side of a car, and behind it
WANDER, FORGETTING = 0.12, 0.02  # of a mood, at each thought


class Driver(Component):
    """`mood` and `whim` wander between about -1 and 1, and vary its pace and its lane."""

    pace: float = 1.0
    mood: float = 0.0
    whim: float = 0.0


class Overtaking(OnCircuit):
    def process(self, dt: float) -> None:
        here, circuit = world(), self.circuit
        if here.tick % THINK_TICKS or not len(rows := here.rows(Driver, Car, Position, Input)):
            return
        driver, car, position, velocity, stick = map(
            here.columns, (Driver, Car, Position, Velocity, Input)
        )
        for feeling in (driver.mood, driver.whim):
            feeling[rows] += here.random.normal(0, WANDER, len(rows)) - FORGETTING * feeling[rows]
        place, gate = position.x + 1j * position.y, car.gate[rows]
        motion = velocity.x[rows] + 1j * velocity.y[rows]
        speed, edge, grip = abs(motion), car.road[rows] - 22, car.grip[rows]
        bends = circuit.bends[(gate[:, None] + BENDS_AHEAD) % circuit.gates]
        sharpest = abs(bends).max(axis=1) + 1e-6

        lane = edge * (200 * bends.mean(axis=1) + 0.5 * driver.whim[rows]).clip(-0.8, 0.8)
        leader = here.columns(Racing).leader[rows]
        blocked = (leader >= 0) & (abs(place[leader] - place[rows]) < PASSING_DISTANCE)
        theirs = car.across[leader]
        side = np.sign(np.where(abs(theirs) > edge / 2, -theirs, car.across[rows] - theirs + 1e-6))
        lane = np.where(blocked, theirs + side * PASSING_ROOM, lane).clip(-edge, edge)

        aim = circuit.at(gate + 3 + (speed * AIM_SECONDS / SPACING).astype(int), lane) - place[rows]
        facing = np.exp(1j * here.columns(Heading).angle[rows])
        off = np.angle(aim / facing)
        sliding = np.angle(motion / facing) * (speed > 100)
        stick.x[rows] = (2.4 * off - 0.9 * sliding).clip(-1, 1)

        pace = np.minimum(driver.pace[rows] * (0.98 + 0.03 * driver.mood[rows]), 1)
        cornering = TURN * np.minimum(grip, 1) ** 0.5 / sharpest
        stick.y[rows] = np.where(speed > 1.15 * cornering, 0.3, -pace)
        boost = (cornering > 1.6 * TOP_SPEED) & (abs(off) < 0.25) & (driver.pace[rows] > 0.8)
        drift = (abs(off) > 0.38) & (speed > 300) & (grip > 0.8)
        stick.buttons[rows] = TURBO_BUTTON * boost + DRIFT_BUTTON * drift
