"""Records and events on disk: SQLite, written from a thread of its own."""

import contextlib
import errno
import logging
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path

from server.storage.event_rows import EventRows
from server.storage.lock import FolderLock
from server.storage.records import KEPT, Record
from server.storage.replays import StoredReplay

log = logging.getLogger(__name__)
FILE_NAME = "records.sqlite3"
WRITE_SECONDS = 0.4

# Step n takes a database from schema version n to n + 1. Released steps never change.
MIGRATIONS = (
    """CREATE TABLE records (
        board TEXT NOT NULL,
        name TEXT NOT NULL,
        player_id INTEGER NOT NULL,
        score INTEGER NOT NULL,
        set_at REAL NOT NULL,
        PRIMARY KEY (board, name)
    )""",
    "CREATE TABLE events (code TEXT PRIMARY KEY, state BLOB NOT NULL)",
    """CREATE TABLE replays (
        board TEXT NOT NULL,
        name TEXT NOT NULL,
        course TEXT NOT NULL,
        seconds REAL NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (board, name)
    )""",
)
_SAVE = """INSERT INTO records VALUES (?, ?, ?, ?, ?) ON CONFLICT (board, name) DO UPDATE
    SET player_id = excluded.player_id, score = excluded.score, set_at = excluded.set_at
    WHERE excluded.score > score"""
_TRIM = """DELETE FROM records WHERE rowid IN
    (SELECT rowid FROM records WHERE board = ? ORDER BY score DESC, set_at LIMIT -1 OFFSET ?)"""
_SAVE_REPLAY = """INSERT INTO replays VALUES (?, ?, ?, ?, ?) ON CONFLICT (board, name) DO UPDATE
    SET course = excluded.course, seconds = excluded.seconds, data = excluded.data
    WHERE excluded.seconds < seconds OR excluded.course != course"""
_TRIM_REPLAYS = """DELETE FROM replays WHERE board = :board AND rowid NOT IN (SELECT rowid
    FROM replays WHERE board = :board AND course = :course ORDER BY seconds LIMIT :most)"""


class DatabaseError(Exception):
    pass


class Database:
    """While the disk is full or read-only, what is new waits in memory and is tried again."""

    def __init__(self, folder: Path, owner: str | None = None) -> None:
        """With an `owner`, it keeps the folder to itself."""
        self.path = folder / FILE_NAME
        self.failing = False
        self.stored: list[Record] = []
        self.stored_replays: list[StoredReplay] = []
        self.stored_events: dict[str, bytes] = {}
        self._folder_lock = FolderLock(folder, owner) if owner else None
        self._unsaved: dict[tuple[type, str, str], Record | StoredReplay] = {}
        self._unsaved_events: dict[str, bytes | None] = {}
        self._events_in_hand = False  # the writer has taken some, and has not finished
        self._lock = threading.Lock()
        self._urgent = threading.Event()
        self._closing = False
        try:
            self._read()
        except (OSError, sqlite3.Error) as error:
            if not _may_pass(error):
                raise DatabaseError(f"cannot open {self.path}: {_cause(error)}") from None
            self._report(error)
        self._event_rows = EventRows(self.stored_events)
        self._thread = threading.Thread(target=self._keep_writing, daemon=True)
        self._thread.start()

    def is_saving(self) -> bool:
        """Whether an event is on its way to a disk that takes writes."""
        with self._lock:
            return bool(self._unsaved_events or self._events_in_hand) and not self.failing

    def save(self, record: Record | StoredReplay) -> None:
        with self._lock:
            self._unsaved[type(record), record.board, record.name] = record

    def save_event(self, code: str, state: bytes | None) -> None:
        """None forgets it."""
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
        if self._unsaved or self._unsaved_events:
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
            self.stored = [Record(*row) for row in connection.execute("SELECT * FROM records")]
            replays = connection.execute("SELECT * FROM replays")
            self.stored_replays = [StoredReplay(*row) for row in replays]
            self.stored_events = dict(connection.execute("SELECT * FROM events ORDER BY rowid"))
            # A write that changes nothing, so that a read-only disk is reported at the start.
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _hold_folder(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self._folder_lock:
            self._folder_lock.hold()

    @contextlib.contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """Anew each time, since a connection that was opened read-only stays so."""
        with contextlib.closing(sqlite3.connect(self.path)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise sqlite3.NotSupportedError(
                    f"it has schema version {version}, and this server knows "
                    f"{len(MIGRATIONS)}: upgrade Eraser, or choose another --data folder"
                )
            for number, step in enumerate(MIGRATIONS[version:], version + 1):
                connection.executescript(f"BEGIN; {step}; PRAGMA user_version = {number}; COMMIT")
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
            events, self._unsaved_events = self._unsaved_events, {}
            self._events_in_hand = bool(events)
        if not (batch or events):
            return
        try:
            self._hold_folder()
            with self._opened() as connection:
                for each in batch.values():
                    if isinstance(each, Record):
                        connection.execute(_SAVE, each)
                    else:
                        connection.execute(_SAVE_REPLAY, each)
                        connection.execute(_TRIM_REPLAYS, each._asdict() | {"most": KEPT})
                connection.executemany(_TRIM, {(each.board, KEPT) for each in batch.values()})
                rows = self._event_rows.after_writing(connection, events)
        except (OSError, sqlite3.Error) as error:
            with self._lock:
                self._unsaved = batch | self._unsaved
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
                "Cannot write %s: %s. Records and events wait in memory.", self.path, _cause(error)
            )
        self.failing = True


def _may_pass(error: Exception) -> bool:
    """The disk's state, as against a wrong path or a damaged file."""
    if isinstance(error, OSError):
        return error.errno in (errno.EACCES, errno.EDQUOT, errno.ENOSPC, errno.EPERM, errno.EROFS)
    name = getattr(error, "sqlite_errorname", "")
    return any(part in name for part in ("CANTOPEN", "FULL", "IOERR", "READONLY"))


def _cause(error: Exception) -> object:
    return error.strerror if isinstance(error, OSError) else error
