"""The host's choices that outlast a restart: host.json, in the data folder."""

import logging
import secrets
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal

import msgspec

import assets
from game.files import SettingsError, replace_file

log = logging.getLogger(__name__)


def _starting_words() -> list[str]:
    return (assets.FOLDER / "rude_words.txt").read_text("utf-8").split()


class HostPreferences(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1] = 1
    join_password: str = ""
    filter_names: bool = False
    words: list[str] = msgspec.field(default_factory=_starting_words)
    secret: str = msgspec.field(default_factory=secrets.token_hex)  # signs the browsers' passes


class HostFile:
    """It never writes over a file that it has not read."""

    def __init__(self, path: Path | None = None) -> None:
        """Without a `path`, nothing is kept."""
        self.values, self._path, self._was_read = HostPreferences(), path, False
        self._writer = ThreadPoolExecutor(1, "host-file")
        try:
            if path:
                self.values = msgspec.json.decode(path.read_text("utf-8-sig"), type=HostPreferences)
                self._was_read = True
        except FileNotFoundError:
            pass
        except OSError as error:
            log.error("%s: %s. There is no join password and no filter.", path, error.strerror)
        except (ValueError, msgspec.MsgspecError) as error:
            raise SettingsError(f"{path}: {error}. Mend it, or delete it") from None

    def save(self) -> None:
        if self._path:
            data = msgspec.json.format(msgspec.json.encode(self.values))
            self._writer.submit(self._write, self._path, data)

    def close(self) -> None:
        self._writer.shutdown()

    def _write(self, path: Path, data: bytes) -> None:
        try:
            if path.exists() and not self._was_read:
                log.warning("%s could not be read at the start, and is left as it is", path)
                return
            replace_file(path, data)
            self._was_read = True
        except OSError as error:
            log.warning("Cannot save %s: %s", path, error.strerror)
