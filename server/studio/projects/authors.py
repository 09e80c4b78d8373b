"""Authors, each with a personal code, and the pictures and sounds that they have uploaded."""

import time
from sqlite3 import Connection

import msgspec

from game.common.lookalikes import look_alike
from game.common.names import random_code, tidy_code
from game.engine.media.mod_file import ModFile
from server.refusal import RefusedError

MOST_AUTHORS, MOST_MEDIA = 500, 30_000_000  # the last in bytes, for one author
SPARED_SECONDS = 600  # for which a file that no version names is kept, since one soon may


class Author(msgspec.Struct, frozen=True):
    id: int
    name: str
    code: str


def everyone(db: Connection) -> list[Author]:
    return [
        Author(*row) for row in db.execute("SELECT * FROM authors ORDER BY name COLLATE NOCASE")
    ]


def add(db: Connection, name: str) -> Author:
    others = everyone(db)
    if any(look_alike(name.casefold(), each.name.casefold()) for each in others):
        raise RefusedError("ERR_AUTHOR_EXISTS", name=name)
    if len(others) >= MOST_AUTHORS:
        raise RefusedError("ERR_TOO_MANY_AUTHORS", most=MOST_AUTHORS)
    codes = iter(lambda: f"{random_code()}-{random_code()}", None)
    code = next(code for code in codes if not with_code(db, code))
    added = db.execute("INSERT INTO authors (name, code) VALUES (?, ?)", (name, code))
    return Author(added.lastrowid or 0, name, code)


def with_code(db: Connection, typed: str) -> Author | None:
    """Letter case, spaces and the dash do not count."""
    letters = "".join(filter(str.isalnum, tidy_code(typed)))
    row = db.execute("SELECT * FROM authors WHERE code = ?", (f"{letters[:4]}-{letters[4:]}",))
    return next((Author(*each) for each in row), None)


def delete(db: Connection, author: int) -> None:
    db.execute("DELETE FROM authors WHERE id = ?", (author,))


def add_file(db: Connection, author: int, file: ModFile) -> None:
    db.execute(
        """DELETE FROM files WHERE author = :author AND added_at < :before AND NOT EXISTS (
            SELECT 1 FROM projects JOIN versions ON project = id
            WHERE projects.author = :author AND instr(content, digest))""",
        {"author": author, "before": time.time() - SPARED_SECONDS},
    )
    row = file.digest, author, time.time(), file.content_type, file.data
    db.execute("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?)", row)
    used = db.execute("SELECT sum(length(data)) FROM files WHERE author = ?", (author,))
    if used.fetchone()[0] > MOST_MEDIA:
        raise RefusedError("ERR_NO_SPACE", most=MOST_MEDIA // 1_000_000)


def file_of(db: Connection, digest: str) -> ModFile | None:
    rows = db.execute("SELECT digest, content_type, data FROM files WHERE digest = ?", (digest,))
    return next(map(ModFile._make, rows), None)
