"""Finds the games that a class has handed in, in a folder for each pupil."""

import functools
import hashlib
import logging
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from game.common.labels import printable
from game.engine.mods.sources import Source, is_mod

log = logging.getLogger(__name__)
DEEPEST = 3  # folders within a pupil's, as unpacking a zip file makes them
LONGEST_AUTHOR = 30


def discover_games(folders: Iterable[Path]) -> list[Source]:
    """Each is named by its file, and by a digest that stays the same while it is not moved. So
    thirty can be called coins, and no id gives a pupil's name away."""
    sources = []
    for folder in _with_zips(each.expanduser().resolve() for each in folders):
        if not (found := list(_games_in(folder, DEEPEST + 1) if folder.is_dir() else ())):
            log.warning("%s holds no game. Give each pupil a folder in it", folder)
        for pupil in filter(_may_hold_a_game, sorted(folder.iterdir()) if found else ()):
            if not any(path.is_relative_to(pupil) for path in found):
                log.warning("%s holds no game: no .py file there has def setup(mod)", pupil.name)
        for path in found:
            parts = path.relative_to(folder).parts
            digest = hashlib.sha256("/".join(parts).encode(errors="replace")).hexdigest()[:6]
            author = printable(parts[0])[:LONGEST_AUTHOR] if (folder / parts[0]).is_dir() else ""
            stem = "game" if path.stem == parts[0] else re.sub(r"\W", "_", path.stem.lower())
            sources.append(Source(f"{stem}_{digest}", path, author=author))
    return sources


def _with_zips(given: Iterable[Path]) -> Iterator[Path]:
    """A zip file, as the Studio makes them, stands for the folder that it holds."""
    for path in given:
        inside = sorted(path.iterdir()) if path.is_dir() else [path]
        zips = [each for each in inside if each.suffix.lower() == ".zip" and each.is_file()]
        if not zips or any(map(_may_hold_a_game, inside)) or any(map(is_mod, inside)):
            yield path
        for each in zips:
            try:
                yield Path(_unpacked(each, each.stat().st_mtime_ns).name)
            except (OSError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
                log.warning("%s cannot be unpacked: %s", each, error)


@functools.cache
def _unpacked(path: Path, saved_at: int) -> tempfile.TemporaryDirectory[str]:
    """The cache keeps the folder until the program ends."""
    folder = tempfile.TemporaryDirectory(prefix="eraser-games-")
    with zipfile.ZipFile(path) as archive:
        archive.extractall(folder.name)
    return folder


def _games_in(folder: Path, depth: int) -> Iterator[Path]:
    """A file with no setup is one that a game imports."""
    for path in sorted(folder.iterdir(), key=lambda each: each.name.casefold()):
        code = path / "__init__.py" if path.is_dir() else path
        if is_mod(path) and b"def setup(" in code.read_bytes():
            yield path
        elif depth and _may_hold_a_game(path):
            yield from _games_in(path, depth - 1)


def _may_hold_a_game(path: Path) -> bool:
    """Unlike a hidden folder, or one of libraries that a pupil has installed."""
    has_libraries = path.name == "site-packages" or (path / "pyvenv.cfg").exists()
    return path.is_dir() and not (has_libraries or path.name.startswith((".", "_")))
