"""Hands the engine the built-in components and games."""

from collections.abc import Iterable
from pathlib import Path

from game import components
from game.engine.mods.loader import Loader
from game.modes import eraser, paint, relay
from game.modes.race import mode as race

BUILT_IN = {"eraser": eraser, "paint": paint, "race": race, "relay": relay}


def load_mods(paths: Iterable[Path] = (), installed: bool = True) -> Loader:
    """The built-in games, then the mods that are `installed`, then those at `paths`."""
    return Loader(components, BUILT_IN, paths, installed)
