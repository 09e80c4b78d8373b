"""Everything that a list of mods declared, from which each mode's rules are put together."""

import copy
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any, NamedTuple

import esper
import msgspec

from game.common.files import SettingsError, explain
from game.engine.ecs.component import Component
from game.engine.ecs.ruleset import (
    Choice,
    HandlerEntry,
    Mode,
    Phase,
    Ruleset,
    Settings,
    Side,
    SystemEntry,
    is_built_in,
    running_order,
)
from game.engine.ecs.template import Template
from game.engine.media.mod_file import BUILT_IN_ART, BUILT_IN_SOUNDS, ModFile
from game.engine.rules.system import rule_of
from netcode.protocol.display import Controls
from netcode.protocol.notices import ModInfo

SWITCH: dict[str, object] = {"off": False, "on": True}


@dataclass(frozen=True)
class Edit:
    """Adds a system under a name, replaces the one that is there, or (no `kind`) removes it."""

    name: str
    kind: type[esper.Processor] | None
    phase: Phase | None
    side: Side | None
    mode: str | None
    mod: str
    adds: bool = False


class ClassGame(NamedTuple):
    author: str
    about: str


Part = Edit | HandlerEntry | Template


@dataclass
class Catalog:
    versions: dict[str, str] = field(default_factory=dict)  # of the mods that are not built in
    modes: dict[str, Mode] = field(default_factory=dict)
    choices: list[Choice] = field(default_factory=list)
    buttons: list[tuple[str, str, str]] = field(default_factory=list)  # mode, mod, label
    bot_names: list[tuple[str, str]] = field(default_factory=list)  # each after its mode
    edits: list[Edit] = field(default_factory=list)
    handlers: list[HandlerEntry] = field(default_factory=list)
    components: dict[str, type[Component]] = field(default_factory=dict)
    settings: dict[str, type[Settings]] = field(default_factory=dict)
    translations: list[tuple[str, str, dict[str, str]]] = field(
        default_factory=list
    )  # mod, language
    templates: list[Template] = field(default_factory=list)
    modules: dict[str, ModuleType] = field(default_factory=dict)
    # By mod and name. One that cannot be used is None.
    files: dict[tuple[str, str], ModFile | None] = field(default_factory=dict)
    paths: dict[str, list[str]] = field(default_factory=dict)  # of each mod's code
    class_games: dict[str, ClassGame] = field(default_factory=dict)  # by mod
    optional: dict[str, bool] = field(default_factory=dict)  # mods, and whether each starts on

    def copy(self) -> "Catalog":
        return Catalog(**{name: copy.copy(part) for name, part in vars(self).items()})

    def modes_of(self, mod: str) -> list[str]:
        return [name for name, mode in self.modes.items() if mode.mod == mod]

    def find_mode(self, typed: str) -> str:
        """A mode also goes by its plain name, if no other has that."""
        alike = [name for name, mode in self.modes.items() if mode.plain_name == typed]
        return alike[0] if len(alike) == 1 and typed not in self.modes else typed

    def is_in(self, mod: str, mode: str | None) -> bool:
        """Whether a mod's files and texts are needed there. A class's games keep to themselves."""
        return mod not in self.class_games or mode in self.modes_of(mod)

    def files_in(self, mode: str | None) -> dict[str, ModFile | None]:
        """Where two mods have a file of one name, the game's own wins."""
        own = self.modes[mode].mod if mode in self.modes else ""
        keys = sorted(self.files, key=lambda key: key[0] == own)
        return {name: self.files[mod, name] for mod, name in keys if self.is_in(mod, mode)}

    def applies(self, part: Part, mode: str | None) -> bool:
        """What names no mode is for its mod's own, or for all if that mod has none."""
        if named := getattr(part, "mode", None):
            return bool(named == mode)
        own = self.modes_of(part.mod)
        return not own or mode in own

    def systems(self, mode: str | None, skip: Collection[str] = ()) -> list[SystemEntry]:
        """A mode's systems in running order, as if the mods in `skip` were not there."""
        entries: dict[str, SystemEntry] = {}
        for edit in self.edits:
            if not self.applies(edit, mode) or edit.mod in skip:
                continue
            if edit.kind is None:
                entries.pop(edit.name, None)
            elif edit.adds and edit.phase and edit.side:
                entries[edit.name] = SystemEntry(
                    edit.name, edit.kind, edit.phase, edit.side, edit.mod
                )
            elif old := entries.get(edit.name):
                phase, side = edit.phase or old.phase, edit.side or old.side
                entries[edit.name] = SystemEntry(edit.name, edit.kind, phase, side, edit.mod, old)
        return sorted(
            entries.values(), key=lambda entry: running_order(entry.phase, entry.kind.priority)
        )

    def configure(self, tables: Mapping[str, Any]) -> dict[str, Settings]:
        """Each mod's settings, from the table of its name."""
        settings = {}
        for mod, kind in self.settings.items():
            try:
                settings[mod] = msgspec.convert(tables.get(mod, {}), kind)
            except msgspec.ValidationError as error:
                raise SettingsError(f"[{mod}]: {explain(error)}") from None
        return settings

    def playable(self, in_event: bool = False) -> list[str]:
        """The names of the modes. Some are only for events."""
        return [name for name, mode in self.modes.items() if mode.listed or in_event]

    def mode(self, name: str, settings: Mapping[str, Settings]) -> Mode:
        """With the host's word on its seats and its length, where its mod's settings have those."""
        mode = self.modes[name]
        own = settings.get(mode.mod)
        bot_names = tuple(bot for each, bot in self.bot_names if each == name)
        return replace(
            mode,
            bots=mode.bots or bool(bot_names),
            bot_names=bot_names,
            seats=max(getattr(own, "seats", mode.seats), mode.min_players),
            round_seconds=getattr(own, "round_seconds", mode.round_seconds),
        )

    def controls(self, mode: str, off: Collection[str] = ()) -> Controls:
        """With the buttons that mods have added. That of a mod which is `off` has no name."""
        own = self.modes[mode].controls
        added = (label * (mod not in off) for each, mod, label in self.buttons if each == mode)
        buttons = [*own.buttons, *added]
        while len(buttons) > len(own.buttons) and not buttons[-1]:
            buttons.pop()
        return msgspec.structs.replace(own, buttons=tuple(buttons))

    def choices_of(self, mode: str) -> dict[str, dict[str, object]]:
        """Values by key and name. The first name of a key is its default."""
        choices: dict[str, dict[str, object]] = {}
        for choice in self.choices:
            if choice.mode == mode:
                choices.setdefault(choice.key, {})[choice.name] = choice.value
        for mod in self.options_of(mode):
            choices[mod] = dict(sorted(SWITCH.items(), reverse=self.optional[mod]))
        return choices

    def options_of(self, mode: str) -> list[str]:
        """The optional mods that change it. Each is a choice under its own name."""
        parts: list[Part] = [*self.edits, *self.handlers, *self.templates]
        changing = {each.mod for each in parts if self.applies(each, mode)}
        return [mod for mod in self.optional if mod in changing and mod != self.modes[mode].mod]

    def changers_of(self, mode: str) -> set[str]:
        """The mods that change how it is played, which leaves out those that only draw."""
        edits = (each for each in self.edits if each.side != "client")
        parts: list[Part] = [*edits, *self.handlers, *self.templates]
        return {each.mod for each in parts if self.applies(each, mode)}

    def ruleset(
        self, mode: str, settings: dict[str, Settings], picks: Mapping[str, str], endless: bool
    ) -> Ruleset:
        """What a server runs. `picks` are the names of choices, by key."""
        chosen = {
            # A reloaded mod may no longer offer what was picked.
            key: values.get(picks.get(key, ""), next(iter(values.values())))
            for key, values in self.choices_of(mode).items()
        }
        off = frozenset(mod for mod in self.options_of(mode) if not chosen[mod])
        handlers = (entry for entry in self.handlers if self.applies(entry, mode))
        templates = (each for each in self.templates if self.applies(each, mode))
        files = self.files_in(mode)  # One that could not be used has had its note, and is in both.
        pictures = (name for name, file in files.items() if not (file and file.is_sound))
        sounds = (name for name, file in files.items() if not file or file.is_sound)
        return Ruleset(
            tuple(entry for entry in self.systems(mode, off) if entry.side != "client"),
            tuple(entry for entry in handlers if entry.mod not in off),
            tuple(self.components.values()),
            settings,
            chosen,
            endless,
            templates=tuple(each for each in templates if each.mod not in off),
            modules=self.modules,
            teams=self.modes[mode].teams,
            pictures=frozenset([*pictures, *BUILT_IN_ART]),
            sounds=frozenset([*sounds, *BUILT_IN_SOUNDS]),
            off=off,
            mod=self.modes[mode].mod,
            mod_of_file={path: mod for mod, paths in self.paths.items() for path in paths},
        )

    def mod_infos(self, mode: str, off: Collection[str] = ()) -> tuple[ModInfo, ...]:
        """A mod counts as predicted when a client needs a copy of it to predict this mode."""
        predicted = {
            entry.mod
            for entry in self.systems(mode, off)
            if entry.side == "predicted" and not is_built_in(entry.kind) and not rule_of(entry.kind)
        }
        mods = (name for name in self.versions if self.is_in(name, mode))
        return tuple(ModInfo(name, self.versions[name], name in predicted) for name in mods)

    def predictors(self, mode: str, skip: Collection[str]) -> dict[str, SystemEntry]:
        """By name, the systems with which a client could predict a mode, without the mods in
        `skip`. Where it lacks a mod's replacement, this has the built-in system."""
        entries = [entry for other in self.modes for entry in self.systems(other, self.versions)]
        return {
            entry.name: replace(entry, side="predicted")
            for entry in (*entries, *self.systems(mode, skip))
        }
