"""A game whose code is not on this server: what it has declared, and how a match of it begins."""

from collections.abc import Callable
from dataclasses import dataclass

from game.engine.ecs.ruleset import Mode
from game.engine.mods.texts import Texts
from server.matches.base import BaseMatch
from server.matches.context import Context
from server.matches.seat import Seat


@dataclass(frozen=True)
class RemoteGame:
    """Unless its mode is listed, it is one room's alone."""

    mode: Mode
    choices: dict[str, tuple[str, ...]]
    listing: Texts  # its title, and a line about it
    texts: Texts  # the rest, for those who play it
    files: dict[str, str]  # digests, by name
    long_sounds: tuple[str, ...]
    check_can_begin: Callable[[], object]  # raises RefusedError
    begin: Callable[[Context, list[Seat]], BaseMatch]
