"""Loads a project from its files, in the way that --games does."""

import logging
import shutil
import sys
from pathlib import Path

from game import components
from game.engine.media.mod_file import PNG, WAV, ModFile, is_a_sound
from game.engine.mods.catalog import Catalog
from game.engine.mods.loader import Loader
from netcode.protocol.worker import Declaration, Load
from server.matches.prediction import prepare

log = logging.getLogger(__name__)
FOLDER = "project"  # as notes name it


class Game:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.settings = catalog, catalog.configure({})
        self.mode = catalog.mode(next(iter(catalog.modes)), self.settings)
        prepare(catalog, tuple(self.settings.values()))

    def declaration(self) -> Declaration:
        catalog, mode = self.catalog, self.mode
        texts: dict[str, dict[str, str]] = {}
        for _, language, more in catalog.translations:
            texts.setdefault(language, {}).update(more)
        return Declaration(
            name=mode.plain_name,
            about=catalog.class_games[mode.mod].about,
            seats=mode.seats,
            min_players=mode.min_players,
            max_players=mode.max_players,
            controls=catalog.controls(mode.name),
            bots=mode.bots,
            fill=mode.fill,
            bot_names=mode.bot_names,
            teams=mode.teams,
            choices={key: tuple(names) for key, names in catalog.choices_of(mode.name).items()},
            texts=texts,
            files=tuple(catalog.files_in(mode.name)),
        )


def load(order: Load, games: Path) -> Game | None:
    """If it cannot be played, the engine's log says why."""
    shutil.rmtree(folder := games / "pupil" / FOLDER, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, text in (order.texts | dict.fromkeys(order.media, "")).items():
        (folder / name).write_text(text, "utf-8")
    sys.dont_write_bytecode = True  # It is checked by whole seconds, and could hide an edit.
    code = [name for name in order.texts if name.endswith(".py")]
    if not any("def setup(" in order.texts[name] for name in code):
        # It still runs, so that a first print("Hello") is seen.
        Loader(components, {}, _stand_in_for, [folder / name for name in code[:1]], installed=False)
        log.warning("A game needs def setup(mod):, which calls mod.add_mode. Each starter has one.")
        return None
    loader = Loader(components, {}, _stand_in_for, (), installed=False, games=[games])
    return Game(loader.catalog) if loader.catalog.modes and not loader.problems else None


def _stand_in_for(path: Path) -> ModFile:
    """The server has the picture or the sound, and a match needs only to know that."""
    return ModFile.of(WAV if is_a_sound(path.name) else PNG, path.read_bytes())
