"""Records and events on disk: SQLite, written from a thread of its own."""

import logging
import sqlite3
import threading
from pathlib import Path

from server.records import KEPT, Record

log = logging.getLogger(__name__)
FILE_NAME = "records.sqlite3"
WRITE_SECONDS = 0.05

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
)
_SAVE = """INSERT INTO records VALUES (?, ?, ?, ?, ?) ON CONFLICT (board, name) DO UPDATE
    SET player_id = excluded.player_id, score = excluded.score, set_at = excluded.set_at
    WHERE excluded.score > score"""
_TRIM = """DELETE FROM records WHERE rowid IN
    (SELECT rowid FROM records WHERE board = ? ORDER BY score DESC, set_at LIMIT -1 OFFSET ?)"""


class DatabaseError(Exception):
    pass


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self.path, check_same_thread=False)
            self._migrate()
            self.stored = [Record(*r) for r in self._connection.execute("SELECT * FROM records")]
            events = self._connection.execute("SELECT code, state FROM events ORDER BY rowid")
            self.stored_events: dict[str, bytes] = dict(events)
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise DatabaseError(f"cannot open {self.path}: {cause}") from None
        self._unsaved: dict[tuple[str, str], Record] = {}
        self._unsaved_events: dict[str, bytes | None] = {}
        self._lock = threading.Lock()
        self._failing = False
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_writing, daemon=True)
        self._thread.start()

    def save(self, record: Record) -> None:
        with self._lock:
            self._unsaved[record.board, record.name] = record

    def save_event(self, code: str, state: bytes | None) -> None:
        """None forgets it."""
        with self._lock:
            self._unsaved_events[code] = state

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self._write()
        self._connection.close()

    def _migrate(self) -> None:
        (version,) = self._connection.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise DatabaseError(
                f"{self.path} has schema version {version}, and this server knows "
                f"{len(MIGRATIONS)}: upgrade Eraser, or choose another --data folder"
            )
        for number, step in enumerate(MIGRATIONS[version:], version + 1):
            self._connection.executescript(f"BEGIN; {step}; PRAGMA user_version = {number}; COMMIT")

    def _keep_writing(self) -> None:
        while not self._closing.wait(WRITE_SECONDS):
            self._write()

    def _write(self) -> None:
        with self._lock:
            batch, self._unsaved = self._unsaved, {}
            events, self._unsaved_events = self._unsaved_events, {}
        if not (batch or events):
            return
        try:
            with self._connection:
                self._connection.executemany(_SAVE, batch.values())
                self._connection.executemany(_TRIM, {(board, KEPT) for board, _ in batch})
                for code, state in events.items():
                    self._connection.execute("DELETE FROM events WHERE code = ?", [code])
                    if state is not None:
                        self._connection.execute("INSERT INTO events VALUES (?, ?)", [code, state])
        except sqlite3.Error as error:
            with self._lock:
                self._unsaved = batch | self._unsaved
                self._unsaved_events = events | self._unsaved_events
            if not self._failing:
                log.error(
                    "Cannot write %s: %s. Records and events wait in memory.", self.path, error
                )
            self._failing = True
        else:
            if self._failing:
                log.info("Records are being saved again")
            self._failing = False
