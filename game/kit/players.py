"""Who is playing, and what a game does to them."""

from game.components import Frozen, Look, Player, State, Status
from game.engine.world.world import world
from netcode.basics import TICK_RATE

FOR_EVER = 2**31 - 1  # the last tick that a client can be told of


def players() -> list[int]:
    """The living ones, with the bots."""
    here = world()
    return list(filter(is_alive, here.entities(here.rows(Player))))


def is_alive(entity: int) -> bool:
    """False also for one that has gone."""
    here = world()
    if here.has(entity, Status):
        return here.get(entity, Status).state is not State.DEAD
    return entity in here._store.row_of


def name_of(player: int) -> str:
    return world().get(player, Look).label


def freeze(entity: int, seconds: float | None = None) -> None:
    """Holds it still: for so long, or else until `unfreeze`."""
    until = FOR_EVER if seconds is None else world().tick + round(seconds * TICK_RATE)
    world().add(entity, Frozen(min(until, FOR_EVER)))


def unfreeze(entity: int) -> None:
    world().remove(entity, Frozen)
