"""What time does to a life."""

from game.components import Age, Look, State, Status
from game.engine.rules.system import RuleSystem
from game.engine.world.world import world
from netcode.basics import TICK_RATE


def grow_older(status: Status, age: Age | None, look: Look | None) -> None:
    tick = world().tick
    if status.state == State.PROTECTED and tick >= status.until:
        status.state = State.NORMAL
    if status.state == State.DEAD or age is None or look is None:
        return
    if tick >= age.born + (age.seconds + 1) * TICK_RATE:
        age.seconds += 1
        look.size += age.growth


class Ageing(RuleSystem, rule=grow_older):
    """Counts the seconds of the living and grows them, and ends protection that has run out."""
