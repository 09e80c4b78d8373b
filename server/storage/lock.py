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

    def hold(self) -> None:
        """Raises OSError."""
        if self._lock.is_locked:
            return
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            other = "another server"
            with contextlib.suppress(OSError):
                other = self._owner_file.read_text("utf-8", "replace") or other
            raise FolderInUseError(
                0, f"{other} is using that folder. Stop it, or choose another --data folder"
            ) from None
        with contextlib.suppress(OSError):
            self._owner_file.write_text(self._owner, "utf-8")

    def release(self) -> None:
        self._lock.release()
