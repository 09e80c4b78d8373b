"""How things move. These are rules: the server and every client's prediction run them."""

import math

from game.components import Frozen, Gravity, Input, Player, Position, Speed, State, Status, Velocity
from game.engine.rules.system import RuleSystem
from game.engine.world.world import world


def steer(stick: Input, speed: Speed, velocity: Velocity, gravity: Gravity | None) -> None:
    if gravity:
        velocity.x = stick.x * speed.top
        return
    scale = speed.top / max(math.hypot(stick.x, stick.y), 1)
    velocity.x = stick.x * scale
    velocity.y = stick.y * scale


def move(
    position: Position,
    velocity: Velocity,
    status: Status | None,
    frozen: Frozen | None,
    player: Player | None,
    dt: float,
) -> None:
    if status and status.state == State.DEAD:
        velocity.x = velocity.y = 0
    if (frozen and world().tick < frozen.until) or (player and world().round_time < 0):
        velocity.x = velocity.y = 0
    position.x += velocity.x * dt
    position.y += velocity.y * dt


def stay_on_map(position: Position, player: Player) -> None:
    backdrop = world().backdrop
    position.x = min(max(position.x, 0), backdrop.width)
    position.y = min(max(position.y, 0), backdrop.height)


class Steering(RuleSystem, rule=steer):
    """Sets Velocity from Input and Speed. A stick counts for length 1 at most. What has Gravity
    is steered only sideways."""


class Movement(RuleSystem, rule=move):
    """Adds Velocity to Position. It holds the dead, the frozen, and players in a countdown."""


class Walls(RuleSystem, rule=stay_on_map):
    """Keeps each player's centre on the map."""
