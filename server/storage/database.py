"""Records and events on disk: SQLite, written from a thread of its own."""

import contextlib
import errno
import logging
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path

from game.common.files import cause_of
from server.storage import schema
from server.storage.event_rows import EventRows
from server.storage.lock import FolderLock
from server.storage.store import Key, Memory, Record, Row, Store, StoredReplay, key_of

log = logging.getLogger(__name__)
FILE_NAME = "records.sqlite3"
WRITE_SECONDS = 0.4
CAN_WAIT = Record | StoredReplay | Memory  # for that long, since they come in floods


class DatabaseError(Exception):
    pass


class Database(Store):
    """While the disk is full or read-only, what is new waits in memory and is tried again."""

    def __init__(self, folder: Path, owner: str | None = None) -> None:
        """With an `owner`, it keeps the folder to itself."""
        super().__init__()
        self.path = folder / FILE_NAME
        self.failing = False
        self._folder_lock = FolderLock(folder, owner) if owner else None
        self._unsaved: dict[Key, Row] = {}
        self._unwanted: dict[Key, Row] = {}  # deleted first, since a row may have come anew
        self._unsaved_events: dict[str, bytes | None] = {}
        self._events_in_hand = False  # the writer has taken some, and has not finished
        self._lock = threading.Lock()
        self._urgent = threading.Event()
        self._closing = False
        try:
            self._read()
        except (OSError, sqlite3.Error) as error:
            if not _may_pass(error):
                raise DatabaseError(f"cannot open {self.path}: {cause_of(error)}") from None
            self._report(error)
        self._event_rows = EventRows(self.events)
        self._thread = threading.Thread(target=self._keep_writing, daemon=True)
        self._thread.start()

    def is_saving(self) -> bool:
        with self._lock:
            return bool(self._unsaved_events or self._events_in_hand) and not self.failing

    def save(self, row: Row) -> None:
        with self._lock:
            self._unsaved[key_of(row)] = row
        if not isinstance(row, CAN_WAIT):
            self._urgent.set()

    def forget(self, row: Row) -> None:
        with self._lock:
            self._unsaved.pop(key_of(row), None)
            self._unwanted[key_of(row)] = row
        if not isinstance(row, CAN_WAIT):
            self._urgent.set()

    def save_event(self, code: str, state: bytes | None) -> None:
        with self._lock:
            self._unsaved_events[code] = state
        self._urgent.set()

    def close(self) -> None:
        """Raises DatabaseError if anything is left unsaved."""
        self._closing = True
        self._urgent.set()
        self._thread.join()
        self._write()
        if self._folder_lock:
            self._folder_lock.release()
        if self._unsaved or self._unwanted or self._unsaved_events:
            raise DatabaseError(f"the newest results could not be saved in {self.path}")

    def _read(self) -> None:
        try:
            self._hold_folder()
        except OSError as error:
            if not _may_pass(error):  # or else it can still be read
                raise
        if self.path.exists() and not self.path.stat().st_size:
            log.warning(
                "%s is empty, as a failed copy or a full disk leaves it. Starting with no records "
                "or events: to restore a backup, stop the server first.",
                self.path,
            )
        with self._opened() as connection:
            self.rows = {key_of(row): row for row in schema.read_rows(connection)}
            self.events = dict(connection.execute("SELECT * FROM events ORDER BY rowid"))
            # A write that changes nothing, so that a read-only disk is reported at the start.
            connection.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def _hold_folder(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self._folder_lock:
            self._folder_lock.hold()

    @contextlib.contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """Anew each time, since a connection that was opened read-only stays so."""
        with contextlib.closing(sqlite3.connect(self.path)) as connection:
            connection.execute("PRAGMA secure_delete = ON")  # a deleted name is gone from the file
            schema.migrate(connection)
            with connection:
                yield connection

    def _keep_writing(self) -> None:
        while not self._closing:
            self._urgent.wait(WRITE_SECONDS)
            self._urgent.clear()
            self._write()

    def _write(self) -> None:
        with self._lock:
            batch, self._unsaved = self._unsaved, {}
            unwanted, self._unwanted = self._unwanted, {}
            events, self._unsaved_events = self._unsaved_events, {}
            self._events_in_hand = bool(events)
        if not (batch or unwanted or events):
            return
        try:
            self._hold_folder()
            with self._opened() as connection:
                for row in unwanted.values():
                    schema.delete_row(connection, row)
                for row in batch.values():
                    schema.write_row(connection, row)
                rows = self._event_rows.after_writing(connection, events)
        except (OSError, sqlite3.Error) as error:
            with self._lock:
                wanted = {key: row for key, row in batch.items() if key not in self._unwanted}
                self._unsaved, self._unwanted = wanted | self._unsaved, unwanted | self._unwanted
                self._unsaved_events = events | self._unsaved_events
            self._report(error)
        else:
            self._event_rows = rows
            if self.failing:
                log.info("Records and events are being saved again")
            self.failing = False
        self._events_in_hand = False

    def _report(self, error: Exception) -> None:
        if not self.failing:
            log.error(
                "Cannot write %s: %s. Records and events wait in memory.",
                self.path,
                cause_of(error),
            )
        self.failing = True


def _may_pass(error: Exception) -> bool:
    """The disk's state, as against a wrong path or a damaged file."""
    if isinstance(error, OSError):
        return error.errno in (errno.EACCES, errno.EDQUOT, errno.ENOSPC, errno.EPERM, errno.EROFS)
    name = getattr(error, "sqlite_errorname", "")
    return any(part in name for part in ("CANTOPEN", "FULL", "IOERR", "READONLY"))
