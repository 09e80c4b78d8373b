"""What time does to a life."""

import esper

from game.components import Age, Look, State, Status
from game.engine.ecs.world import world
from netcode.basics import TICK_RATE


class Ageing(esper.Processor):
    """Counts the seconds of the living and grows them, and ends protection that has run out."""

    def process(self, dt: float) -> None:
        here = world()
        age, status = here.columns(Age), here.columns(Status)
        rows = here.rows(Status)
        rows = rows[status.state[rows] == State.PROTECTED.value]
        if len(rows):
            status.state[rows[status.until[rows] <= here.tick]] = State.NORMAL.value

        rows = here.rows(Age, Status, Look)
        rows = rows[(here.tick - age.born[rows]) // TICK_RATE > age.seconds[rows]]
        if len(rows):
            rows = rows[status.state[rows] != State.DEAD.value]
            age.seconds[rows] += 1
            here.columns(Look).size[rows] += age.growth[rows]
