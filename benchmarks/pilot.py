"""A stand-in for a person, who steers from what their client shows and nothing else."""

import cmath
import random

from netcode.protocol.display import Backdrop
from server.testing.harness import HarnessClient


class Hand:
    """Turns several times a second. A wall-hugger goes to the nearest edge and works along it."""

    def __init__(self, seed: int, hugs_walls: bool) -> None:
        self._hugs_walls = hugs_walls
        self._random = random.Random(seed)
        self._heading = self._random.uniform(0, cmath.tau)
        self._swerve = 0.0
        self._turn_at = 0.0

    def stick(self, now: float, shown: complex, backdrop: Backdrop) -> complex:
        if now >= self._turn_at:
            self._turn_at = now + self._random.uniform(0.1, 0.5)
            self._heading += self._random.uniform(-2, 2)
            self._swerve = self._random.uniform(-0.03, 0.03)
        self._heading += self._swerve  # a hand on a mouse never holds a straight line
        stick = cmath.rect(1, self._heading)
        if self._hugs_walls:
            x, y = shown.real, shown.imag
            walls = {-1: x, 1: backdrop.width - x, -1j: y, 1j: backdrop.height - y}
            stick += 1.5 * min(walls, key=walls.__getitem__)
        return stick


class Pilot:
    """Plays a desktop client, and restarts on death."""

    def __init__(self, client: HarnessClient, seed: int, hugs_walls: bool = False) -> None:
        self.client = client
        self._hand = Hand(seed, hugs_walls)
        self._restarted: object = None

    def fly(self, now: float) -> None:
        session = self.client.session
        if session.shown.death and session.shown.death is not self._restarted:
            self._restarted = session.shown.death
            session.restart()
        stick = self._hand.stick(now, complex(*session.shown.camera), session.shown.world.backdrop)
        self.client.steer(stick.real, stick.imag)
