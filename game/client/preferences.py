"""What the desktop client remembers, in a JSON file in the user's config folder."""

import logging
import shutil
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from game.client.problem import Problem
from game.common.files import cause_of, replace_file, unused_name
from game.common.folders import config_folder
from game.engine.media.mod_file import USUAL_MUSIC_VOLUME
from netcode.protocol.display import Style

log = logging.getLogger(__name__)


class Preferences(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1] = 1
    address: str = ""
    language: str | None = None
    muted: bool = False
    music_volume: Annotated[int, Meta(ge=0, le=100)] = USUAL_MUSIC_VOLUME
    # By NAME@HOST:PORT, so that a server knows this player again.
    tokens: dict[str, str] = {}
    flat: bool = False  # in the place of a game's perspective view
    north_up: bool = False
    style: Style | None = None
    keys: dict[str, int] = {}  # by action, those that the player has rebound
    steering_radius: Annotated[float, Meta(ge=10, le=300)] = 100
    frame_rate: Annotated[int, Meta(ge=20, le=500)] = 120


class PreferencesFile:
    """It never writes over what it has not read, since that is not ours to lose."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or config_folder() / "client.json"
        self._may_write = True
        self.values = Preferences()
        self.problem: Problem | None = None  # for the window to show
        try:
            self._read()
        except FileNotFoundError:
            pass
        except OSError as error:
            self._leave_alone(Problem("settings.unread", file=self._path, cause=cause_of(error)))

    def save(self) -> None:
        if not self._may_write:
            return
        try:
            replace_file(self._path, msgspec.json.format(msgspec.json.encode(self.values)))
        except OSError as error:
            log.warning("Cannot save %s: %s", self._path, cause_of(error))

    def _read(self) -> None:
        try:
            stored = msgspec.json.decode(self._path.read_text("utf-8-sig"), type=dict[str, Any])
        except (ValueError, RecursionError, msgspec.MsgspecError):
            self.problem = Problem("settings.damaged", copy=self._set_aside())
            return
        if isinstance(version := stored.get("version"), int) and version > self.values.version:
            self._leave_alone(Problem("settings.newer", file=self._path))
            return
        good = {key: value for key, value in stored.items() if _is_valid(key, value)}
        self.values = msgspec.convert(good, Preferences)
        if bad := [key for key in stored if key not in good]:
            keys = ", ".join(bad)[:100]
            self.problem = Problem("settings.bad_value", keys=keys, copy=self._set_aside())

    def _set_aside(self) -> Path:
        """The good values are saved at once, so that the next start has nothing to report."""
        copy = shutil.copy(self._path, unused_name(self._path, "damaged"))
        self.save()
        return Path(copy)

    def _leave_alone(self, problem: Problem) -> None:
        self.problem, self._may_write = problem, False


def _is_valid(key: str, value: object) -> bool:
    try:
        msgspec.convert({key: value}, Preferences)
    except msgspec.ValidationError:
        return False
    return True
