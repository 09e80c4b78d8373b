"""Hands the engine the built-in components and games."""

from collections.abc import Iterable
from pathlib import Path

from game import components
from game.engine.media import files
from game.engine.mods.loader import Loader
from game.modes import relay
from game.modes.doodle import mode as doodle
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
    "doodle": doodle,
    "relay": relay,
    "items": items,
    "shoving": shoving,
}


def load_mods(
    paths: Iterable[Path] = (),
    installed: bool = True,
    options_on: bool = False,
    games: Iterable[Path] = (),
) -> Loader:
    """The built-in games, then `installed` mods, those at `paths`, and a class's `games`."""
    return Loader(components, BUILT_IN, files.read, paths, installed, options_on, games)
