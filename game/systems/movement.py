"""How things move. The server and a client's prediction run these same systems."""

import esper
import numpy as np

from game.components import Input, Player, Position, Speed, State, Status, Velocity
from game.engine.ecs.world import world


class Steering(esper.Processor):
    """Sets Velocity from Input and Speed. A stick counts for length 1 at most."""

    def process(self, dt: float) -> None:
        here = world()
        rows = here.rows(Input, Speed, Velocity)
        stick, velocity = here.columns(Input), here.columns(Velocity)
        x, y = stick.x[rows], stick.y[rows]
        scale = here.columns(Speed).top[rows] / np.maximum(np.hypot(x, y), 1)
        velocity.x[rows], velocity.y[rows] = x * scale, y * scale


class Movement(esper.Processor):
    """Adds Velocity to Position. The dead stand still."""

    def process(self, dt: float) -> None:
        here = world()
        position, velocity = here.columns(Position), here.columns(Velocity)
        if len(mortal := here.rows(Velocity, Status)):
            dead = mortal[here.columns(Status).state[mortal] == State.DEAD.value]
            velocity.x[dead] = velocity.y[dead] = 0
        rows = here.rows(Position, Velocity)
        position.x[rows] += velocity.x[rows] * dt
        position.y[rows] += velocity.y[rows] * dt


class Walls(esper.Processor):
    """Keeps each player's centre on the map."""

    def process(self, dt: float) -> None:
        here = world()
        rows, position = here.rows(Position, Player), here.columns(Position)
        position.x[rows] = np.minimum(np.maximum(position.x[rows], 0), here.backdrop.width)
        position.y[rows] = np.minimum(np.maximum(position.y[rows], 0), here.backdrop.height)
