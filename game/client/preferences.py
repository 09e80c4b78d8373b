"""What the desktop client remembers, in a JSON file in the user's config folder."""

import logging
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import platformdirs
from msgspec import Meta

from game.common.files import replace_file
from netcode.protocol.display import Style

log = logging.getLogger(__name__)


class Preferences(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1] = 1
    address: str = ""
    language: str | None = None
    muted: bool = False
    # By NAME@HOST:PORT, so that a server knows this player again.
    tokens: dict[str, str] = {}
    flat: bool = False  # in the place of a game's perspective view
    north_up: bool = False
    style: Style | None = None
    keys: dict[str, int] = {}  # by action, those that the player has rebound
    steering_radius: Annotated[float, Meta(ge=10, le=300)] = 100
    frame_rate: Annotated[int, Meta(ge=20, le=500)] = 120


class PreferencesFile:
    def __init__(self, path: Path | None = None) -> None:
        self._path = path or platformdirs.user_config_path("eraser", False) / "client.json"
        self._may_write = True
        self.values = Preferences()
        try:
            self.values = msgspec.json.decode(self._path.read_text("utf-8-sig"), type=Preferences)
        except FileNotFoundError:
            pass
        except (OSError, ValueError, msgspec.MsgspecError) as error:
            # It may be a newer release's, or hold a typing slip. Either way it is not ours to lose.
            log.warning(
                "%s: %s. Using the defaults, and leaving the file alone.", self._path, error
            )
            self._may_write = False

    def save(self) -> None:
        if not self._may_write:
            return
        try:
            replace_file(self._path, msgspec.json.format(msgspec.json.encode(self.values)))
        except OSError as error:
            log.warning("Cannot save %s: %s", self._path, error.strerror)
