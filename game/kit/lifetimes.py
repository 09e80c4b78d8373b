"""Things that go after a while, and players who come back."""

from game.components import Lifetime, Player, Respawning, State, Status
from game.engine.advice import advise
from game.engine.world.simulation import Simulation
from game.engine.world.world import world
from netcode.basics import TICK_RATE, TICK_SECONDS
from netcode.compiled.kernel import Flags, Floats, kernel


def respawn(entity: int, after: float = 0.0) -> None:
    """The player dies, if not dead yet, and gets a new life after so many seconds."""
    here = world()
    if not here.has(entity, Player):
        raise ValueError(f"entity {entity} is not a player. Use world().despawn for other things")
    due = here.tick + round(after * TICK_RATE)
    if here.has(entity, Respawning):  # or a call on every tick would put it off for ever
        due = min(due, here.get(entity, Respawning).tick)
    here.add(entity, Status(State.DEAD), Respawning(due))
    for kind in here._store.components_of(entity):
        if kind.__name__.lower() == "lives" and not getattr(kind, "_lasting", True):
            advise(
                f"a new life begins with new {kind.__name__}. To keep count, "
                f"write class {kind.__name__}(Component, lasting=True)"
            )


def count_down_lifetimes(here: Simulation) -> None:
    if here.store.has_any(Lifetime):
        left = here.columns(Lifetime).seconds
        if _count_down(here.store.tables[Lifetime].present, left):
            rows = here.rows(Lifetime)
            for entity in here.entities(rows[left[rows] < TICK_SECONDS / 2]):
                here.despawn(entity)


@kernel
def _count_down(present: Flags, left: Floats) -> int:
    """Returns how many are over."""
    over = 0
    for row in range(len(left)):
        if present[row]:
            left[row] -= TICK_SECONDS
            over += left[row] < TICK_SECONDS / 2
    return over
