"""The tables of records.sqlite3, and how each kind of row is read and written."""

import sqlite3
from collections.abc import Iterator

from server.storage.records import key_of_name
from server.storage.store import (
    KEY_FIELDS,
    Deletion,
    Mark,
    Memory,
    PastEvent,
    Record,
    Row,
    StoredReplay,
)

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
    """ALTER TABLE records RENAME TO old_records;
    CREATE TABLE records (
        board TEXT NOT NULL,
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        player_id INTEGER NOT NULL,
        score INTEGER NOT NULL,
        set_at REAL NOT NULL,
        PRIMARY KEY (board, owner)
    );
    INSERT INTO records
        SELECT board, key_of_name(name), name, player_id, score, set_at FROM old_records;
    DROP TABLE old_records;
    ALTER TABLE replays RENAME TO old_replays;
    CREATE TABLE replays (
        board TEXT NOT NULL,
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        course TEXT NOT NULL,
        seconds REAL NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (board, owner)
    );
    INSERT INTO replays
        SELECT board, key_of_name(name), name, course, seconds, data FROM old_replays;
    DROP TABLE old_replays;
    CREATE TABLE deletions (
        board TEXT NOT NULL,
        owner TEXT NOT NULL,
        deleted_at REAL NOT NULL,
        PRIMARY KEY (board, owner)
    );
    CREATE TABLE marks (
        key TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        given_name TEXT NOT NULL,
        removed_from TEXT NOT NULL,
        marked_at REAL NOT NULL
    );
    CREATE TABLE past_events (
        id TEXT PRIMARY KEY,
        code TEXT NOT NULL,
        name TEXT NOT NULL,
        closed_at REAL NOT NULL,
        players INTEGER NOT NULL,
        state BLOB NOT NULL
    )""",
    """CREATE TABLE memories (
        mod TEXT NOT NULL,
        key TEXT NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (mod, key)
    )""",
)
_TABLES: dict[type[Row], str] = {
    Record: "records",
    StoredReplay: "replays",
    Deletion: "deletions",
    Mark: "marks",
    PastEvent: "past_events",
    Memory: "memories",
}
# Several solo games can share a folder, and the better of their two rows stays.
_REPLACES_IF = {
    Record: "excluded.score >= score",
    StoredReplay: "excluded.seconds <= seconds OR excluded.course != course",
}


def migrate(connection: sqlite3.Connection, steps: tuple[str, ...] = MIGRATIONS) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(steps):
        raise sqlite3.NotSupportedError(
            f"it has schema version {version}, and this server knows "
            f"{len(steps)}: upgrade Eraser, or choose another --data folder"
        )
    connection.create_function("key_of_name", 1, key_of_name)
    for number, step in enumerate(steps[version:], version + 1):
        connection.executescript(f"BEGIN; {step}; PRAGMA user_version = {number}; COMMIT")


def read_rows(connection: sqlite3.Connection) -> Iterator[Row]:
    for kind, table in _TABLES.items():
        yield from map(kind._make, connection.execute(f"SELECT * FROM {table}"))


def write_row(connection: sqlite3.Connection, row: Row) -> None:
    blanks = ", ".join("?" for _ in row)
    updates = ", ".join(f"{field} = excluded.{field}" for field in row._fields)
    connection.execute(
        f"INSERT INTO {_TABLES[type(row)]} VALUES ({blanks}) "
        f"ON CONFLICT ({', '.join(_key_fields(row))}) "
        f"DO UPDATE SET {updates} WHERE {_REPLACES_IF.get(type(row), 'true')}",
        row,
    )


def delete_row(connection: sqlite3.Connection, row: Row) -> None:
    is_the_row = " AND ".join(f"{field} = :{field}" for field in _key_fields(row))
    connection.execute(f"DELETE FROM {_TABLES[type(row)]} WHERE {is_the_row}", row._asdict())


def _key_fields(row: Row) -> tuple[str, ...]:
    return row._fields[: KEY_FIELDS[type(row)]]
