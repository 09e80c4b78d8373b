"""Who may know of an entity that has VisibleTo."""

from game.components import Team, VisibleTo
from game.engine.world.world import World


def hidden_from(here: World, player: int) -> list[int]:
    """The entities that are secrets from this one. An onlooker is 0, and is told none."""
    team = here.get(player, Team).name if here.has(player, Team) else None
    hidden = []
    for entity in here._store.holders(VisibleTo):
        secret = here.get(entity, VisibleTo)
        if not (player and (player in (entity, secret.entity) or secret.team == team)):
            hidden.append(entity)
    return hidden
