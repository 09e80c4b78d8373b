"""The object that a mod's `setup(mod)` is given. Each call checks what it is told at once, so that
a mistake is reported with the line that made it."""

import itertools
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import msgspec

from game.engine.advice import advise, check_annotations
from game.engine.colours import colour_of
from game.engine.ecs.ruleset import (
    Choice,
    HandlerEntry,
    Mode,
    Phase,
    Settings,
    Side,
    is_built_in,
)
from game.engine.media.mod_file import ModFile
from game.engine.mods.catalog import Catalog, Edit
from game.engine.mods.systems import (
    System,
    check_is_no_script,
    check_place,
    is_a_rule,
    rule_class,
    system_class,
)
from game.engine.rules.system import rule_of
from game.engine.world.events import Press, Release, Tap
from netcode.protocol.display import Controls
from netcode.protocol.notices import MOST_FILES
from netcode.protocol.snapshot import TEXT_BYTES

Event = TypeVar("Event")
MOST_TEAMS = MOST_BUTTONS = 4
USUAL_SEATS = 30


_EXTRAPOLATED = {None: "Motor", True: "Player", False: None}


class Mod:
    def __init__(
        self, name: str, catalog: Catalog, folder: Path, read_file: Callable[[Path], ModFile]
    ) -> None:
        self._name, self._catalog, self._folder, self._read_file = name, catalog, folder, read_file
        self._ids: dict[str, str] = {}  # of its modes, by their plain names

    def add_system(
        self,
        system: System,
        *,
        mode: str | None = None,
        phase: Phase = "update",
        side: Side = "server",
        name: str | None = None,
    ) -> None:
        """Runs a function of dt, or a Processor, after those that its phase already has."""
        check_place(phase, side)
        mode = self._id_of(mode)
        kind, taken = system_class(system), self._system_names(mode)
        if side == "server" and is_built_in(kind) and rule_of(kind):
            side = "predicted"  # or a player's own moves would wait for the network
        # Two mods may well both call a system Wind. Neither should lose its own.
        name = name or kind.__name__
        numbered = (f"{name} {number}" for number in itertools.count(2))
        name = next(each for each in itertools.chain([name], numbered) if each not in taken)
        self._catalog.edits.append(Edit(name, kind, phase, side, mode, self._name, adds=True))

    def add_rule(
        self,
        function: Callable[..., None],
        *,
        mode: str | None = None,
        phase: Phase = "update",
        side: Side = "predicted",
        name: str | None = None,
    ) -> None:
        """Runs a function for each entity that has the components that it takes. Every client
        predicts it, with nothing installed. In the schedule it has the function's `name`."""
        self.add_system(rule_class(function, name), mode=mode, phase=phase, side=side)

    def replace_system(
        self,
        old: System | str,
        new: System,
        *,
        mode: str | None = None,
        phase: Phase | None = None,
        side: Side | None = None,
    ) -> None:
        """Runs `new`, a system or a rule, in the place of `old`, and by default in its phase and
        on its side."""
        check_place(phase, side)
        kind = rule_class(new) if is_a_rule(new) else system_class(new)
        name = self._existing(old, mode := self._id_of(mode))
        self._catalog.edits.append(Edit(name, kind, phase, side, mode, self._name))

    def remove_system(self, system: System | str, *, mode: str | None = None) -> None:
        name = self._existing(system, mode := self._id_of(mode))
        self._catalog.edits.append(Edit(name, None, None, None, mode, self._name))

    def on(
        self, event: type[Event], handler: Callable[[Event], object], *, mode: str | None = None
    ) -> None:
        """Calls `handler(event)` on the server for each event of this class."""
        if not (isinstance(event, type) and callable(handler)):
            raise TypeError("on() takes an event class and a function, as in mod.on(Hit, shield)")
        check_is_no_script(handler)
        mode = self._id_of(mode)
        if mode in self._catalog.modes or (not mode and self._catalog.modes_of(self._name)):
            self._check_controls(event, self._one_mode(mode))
        self._catalog.handlers.append(HandlerEntry(event, handler, mode, self._name))

    def add_settings(self, settings: type[Settings]) -> None:
        """Lets the host set these in the table that has the mod's name."""
        if not (isinstance(settings, type) and issubclass(settings, Settings)):
            raise TypeError("add_settings() takes a subclass of Settings")
        if self._name in self._catalog.settings:
            raise ValueError("a mod has one Settings class: put all its fields there")
        msgspec.json.encode(msgspec.convert({}, settings))  # defaults are needed, and must travel
        check_annotations(settings)
        self._catalog.settings[self._name] = settings

    def add_files(self, *names: str) -> None:
        """Has the server hand out these pictures and sounds, which lie beside the mod."""
        known = self._catalog.files
        for name in map(str, names):
            if len(name.encode(errors="replace")) > TEXT_BYTES:
                advise(f"a file's name has {TEXT_BYTES} bytes at most. Give {name} a shorter one")
            try:
                file = self._read_file(self._folder / name)
            except (OSError, ValueError) as error:
                cause = "it is not beside your code" if isinstance(error, OSError) else error
                advise(f"{name} is left out: {cause}")
                file = None
            known[self._name, name] = file
            if sum(mod == self._name for mod, _ in known) > MOST_FILES:
                raise ValueError(f"a mod can have {MOST_FILES} files")

    def make_optional(self) -> None:
        """Leaves this mod off until a room's owner, or an event's round, switches it on."""
        if any(choice.key == self._name for choice in self._catalog.choices):
            raise ValueError(f"a game already has a choice named {self._name}: rename this mod")
        self._catalog.optional[self._name] = False

    def add_translations(self, language: str, texts: Mapping[str, str]) -> None:
        """Texts by key, for a language such as "de". The server hands them to its clients."""
        checked = msgspec.convert((language, dict(texts)), tuple[str, dict[str, str]])
        self._catalog.translations.append((self._name, *checked))

    def add_mode(
        self,
        name: str,
        *,
        score: Callable[[int], float] | None = None,
        bot: System | None = None,
        controls: Controls | None = None,
        round_seconds: float | None = None,
        records: bool = False,
        seats: int = USUAL_SEATS,
        show: Callable[[float], int | str] = int,
        listed: bool = True,
        readouts: Mapping[str, str] | None = None,
        extrapolate: bool | type | None = None,
        teams: Mapping[str, int] | None = None,
        fill: int = 0,
        min_players: int = 1,
        max_players: int | None = None,
    ) -> None:
        """A new game. `score(entity)` ranks its living players, highest first; without it, each
        has a Score. `bot` is a system that
        sets the Input of entities with Bot. With `records`, each name's best life is kept.
        A room takes `seats` players. `show` turns a score into what a ranking displays.
        Unless `listed`, it is only for events. `readouts` are fields of a player's own entity for
        the HUD, as in {"hud.age": "Age.seconds"}. With `extrapolate`, other players are shown
        where they are about to be, and without it where they were. `teams` are colours by name.
        Bots keep those even, and `fill` a round up to that many players. A round has from
        `min_players` to `max_players`, in any room or event."""
        if not (isinstance(name, str) and name and name == name.strip().lower()):
            raise ValueError(f"a mode's name is a lower-case word, not {name!r}")
        if name in self._ids:
            raise ValueError(f"this mod already has a mode named {name}")
        if not (score is None or callable(score)):
            raise TypeError("score is a function from a player's entity to a number")
        if round_seconds is not None and not round_seconds > 0:
            raise ValueError("round_seconds is more than 0, or None for no limit")
        seats = _checked_seats(seats, min_players, max_players)
        if is_a_rule(bot):
            raise TypeError("bot is a system, such as make_bot(chase(Player), wander())")
        if fill and not bot:
            advise("fill needs bots to fill with. Add bot=make_bot(wander())")
        if not (isinstance(fill, int) and 0 <= fill <= min(seats, max_players or seats)):
            raise ValueError("fill is a whole number, and no more than seats or max_players")
        if isinstance(word := getattr(controls, "buttons", ()), str):
            raise TypeError(f'buttons needs a comma, even for one: write buttons=("{word}",)')
        usual = {"hud.age": ("Age", "seconds")} if score else {"score.any": ("Score", "points")}
        controls = msgspec.convert(msgspec.to_builtins(controls or Controls()), Controls)
        mode = self._claim(name)
        self._catalog.modes[mode] = Mode(
            mode,
            self._name,
            score,
            controls,
            round_seconds,
            records,
            seats,
            bool(bot),
            show,
            listed,
            usual if readouts is None else self._fields(readouts),
            extrapolate.__name__ if isinstance(extrapolate, type) else _EXTRAPOLATED[extrapolate],
            {} if teams is None else _checked_teams(teams),
            fill,
            name,
            min_players,
            max_players,
        )
        if bot:
            self.add_system(bot, mode=name, phase="input")

    def add_choice(self, key: str, name: str, value: object, *, mode: str | None = None) -> None:
        """Lets a room's owner pick `name` under `key`, which makes `world().choice(key)` this
        value. The first of a key is its default."""
        mode = self._one_mode(mode)
        if not (isinstance(key, str) and isinstance(name, str) and key and name):
            raise TypeError("a choice's key and name are text")
        if key in self._catalog.options_of(mode):
            raise ValueError(f"{mode} already has a switch named {key}: choose another key")
        if name in self._catalog.choices_of(mode).get(key, ()):
            raise ValueError(f"{mode} already has a {key} named {name}")
        self._catalog.choices.append(Choice(mode, key, name, value))

    def add_button(self, label: str, *, mode: str | None = None) -> int:
        """One more button in a mode, while this mod is on. Returns its bit in Input.buttons."""
        mode = self._one_mode(mode)
        if (count := len(self._catalog.controls(mode).buttons)) == MOST_BUTTONS:
            raise ValueError(f"{mode} has {MOST_BUTTONS} buttons already, which is the most")
        self._catalog.buttons.append((mode, self._name, str(label) or self._name))
        return 1 << count

    def _fields(self, readouts: Mapping[str, str]) -> dict[str, tuple[str, str]]:
        known = {  # the built-in ones come first, so a mod's own of the same name win
            f"{kind.__name__}.{name}": (kind._layout.name, name)
            for kind in self._catalog.components.values()
            if kind._layout
            for name, _ in kind._layout.fields
        }
        for typed in readouts.values():
            if typed not in known:
                raise ValueError(
                    f'{typed!r} is not a field of a replicated component, as "Age.seconds" is'
                )
        return {str(key): known[typed] for key, typed in readouts.items()}

    def _check_controls(self, event: type, mode: str) -> None:
        controls = self._catalog.controls(mode)
        if event is Tap and not controls.taps:
            advise(f"nobody can tap in {mode}. In add_mode, write controls=Controls(taps=True)")
        if event in (Press, Release) and not controls.buttons:
            advise(f'{mode} has no button. In add_mode, write controls=Controls(buttons=("Go",))')

    def _claim(self, name: str) -> str:
        """Returns the new mode's id. What this mod has declared under that name becomes its own."""
        catalog, mod = self._catalog, self._name
        is_free = name not in catalog.modes and mod not in catalog.class_games
        own = mod if mod.lower().startswith(f"{name}_") else f"{name}_{mod}"
        mode = self._ids[name] = name if is_free else own.lower()
        catalog.edits = [
            replace(each, mode=mode) if (each.mod, each.mode) == (mod, name) else each
            for each in catalog.edits
        ]
        catalog.handlers = [
            replace(each, mode=mode) if (each.mod, each.mode) == (mod, name) else each
            for each in catalog.handlers
        ]
        return mode

    def _id_of(self, mode: str | None) -> str | None:
        return mode and self._ids.get(mode, mode)

    def _one_mode(self, mode: str | None) -> str:
        """Without a name, the one that this mod has added last."""
        if not (mode := self._id_of(mode) or next(reversed(self._ids.values()), None)):
            raise ValueError('call mod.add_mode first, or name a game, as in mode="eraser"')
        if mode not in self._catalog.modes:
            raise ValueError(f"there is no mode named {mode}")
        if self._name in self._catalog.class_games and mode not in self._ids.values():
            raise ValueError(f'a game of the class cannot change another. Leave out mode="{mode}"')
        return mode

    def _system_names(self, mode: str | None) -> set[str]:
        modes = [self._id_of(mode)] if mode else self._catalog.modes_of(self._name)
        systems = map(self._catalog.systems, modes or self._catalog.modes)
        return {entry.name for each in systems for entry in each}

    def _existing(self, system: Callable[..., object] | str, mode: str | None) -> str:
        name = system if isinstance(system, str) else system.__name__
        if name not in (names := self._system_names(mode)):
            choices = ", ".join(sorted(names)) or "none"
            raise ValueError(f"there is no system named {name} (there are: {choices})")
        return name


def _checked_seats(seats: int, least: int, most: int | None) -> int:
    for name, count in ("seats", seats), ("min_players", least), ("max_players", most):
        if not (count is None or (isinstance(count, int) and count > 0)):
            raise ValueError(f"{name} is a whole number, 1 or more")
    if seats == USUAL_SEATS:
        seats = most or max(seats, least)
    if least > min(seats, most or seats):
        raise ValueError("min_players is no more than seats or max_players")
    return seats


def _checked_teams(teams: Mapping[str, int]) -> dict[str, int]:
    if not (isinstance(teams, Mapping) and 2 <= len(teams) <= MOST_TEAMS):
        raise ValueError(f'give 2 to {MOST_TEAMS} teams, as in {{"Red": "red", "Sky": "cyan"}}')
    return {str(name): colour_of(colour) & 0xFFFFFF for name, colour in teams.items()}
