"""Projects and their versions. Each save is a new revision, and some of those are kept."""

import secrets
import time
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from sqlite3 import Connection
from typing import IO, Annotated

import msgspec

from game.engine.media.mod_file import ModFile
from server.refusal import RefusedError
from server.studio.projects import authors
from server.studio.projects.archives import folder_name
from server.studio.projects.content import Content

MOST_PROJECTS = 20  # of one author
MOST_VERSIONS, NEWEST_VERSIONS, MOST_HISTORY = 40, 10, 1_000_000  # of one; the last in characters
OPEN_SECONDS = 120  # for which saves replace one another, and are not kept as versions


class Project(msgspec.Struct, rename="camel"):
    """`handed_in` and `approved` are revisions."""

    id: str
    author: int
    author_name: str
    handed_in: int | None
    approved: int | None
    revision: int
    title: str
    saved_at: float


class Save(msgspec.Struct):
    """It builds on the revision `base`. `writer` is a tab, and `edit` counts that tab's saves.
    With `keep`, this save and the one before it both stay as versions."""

    content: Content
    base: int
    writer: Annotated[str, msgspec.Meta(min_length=1, max_length=40)]
    edit: Annotated[int, msgspec.Meta(ge=0, le=2**53)]
    keep: bool = False


def listed(db: Connection, author: int | None = None, project: str | None = None) -> list[Project]:
    """The last to be saved is first."""
    rows = db.execute(
        """SELECT projects.id, author, name, handed_in, approved, max(revision), title, saved_at
        FROM projects JOIN authors ON author = authors.id JOIN versions ON project = projects.id
        WHERE author = coalesce(?, author) AND projects.id = coalesce(?, projects.id)
        GROUP BY projects.id ORDER BY saved_at DESC""",
        (author, project),
    )
    return [Project(*row) for row in rows]


def find(db: Connection, author: int | None, project: str) -> Project:
    """Without an author, anyone's."""
    if not (found := listed(db, author, project)):
        raise RefusedError("ERR_PROJECT_NOT_FOUND")
    return found[0]


def content_of(db: Connection, project: str, revision: int) -> Content:
    query = "SELECT content FROM versions WHERE project = ? AND revision = ?"
    if not (row := db.execute(query, (project, revision)).fetchone()):
        raise RefusedError("ERR_MOVED_ON")
    return msgspec.json.decode(row[0], type=Content)


def history(db: Connection, project: str) -> list[tuple[int, float]]:
    """Revisions, and when they were saved. The newest is first."""
    query = "SELECT revision, saved_at FROM versions WHERE project = ? ORDER BY revision DESC"
    return db.execute(query, (project,)).fetchall()


def create(db: Connection, author: int, content: Content, files: Iterable[ModFile]) -> Project:
    if len(listed(db, author)) >= MOST_PROJECTS:
        raise RefusedError("ERR_TOO_MANY_PROJECTS", most=MOST_PROJECTS)
    for file in files:
        authors.add_file(db, author, file)
    project = secrets.token_hex(6)
    db.execute("INSERT INTO projects (id, author) VALUES (?, ?)", (project, author))
    _add(db, project, 1, Save(content, 0, "", 0), open_until=0)
    return find(db, author, project)


def save(db: Connection, project: str, new: Save) -> int:
    """Returns its revision. A tab that never heard of its own last save can still go on."""
    newest, open_until, writer, edit = db.execute(
        "SELECT max(revision), open_until, writer, edit FROM versions WHERE project = ?", (project,)
    ).fetchone()
    is_a_repeat = content_of(db, project, newest) == new.content
    if not (is_a_repeat or new.base == newest or (writer == new.writer and edit < new.edit)):
        raise RefusedError("ERR_CHANGED_ELSEWHERE", revision=newest)
    if new.keep:
        _keep_all(db, project)
    if is_a_repeat:
        return int(newest)
    if time.time() < open_until and writer == new.writer and not new.keep:
        _drop(db, project, newest)
    else:
        open_until = 0 if new.keep else time.time() + OPEN_SECONDS
    _add(db, project, newest + 1, new, open_until)
    _thin_out(db, find(db, None, project))
    return int(newest + 1)


def hand_in(db: Connection, project: str, revision: int) -> None:
    content_of(db, project, revision)
    _keep_all(db, project)
    db.execute("UPDATE projects SET handed_in = ? WHERE id = ?", (revision, project))


def approve(db: Connection, project: str, revision: int | None, declaration: bytes | None) -> None:
    """With None, it is approved no longer."""
    if revision is not None and find(db, None, project).handed_in != revision:
        raise RefusedError("ERR_MOVED_ON")
    query = "UPDATE projects SET approved = ?, declaration = ? WHERE id = ?"
    db.execute(query, (revision, declaration, project))


def approved(db: Connection) -> list[tuple[Project, Content, bytes]]:
    declarations = dict(db.execute("SELECT id, declaration FROM projects"))
    return [
        (project, content_of(db, project.id, project.approved), declarations[project.id])
        for project in listed(db)
        if project.approved
    ]


def delete(db: Connection, project: str) -> None:
    db.execute("DELETE FROM projects WHERE id = ?", (project,))


def write_zip(db: Connection, projects: list[Project], file: IO[bytes]) -> None:
    """Of the newest version of each."""
    folders: dict[int, str] = {}  # by author
    taken: defaultdict[str, set[str]] = defaultdict(set)  # by the folder that they are in
    with zipfile.ZipFile(file, "w") as archive:
        for project in projects:
            if project.author not in folders:
                folders[project.author] = folder_name(project.author_name, taken[""])
            outer = folders[project.author]
            folder = f"{outer}/{folder_name(project.title, taken[outer])}"
            content = content_of(db, project.id, find(db, None, project.id).revision)
            for name, text in content.texts.items():
                archive.writestr(f"{folder}/{name}", text, zipfile.ZIP_DEFLATED)
            for name, digest in content.media.items():
                if found := authors.file_of(db, digest):
                    archive.writestr(f"{folder}/{name}", found.data)


def _add(db: Connection, project: str, revision: int, new: Save, open_until: float) -> None:
    text, title = msgspec.json.encode(new.content).decode(), new.content.title
    row = project, revision, title, time.time(), open_until, new.writer, new.edit, text
    db.execute("INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def _keep_all(db: Connection, project: str) -> None:
    """So that the next save does not replace the last."""
    db.execute("UPDATE versions SET open_until = 0 WHERE project = ? AND open_until", (project,))


def _drop(db: Connection, project: str, revision: int) -> None:
    db.execute("DELETE FROM versions WHERE project = ? AND revision = ?", (project, revision))


def _thin_out(db: Connection, project: Project) -> None:
    """The version that was soonest followed by another goes first, so last week's stays."""
    query = "SELECT revision, saved_at, length(content) FROM versions WHERE project = ? ORDER BY 1"
    rows = db.execute(query, (project.id,)).fetchall()
    while len(rows) > MOST_VERSIONS or sum(size for *_, size in rows) > MOST_HISTORY:
        pinned = project.handed_in, project.approved
        spare = [n for n, row in enumerate(rows[:-2]) if row[0] not in pinned]
        if not spare:
            return
        older = [n for n in spare if n < len(rows) - NEWEST_VERSIONS] or spare[:1]
        _drop(db, project.id, rows.pop(min(older, key=lambda n: rows[n + 1][1] - rows[n][1]))[0])
