"""The games that this server offers: its mods, with the host's settings."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import replace

from msgspec.structs import asdict

from game.engine.ecs.ruleset import Mode, Ruleset
from game.engine.media.mod_file import MP3
from game.engine.mods.loader import Loader
from game.engine.mods.texts import class_titles, texts_in
from game.engine.rules.system import compile_soon, rule_of
from netcode.protocol.notices import Game, Games
from server.matches.context import Setup
from server.matches.prediction import offer
from server.refusal import RefusedError
from server.settings import Configuration


class ModeRegistry:
    def __init__(self, configuration: Configuration, loader: Loader) -> None:
        configuration.check_names(loader.catalog, [source.name for source in loader.problems])
        self._configuration, self._loader = configuration, loader
        self._read()

    def reload(self) -> bool:
        if changed := self._loader.reload(check=self._configuration.for_mods):
            self._read()
        return changed

    @property
    def default(self) -> str:
        return self.catalog.playable()[0]

    @property
    def problems(self) -> dict[str, str]:
        """Why a mod, or its latest version, did not load."""
        return {source.name: problem for source, problem in self._loader.problems.items()}

    def mode(self, name: str) -> Mode:
        return self._modes[_mode_among(self._modes, name)]

    def games(self, playing: str | None, with_class: bool) -> Games:
        """The list of games, with the texts and files that are needed while `playing` one. It is
        the same object until the mods change. A class's games show their authors' names."""
        catalog = self.catalog
        if not (playing in catalog.modes and catalog.modes[playing].mod in catalog.class_games):
            playing = None
        if (playing, with_class) not in self._games:
            self._games[playing, with_class] = self._list_games(playing, with_class)
        return self._games[playing, with_class]

    def set_up(
        self, mode: str, choices: Mapping[str, str] = {}, in_event: bool = False, language: str = ""
    ) -> Setup:
        """Checks what was chosen, and gives the rest their defaults. That of the choice "language"
        is the chooser's own, if the game offers it."""
        name = _mode_among(
            self.catalog.playable(in_event), self.catalog.find_mode(mode.strip().lower())
        )
        offered = self.catalog.choices_of(name)
        if language in offered.get("language", ()):
            choices = {"language": language, **choices}
        spellings = {each.casefold(): each for names in offered.values() for each in names}
        choices = {key: spellings.get(typed.casefold(), typed) for key, typed in choices.items()}
        for key, picked in choices.items():
            if picked not in offered.get(key, ()):
                names = ", ".join(offered.get(key, ())) or "–"
                raise RefusedError("ERR_CHOICE_NOT_FOUND", key=key, name=picked, names=names)
        return Setup(name, {key: choices.get(key, next(iter(offered[key]))) for key in offered})

    def ruleset(self, setup: Setup, endless: bool = False) -> Ruleset:
        chosen = {
            # A reloaded mod may no longer offer what was picked.
            key: values.get(setup.choices.get(key, ""), next(iter(values.values())))
            for key, values in self.catalog.choices_of(setup.mode).items()
        }
        return replace(self.catalog.ruleset(setup.mode, self.settings, chosen), endless=endless)

    def has_options_on(self, setup: Setup) -> bool:
        """Such a round sets no record."""
        return any(setup.choices.get(mod) == "on" for mod in self.catalog.optional)

    def board_of_lives(self, setup: Setup) -> str:
        """The name of the list of the best lives under the same rules."""
        return setup.mode + self._other_rules(setup, own_settings=True)

    def board_of_times(self, setup: Setup, choice: str) -> str:
        """Likewise for times with the same choice. No built-in game's setting changes a time."""
        is_a_mod = self._mod_of(setup) in self.catalog.versions
        rules = self._other_rules(setup, own_settings=is_a_mod)
        return f"{setup.mode}/{choice}={setup.choices.get(choice)}{rules}"

    def _other_rules(self, setup: Setup, own_settings: bool) -> str:
        """It is asked for at every death, so it is worked out once."""
        if (key := (setup.mode, *setup.choices.items(), own_settings)) not in self._digests:
            self._digests[key] = self._digest_of_rules(setup, own_settings)
        return self._digests[key]

    def _digest_of_rules(self, setup: Setup, own_settings: bool) -> str:
        """Empty for a mode as it comes. Otherwise a digest of the mods and settings that differ."""
        catalog, own = self.catalog, self._mod_of(setup)
        off = {mod for mod in catalog.optional if setup.choices.get(mod) != "on"}
        mods = sorted(catalog.changers_of(setup.mode) - off - {own})
        versions = [(mod, catalog.versions.get(mod)) for mod in mods]
        settings = [self._changed_settings(mod) for mod in ([own, *mods] if own_settings else mods)]
        if not (mods or any(settings)):
            return ""
        return "#" + hashlib.sha256(repr((versions, settings)).encode()).hexdigest()[:8]

    def _mod_of(self, setup: Setup) -> str:
        """Empty if a reload has taken the mode away from a match that is still being played."""
        return self._modes[setup.mode].mod if setup.mode in self._modes else ""

    def _changed_settings(self, mod: str) -> dict[str, object]:
        """A room's seats make no odds better or worse."""
        if mod not in self.settings:
            return {}
        chosen, usual = asdict(self.settings[mod]), asdict(self.catalog.settings[mod]())
        return {
            key: value for key, value in chosen.items() if key != "seats" and value != usual[key]
        }

    def _read(self) -> None:
        catalog = self.catalog = self._loader.catalog
        self.settings = self._configuration.for_mods(catalog)
        self._modes = {name: catalog.mode(name, self.settings) for name in catalog.modes}
        self._digests: dict[object, str] = {}
        self._games: dict[tuple[str | None, bool], Games] = {}
        self.files = {file.digest: file for file in catalog.files.values() if file}
        settings = tuple(self.settings.values())
        for mode in catalog.modes:
            offer(catalog.systems(mode), settings)  # for its warnings, now and not in a round
        systems = (entry for mode in catalog.modes for entry in catalog.systems(mode))
        rules = (rule_of(entry.kind) for entry in systems if entry.side != "client")
        programs = (rule.program(settings) for rule in rules if rule)
        for program in filter(None, programs):
            compile_soon(program)

    def _list_games(self, playing: str | None, with_class: bool) -> Games:
        catalog, texts = self.catalog, texts_in(self.catalog, playing)
        for language, titles in class_titles(catalog).items() if with_class else ():
            texts.setdefault(language, {}).update(titles)
        modes = [m for m in catalog.modes.values() if with_class or catalog.is_in(m.mod, None)]
        files = {name: file for name, file in catalog.files_in(playing).items() if file}
        return Games(
            tuple(self._game(each.name) for each in modes if each.listed),
            texts,
            tuple(self._game(each.name) for each in modes if not each.listed),
            {name: file.digest for name, file in files.items()},
            tuple(name for name, file in files.items() if file.content_type == MP3),
        )

    def _game(self, mode: str) -> Game:
        choices = {key: tuple(names) for key, names in self.catalog.choices_of(mode).items()}
        is_of_class = self._modes[mode].mod in self.catalog.class_games
        return Game(mode, self._modes[mode].bots, choices, is_of_class)


def _mode_among(names: Collection[str], name: str) -> str:
    if name not in names:
        raise RefusedError("ERR_MODE_NOT_FOUND", mode=name, names=", ".join(names))
    return name
