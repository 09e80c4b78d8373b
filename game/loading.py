"""Hands the engine the built-in components and games."""

from collections.abc import Iterable
from pathlib import Path

from game import components
from game.engine.mods.loader import Loader
from game.modes import relay
from game.modes.eraser import mode as eraser
from game.modes.eraser import shoving
from game.modes.football import mode as football
from game.modes.paint import mode as paint
from game.modes.race import items
from game.modes.race import mode as race

BUILT_IN = {
    "eraser": eraser,
    "paint": paint,
    "race": race,
    "football": football,
    "relay": relay,
    "items": items,
    "shoving": shoving,
}
NEWER_THAN_MODS = (
    "football",
    "items",
    "shoving",
)  # a released mod may have the name, and then keeps it


def load_mods(
    paths: Iterable[Path] = (), installed: bool = True, options_on: bool = False
) -> Loader:
    """The built-in games, then the mods that are `installed`, then those at `paths`."""
    return Loader(components, BUILT_IN, paths, installed, NEWER_THAN_MODS, options_on)
