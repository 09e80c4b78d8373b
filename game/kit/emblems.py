"""The shape that stands for a player."""

from game.components import Shape
from game.components.palette import default_style, emblem_of
from game.engine.world.world import running


def player_emblem(player_id: int) -> Shape:
    """The one that they picked, or else their id's."""
    picked = running[-1]._emblems.get(player_id) if running else None
    return emblem_of(default_style(player_id)) if picked is None else Shape(picked)
