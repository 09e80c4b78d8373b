"""Keeps a data folder to one server. The system lets go of the lock however that one ends."""

import contextlib
from pathlib import Path

import filelock


class FolderInUseError(OSError):
    pass


class FolderLock:
    def __init__(self, folder: Path, owner: str) -> None:
        """`owner` is how a second server names this one."""
        self._lock = filelock.FileLock(folder / "server.lock", thread_local=False)
        self._owner_file, self._owner = folder / "server.txt", owner
        self._locked_number: tuple[int, int] | None = None

    def hold(self) -> None:
        """Raises OSError."""
        if self._lock.is_locked and self._file_number() == self._locked_number:
            return
        self._lock.release()  # a drive has turned up since, with a folder of its own
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            other = "another server"
            with contextlib.suppress(OSError):
                other = self._owner_file.read_text("utf-8", "replace") or other
            raise FolderInUseError(
                0, f"{other} is using that folder. Stop it, or choose another --data folder"
            ) from None
        except OSError as error:
            if error.errno:
                raise
            # filelock's own refusal of a reparse point, which a file in OneDrive can be.
            advice = "A folder that OneDrive syncs cannot be locked: choose another with --data"
            raise OSError(0, f"{error}. {advice}") from None
        self._locked_number = self._file_number()
        with contextlib.suppress(OSError):
            self._owner_file.write_text(self._owner, "utf-8")

    def release(self) -> None:
        self._lock.release()

    def _file_number(self) -> tuple[int, int] | None:
        with contextlib.suppress(FileNotFoundError):
            facts = Path(self._lock.lock_file).stat()
            return facts.st_dev, facts.st_ino
        return None
