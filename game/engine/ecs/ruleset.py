"""What mods declare, and the ruleset that this adds up to for one mode."""

from collections.abc import Callable
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, Literal, get_args

import esper
import msgspec

from game.engine.ecs.component import Component
from game.engine.ecs.template import Template
from netcode.protocol.display import Controls

Phase = Literal["input", "control", "movement", "update", "collision", "rules"]
Side = Literal["server", "client", "predicted"]
PHASES: tuple[Phase, ...] = get_args(Phase)
SIDES: tuple[Side, ...] = get_args(Side)


def running_order(phase: Phase, priority: float) -> tuple[int, float]:
    """A sort key. Within a phase the highest priority is first, as in esper."""
    return PHASES.index(phase), -priority


def is_built_in(code: object) -> bool:
    """A mod's module is never under `game`, whatever its file is called."""
    return str(getattr(code, "__module__", "")).startswith("game.")


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    """Subclass this, with a default for each field. A host sets them under `[mod_name]`."""


@dataclass(frozen=True)
class Mode:
    name: str
    mod: str
    score: Callable[[int], float] | None  # None where players have a Score
    controls: Controls
    round_seconds: float | None
    records: bool
    seats: int
    bots: bool
    show: Callable[[float], int | str]
    listed: bool
    readouts: dict[str, tuple[str, str]]
    extrapolated: str | None
    teams: dict[str, int]  # colours, by name
    fill: int  # players, with bots
    plain_name: str = ""  # as its mod calls it, which `name` is too unless that could clash
    min_players: int = 1
    max_players: int | None = None  # Unlike `seats`, this holds in an event and in the arena too.
    bot_names: tuple[str, ...] = ()  # for its first bots

    def players_taken(self, of: int) -> int:
        return min(of, self.max_players or of)

    def players_missing(self, present: int) -> int:
        return max(0, self.min_players - max(present, self.fill * self.bots))


@dataclass(frozen=True)
class Choice:
    """One of the things that a room's owner can pick under `key`."""

    mode: str
    key: str
    name: str
    value: object


@dataclass(frozen=True)
class SystemEntry:
    """`name` is a place in the schedule, which a replacement takes over."""

    name: str
    kind: type[esper.Processor]
    phase: Phase
    side: Side
    mod: str
    replaced: "SystemEntry | None" = None  # comes back if this one raises


@dataclass(frozen=True)
class HandlerEntry:
    event: type
    handler: Callable[[Any], object]
    mode: str | None
    mod: str


@dataclass(frozen=True)
class Ruleset:
    """All that one world runs on."""

    systems: tuple[SystemEntry, ...] = ()
    handlers: tuple[HandlerEntry, ...] = ()
    components: tuple[type[Component], ...] = ()
    settings: dict[str, Settings] = field(default_factory=dict)
    chosen: dict[str, object] = field(default_factory=dict)
    endless: bool = True
    templates: tuple[Template, ...] = ()
    modules: dict[str, ModuleType] = field(default_factory=dict)  # of the mods, by name
    teams: dict[str, int] = field(default_factory=dict)  # colours, by name
    pictures: frozenset[str] = frozenset()  # by name, as are the next
    sounds: frozenset[str] = frozenset()
    off: frozenset[str] = frozenset()  # optional mods that are left out
    mod: str = ""  # the one that has added the mode
    mod_of_file: dict[str, str] = field(default_factory=dict)
