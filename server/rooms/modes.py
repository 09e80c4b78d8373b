"""The games that this server offers: its mods, with the host's settings."""

import hashlib
from collections.abc import Collection, Mapping

from msgspec.structs import asdict

from game.engine.ecs.ruleset import Mode, Ruleset
from game.engine.media.mod_file import MP3
from game.engine.mods.loader import Loader
from game.engine.mods.texts import class_titles, texts_in
from netcode.protocol.notices import Game, Games
from server.matches.context import Setup
from server.matches.prediction import prepare
from server.refusal import RefusedError
from server.rooms.remote_game import RemoteGame
from server.settings import Configuration


class ModeRegistry:
    def __init__(self, configuration: Configuration, loader: Loader) -> None:
        configuration.check_names(loader.catalog, [source.name for source in loader.problems])
        self._configuration, self._loader = configuration, loader
        self.remote: dict[str, RemoteGame] = {}  # by mode
        self._games: dict[tuple[str | None, bool], Games] = {}
        self._read()

    def __contains__(self, mode: str) -> bool:
        return mode in self._modes or mode in self.remote

    def set_remote(self, mode: str, game: RemoteGame | None) -> None:
        changed = [each for each in (self.remote.get(mode), game) if each]
        if game:
            self.remote[mode] = game
        else:
            self.remote.pop(mode, None)
        is_listed = any(each.mode.listed for each in changed)
        self._games = {} if is_listed else {k: v for k, v in self._games.items() if k[0] != mode}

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
        if remote := self.remote.get(name):
            return remote.mode
        return self._modes[_mode_among(self._modes, name)]

    def games(self, playing: str | None, with_class: bool) -> Games:
        """The list of games, with the texts and files that are needed while `playing` one. It is
        the same object until the mods change. A class's games show their authors' names."""
        catalog = self.catalog
        is_of_class = playing in catalog.modes and catalog.modes[playing].mod in catalog.class_games
        if not (is_of_class or playing in self.remote):
            playing = None
        if (playing, with_class) not in self._games:
            self._games[playing, with_class] = self._list_games(playing, with_class)
        return self._games[playing, with_class]

    def set_up(
        self,
        mode: str,
        choices: Mapping[str, str] = {},
        in_event: bool = False,
        language: str = "",
        own: str = "",
    ) -> Setup:
        """Checks what was chosen, and gives the rest their defaults. That of the choice "language"
        is the chooser's own, if the game offers it. `own` is a remote game that is not listed."""
        remote = (name for name, game in self.remote.items() if game.mode.listed or name == own)
        playable = [*self.catalog.playable(in_event), *remote]
        name = _mode_among(playable, self.catalog.find_mode(mode.strip().lower()))
        offered = self._choices_of(name)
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
        return self.catalog.ruleset(setup.mode, self.settings, setup.choices, endless)

    def options_on(self, setup: Setup) -> tuple[str, ...]:
        """A round with any sets no record."""
        return tuple(mod for mod in self.catalog.optional if setup.choices.get(mod) == "on")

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
        self._games = {}
        self.files = {file.digest: file for file in catalog.files.values() if file}
        prepare(catalog, tuple(self.settings.values()))

    def _list_games(self, playing: str | None, with_class: bool) -> Games:
        catalog, texts = self.catalog, texts_in(self.catalog, playing)
        modes = [m for m in catalog.modes.values() if with_class or catalog.is_in(m.mod, None)]
        files = {name: file for name, file in catalog.files_in(playing).items() if file}
        digests = {name: file.digest for name, file in files.items()}
        long_sounds = tuple(name for name, file in files.items() if file.content_type == MP3)
        listed = [each.name for each in modes if each.listed]
        more_texts = [class_titles(catalog)] if with_class else []
        for name, game in self.remote.items():
            if name == playing or (with_class and game.mode.listed):
                listed.append(name)
                more_texts.append(game.listing)
            if name == playing:
                more_texts.append(game.texts)
                digests, long_sounds = digests | game.files, long_sounds + game.long_sounds
        for more in more_texts:
            for language, by_key in more.items():
                texts.setdefault(language, {}).update(by_key)
        only_for_events = (each.name for each in modes if not each.listed)
        games, event_games = (tuple(map(self._game, each)) for each in (listed, only_for_events))
        return Games(games, texts, event_games, digests, long_sounds)

    def _game(self, mode: str) -> Game:
        is_of_class = mode in self.remote or self._modes[mode].mod in self.catalog.class_games
        known = self.mode(mode)
        return Game(mode, known.bots, self._choices_of(mode), is_of_class, known.controls)

    def _choices_of(self, mode: str) -> dict[str, tuple[str, ...]]:
        if remote := self.remote.get(mode):
            return remote.choices
        return {key: tuple(names) for key, names in self.catalog.choices_of(mode).items()}


def _mode_among(names: Collection[str], name: str) -> str:
    if name not in names:
        raise RefusedError("ERR_MODE_NOT_FOUND", mode=name, names=", ".join(names))
    return name
