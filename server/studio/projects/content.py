"""One version of a project, and the limits on it."""

import re
from pathlib import PurePath
from typing import Annotated

import msgspec
from msgspec import Meta

import assets
from game.engine.media.mod_file import MEDIA_SUFFIXES
from game.engine.mods.texts import LONGEST_TITLE
from netcode.protocol.notices import Digest
from server.refusal import RefusedError

TEXT_SUFFIXES = ".py", ".txt", ".csv", ".json"
MOST_FILES, MOST_TEXT, LONGEST_FILE_NAME = 40, 200_000, 30  # the second in bytes
STARTERS = "coins", "platformer", "shooter", "quiz", "empty"
# Windows can have no file of such a name.
DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


class Content(msgspec.Struct, frozen=True):
    """Both kinds of file are by name. A picture or a sound is given by its digest."""

    title: Annotated[str, Meta(max_length=LONGEST_TITLE)]
    texts: dict[str, str]
    media: dict[str, Digest] = {}


def checked(content: Content) -> Content:
    names = [*content.texts, *content.media]
    if len(names) > MOST_FILES:
        raise RefusedError("ERR_TOO_MANY_FILES", most=MOST_FILES)
    if sum(len(text.encode()) for text in content.texts.values()) > MOST_TEXT:
        raise RefusedError("ERR_TOO_MUCH_TEXT", most=MOST_TEXT // 1000)
    for name in names:
        check_name(name, TEXT_SUFFIXES if name in content.texts else MEDIA_SUFFIXES)
        if sum(name.casefold() == other.casefold() for other in names) > 1:
            raise RefusedError("ERR_FILE_EXISTS", name=name)
    return content


def check_name(name: str, suffixes: tuple[str, ...]) -> None:
    is_plain = re.fullmatch(r"\w[\w .()-]*", name) and not DEVICES.match(name)
    if not (is_plain and len(name) <= LONGEST_FILE_NAME and has_suffix(name, suffixes)):
        endings = ", ".join(suffixes)
        raise RefusedError("ERR_FILE_NAME", name=name[:60], most=LONGEST_FILE_NAME, endings=endings)


def has_suffix(name: str, suffixes: tuple[str, ...]) -> bool:
    return PurePath(name).suffix.lower() in suffixes


def starter(name: str, title: str) -> Content:
    if name not in STARTERS:
        raise RefusedError("ERR_MODE_NOT_FOUND", mode=name, names=", ".join(STARTERS))
    own_name = "my_game" if name == "empty" else name
    code = (assets.FOLDER / "starters" / f"{name}.py.txt").read_text("utf-8")
    return Content(title, {f"{own_name}.py": code.replace("NAME", own_name)})
