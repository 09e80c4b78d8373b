"""Where Eraser keeps what must last."""

import itertools
import logging
import os
import sys
from pathlib import Path

import platformdirs

from game.common.files import cause_of

log = logging.getLogger(__name__)
VARIABLE = "ERASER_DATA"  # The portable folder sets it, so that records travel with the stick.
# Microsoft Store's Python puts what is written under AppData here, and deletes it on uninstall.
_STORE_COPIES = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/eraser"


def data_folder() -> Path:
    if chosen := os.environ.get(VARIABLE):
        return Path(chosen)
    usual = platformdirs.user_data_path("eraser", appauthor=False)
    if sys.platform == "win32":
        return lasting_folder(usual, Path.home(), "WindowsApps" in Path(sys.base_prefix).parts)
    return usual


def config_folder() -> Path:
    if sys.platform == "win32" or os.environ.get(VARIABLE):
        return data_folder()
    return platformdirs.user_config_path("eraser", appauthor=False)


def cache_folder() -> Path:
    """For what can be made again."""
    if os.environ.get(VARIABLE):
        return data_folder() / "cache"
    name = "eraser-cache" if sys.platform == "win32" else "eraser"  # or it is in the data folder
    return platformdirs.user_cache_path(name, appauthor=False)


def lasting_folder(usual: Path, home: Path, is_from_the_store: bool) -> Path:
    """The `usual` one under AppData, unless the Store's Python is or has been at work. Then it is
    one that every Python sees, and what there is so far is moved into it."""
    lasting, hidden = home / "Eraser data", list(usual.parent.glob(_STORE_COPIES))
    if not (lasting.exists() or hidden or is_from_the_store):
        return usual
    found = {each.resolve() for each in (usual, *hidden) if each.is_dir()}
    for folder in sorted(found, key=_last_played, reverse=True):
        # The first becomes the new folder, and the others lie whole inside it.
        places = itertools.chain([lasting], (lasting / f"older-{n}" for n in itertools.count(1)))
        place = next(each for each in places if not each.exists())
        try:
            folder.rename(place)  # All or nothing, and Windows refuses while a server uses it.
            log.info("Your records have moved from %s to %s", folder, place)
        except OSError as error:
            log.warning("Cannot move %s to %s yet: %s", folder, place, cause_of(error))
            if not lasting.exists():
                return folder
    return lasting


def _last_played(folder: Path) -> list[float]:
    """A class's records count before those of playing alone."""
    records = folder / "records.sqlite3", folder / "solo" / "records.sqlite3"
    return [each.stat().st_mtime if each.exists() else 0 for each in records]
