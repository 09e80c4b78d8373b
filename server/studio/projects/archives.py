"""A project as a zip file, with a folder for its author and in that one for the project."""

import io
import re
import zipfile
import zlib
from pathlib import PurePosixPath

from game.common.labels import printable
from game.engine.media.files import made_plain
from game.engine.media.mod_file import MEDIA_SUFFIXES, ModFile
from game.engine.mods.texts import LONGEST_TITLE
from server.refusal import RefusedError
from server.studio.projects import content as contents
from server.studio.projects.content import DEVICES, TEXT_SUFFIXES, Content

LARGEST_UPLOAD = 30_000_000  # bytes, of one file, and of all that is in a zip file


def folder_name(text: str, taken: set[str]) -> str:
    """One that every system can have, and that --games looks into. It is added to `taken`."""
    plain = " ".join(re.sub(r"[^\w '-]", " ", text).split()).lstrip("_ ") or "game"
    names = (plain if n == 1 else f"{plain} {n}" for n in range(1, len(taken) + 3))
    name = next(n for n in names if n.casefold() not in taken and not DEVICES.match(n))
    taken.add(name.casefold())
    return name


def plain_file(name: str, data: bytes) -> ModFile:
    contents.check_name(name, MEDIA_SUFFIXES)
    try:
        return made_plain(name, data)
    except ValueError as error:
        raise RefusedError("ERR_BAD_FILE", name=name, cause=str(error)) from None


def unpack(data: bytes, title: str) -> tuple[Content, list[ModFile]]:
    """The first folder in it that has a game. `title` is for a game that is in no folder."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = _files_in(archive)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        RuntimeError,
        ValueError,
    ):
        raise RefusedError("ERR_BAD_ZIP") from None
    games = (path for path in files if path.suffix == ".py" and b"def setup(" in files[path])
    if not (game := next(games, None)):
        raise RefusedError("ERR_NO_GAME")
    own = {path.name: each for path, each in files.items() if path.parent == game.parent}
    texts = {n: _text(n, each) for n, each in own.items() if contents.has_suffix(n, TEXT_SUFFIXES)}
    title = printable(game.parent.name or title)[:LONGEST_TITLE]
    names = dict.fromkeys(own.keys() - texts.keys(), "")
    contents.checked(Content(title, texts, names))  # before the slow part
    media = {name: plain_file(name, own[name]) for name in sorted(names)}
    digests = {name: file.digest for name, file in media.items()}
    return Content(title, texts, digests), list(media.values())


def _files_in(archive: zipfile.ZipFile) -> dict[PurePosixPath, bytes]:
    wanted = {
        path: entry
        for entry in archive.infolist()
        if not (path := PurePosixPath(entry.filename.replace("\\", "/"))).name.startswith(".")
        and contents.has_suffix(path.name, TEXT_SUFFIXES + MEDIA_SUFFIXES)
    }
    if sum(entry.file_size + 1000 for entry in wanted.values()) > LARGEST_UPLOAD:
        raise RefusedError("ERR_TOO_LARGE", most=LARGEST_UPLOAD // 1_000_000)
    if any(entry.compress_type > zipfile.ZIP_DEFLATED for entry in wanted.values()):
        raise ValueError  # Python sets no bound on what the other methods unpack.
    return {path: archive.open(entry).read(entry.file_size) for path, entry in wanted.items()}


def _text(name: str, data: bytes) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeError:
        raise RefusedError("ERR_NOT_UTF8", name=name) from None
