"""The host's choices that outlast a restart: host.json, in the data folder."""

import concurrent.futures
import logging
import secrets
from pathlib import Path

import msgspec

import assets
from game.common.files import SettingsError, cause_of, replace_file, unused_name
from game.common.names import random_code

log = logging.getLogger(__name__)
VERSION = 2
WAIT_SECONDS = 0.5  # for the disk, before play goes on without it


def _starting_words() -> list[str]:
    return (assets.FOLDER / "rude_words.txt").read_text("utf-8").split()


class HostPreferences(msgspec.Struct, forbid_unknown_fields=True):
    """Version 1 ended at `secret`, and opens with the defaults for the rest."""

    version: int = VERSION
    join_password: str = ""
    filter_names: bool = True
    words: list[str] = msgspec.field(default_factory=_starting_words)
    secret: str = msgspec.field(default_factory=secrets.token_hex)  # signs the browsers' passes
    password_set_at: float = 0.0  # Unix time. In a cluster, the latest password holds
    allowed_names: list[str] = []
    new_rooms: bool = True
    arena: bool = True
    studio: bool = False


class _Versioned(msgspec.Struct):
    version: int = 1


class HostFile:
    """The server never starts more open than the host left it, and never writes over a file that
    it has not read."""

    def __init__(self, path: Path | None = None) -> None:
        """Without a `path`, nothing is kept."""
        self.values = HostPreferences()
        self.is_lost = False  # the file could not be read, so the join password is made up
        self.failing = False
        self.folder = str(path.parent.resolve()) if path else ""
        self._path, self._on_disk = path, b""
        self._writer = concurrent.futures.ThreadPoolExecutor(1, "host-file")
        try:
            if path:
                self._read(path)
        except FileNotFoundError:
            pass
        except (OSError, UnicodeError, msgspec.MsgspecError) as error:
            self.values.join_password, self.is_lost = random_code() + random_code(), True
            log.error("Cannot read %s (%s), so there is a new join password", path, cause_of(error))

    def save(self) -> None:
        """Waits for the disk, so that a crash cannot undo what the console has confirmed."""
        concurrent.futures.wait([self.save_soon()], WAIT_SECONDS)

    def save_soon(self) -> concurrent.futures.Future[None]:
        return self._writer.submit(self._write, self._encoded())

    def close(self) -> None:
        if self.failing:
            self.save_soon()
        self._writer.shutdown()

    def _encoded(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self.values))

    def _read(self, path: Path) -> None:
        text = path.read_text("utf-8-sig")
        if (version := msgspec.json.decode(text, type=_Versioned).version) > VERSION:
            raise SettingsError(
                f"{path} has version {version}, and this server knows {VERSION}: "
                "upgrade Eraser, or choose another --data folder"
            )
        self.values = msgspec.json.decode(text, type=HostPreferences)
        self.values.version = VERSION
        self._on_disk = self._encoded()

    def _write(self, data: bytes) -> None:
        try:
            if self._path and data != self._on_disk:
                if not self._on_disk and self._path.exists():
                    _set_aside(self._path)
                replace_file(self._path, data)
                self._on_disk = data
        except OSError as error:
            if not self.failing:
                log.error("Cannot save %s: %s", self._path, cause_of(error))
            self.failing = True
        else:
            self.failing = False


def _set_aside(path: Path) -> None:
    kept = path.rename(unused_name(path, "unread"))
    log.warning("%s could not be read at the start, and is kept as %s", path, kept.name)
