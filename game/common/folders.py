"""Where Eraser keeps what must last."""

import logging
import os
import shutil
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


def lasting_folder(usual: Path, home: Path, is_from_the_store: bool) -> Path:
    """The `usual` one under AppData, unless the Store's Python is or has been at work. Then it is
    one that every Python sees, and what there is so far is moved into it."""
    lasting, hidden = home / "Eraser data", list(usual.parent.glob(_STORE_COPIES))
    if lasting.exists():
        return lasting
    if not (hidden or is_from_the_store):
        return usual
    found = {each.resolve() for each in (usual, *hidden) if each.is_dir()}
    try:
        _gather(sorted(found, key=_last_played, reverse=True), lasting)
    except OSError as error:
        log.warning("Cannot move your records to %s yet: %s", lasting, cause_of(error))
        return usual
    return lasting


def _last_played(folder: Path) -> float:
    return max((each.stat().st_mtime for each in folder.rglob("records.sqlite3")), default=0)


def _gather(folders: list[Path], into: Path) -> None:
    """The first becomes the new folder, and the others lie whole inside it. Nothing is deleted
    before all is copied."""
    draft = into.with_name(f"{into.name} (copying)")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    for number, folder in enumerate(folders):
        shutil.copytree(folder, draft / f"older-{number}" if number else draft, dirs_exist_ok=True)
    draft.rename(into)
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
        log.info("Your records have moved from %s to %s", folder, into)
