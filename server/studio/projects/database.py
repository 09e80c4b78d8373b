"""studio.sqlite3, and the one thread that uses it."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from server.refusal import RefusedError
from server.storage import schema

log = logging.getLogger(__name__)
FILE_NAME = "studio.sqlite3"
LARGEST, PAGE = 2_000_000_000, 4096  # bytes
Given = ParamSpec("Given")
Result = TypeVar("Result")

# Step n takes a database from schema version n to n + 1. Released steps never change.
MIGRATIONS = (
    """CREATE TABLE authors (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        code TEXT NOT NULL UNIQUE
    );
    CREATE TABLE projects (
        id TEXT PRIMARY KEY,
        author INTEGER NOT NULL REFERENCES authors ON DELETE CASCADE,
        handed_in INTEGER,
        approved INTEGER,
        declaration BLOB
    );
    CREATE TABLE versions (
        project TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        title TEXT NOT NULL,
        saved_at REAL NOT NULL,
        open_until REAL NOT NULL,
        writer TEXT NOT NULL,
        edit INTEGER NOT NULL,
        content TEXT NOT NULL,
        PRIMARY KEY (project, revision)
    );
    CREATE TABLE files (
        digest TEXT NOT NULL,
        author INTEGER NOT NULL REFERENCES authors ON DELETE CASCADE,
        added_at REAL NOT NULL,
        content_type TEXT NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (digest, author)
    )""",
)


class StudioDatabase:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._thread = ThreadPoolExecutor(1, "studio")
        self._last_fault = ""

    async def run(
        self,
        work: Callable[Concatenate[sqlite3.Connection, Given], Result],
        *given: Given.args,
        **named: Given.kwargs,
    ) -> Result:
        """In one transaction, which is on disk when this returns. Raises RefusedError."""

        def transact() -> Result:
            connection = sqlite3.connect(self.path)  # anew, since one that was read-only stays so
            try:
                connection.executescript(
                    "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; "
                    f"PRAGMA max_page_count = {LARGEST // PAGE}"
                )
                schema.migrate(connection, MIGRATIONS)
                with connection:
                    return work(connection, *given, **named)
            finally:
                connection.close()

        try:
            return await asyncio.wrap_future(self._thread.submit(transact))
        except sqlite3.Error as error:
            if str(error) != self._last_fault:
                log.error("Cannot use %s: %s", self.path, error)
            self._last_fault = str(error)
            raise RefusedError("ERR_STUDIO_DISK", cause=str(error)) from None

    def close(self) -> None:
        self._thread.shutdown()
