"""Things that go after a while, and players who come back."""

from game.components import Lifetime, Player, Respawning, State, Status
from game.engine.world.simulation import Simulation
from game.engine.world.world import world
from netcode.basics import TICK_RATE, TICK_SECONDS


def respawn(entity: int, after: float = 0.0) -> None:
    """The player dies, if not dead yet, and gets a new life after so many seconds."""
    here = world()
    if not here.has(entity, Player):
        raise ValueError(f"entity {entity} is not a player. Use world().despawn for other things")
    here.add(entity, Status(State.DEAD), Respawning(here.tick + round(after * TICK_RATE)))


def count_down_lifetimes(here: Simulation) -> None:
    if here.store.has_any(Lifetime):
        rows, left = here.rows(Lifetime), here.columns(Lifetime).seconds
        left[rows] -= TICK_SECONDS
        for entity in here.entities(rows[left[rows] < TICK_SECONDS / 2]):
            here.despawn(entity)
