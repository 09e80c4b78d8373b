"""Reads a mod's file on a server, and checks on a desktop what a server has sent."""

import hashlib
from pathlib import Path

from game.engine.media import pictures, sounds
from game.engine.media.mod_file import LARGEST_FILE, ModFile, is_a_sound

LARGEST_ORIGINAL = 60_000_000  # bytes
# By path, with the original's digest. Each save of any mod runs every setup again.
_converted: dict[Path, tuple[bytes, ModFile]] = {}


def read(path: Path) -> ModFile:
    """Raises ValueError or OSError."""
    is_a_sound(path.name)
    with path.open("rb") as file:
        data = file.read(LARGEST_ORIGINAL + 1)
    if len(data) > LARGEST_ORIGINAL:
        raise ValueError(f"it is over {LARGEST_ORIGINAL // 1_000_000} MB. Make it smaller")
    digest = hashlib.sha256(data).digest()
    if path not in _converted or _converted[path][0] != digest:
        _converted[path] = digest, made_plain(path.name, data)
    return _converted[path][1]


def made_plain(name: str, data: bytes) -> ModFile:
    """Raises ValueError."""
    return sounds.plain_sound(data) if is_a_sound(name) else pictures.plain_picture(data)


def received(name: str, data: bytes) -> ModFile:
    """Raises ValueError, unless it is in the form that our own server sends."""
    if len(data) > LARGEST_FILE:
        raise ValueError("it is too large")
    content_type = sounds.checked_type if is_a_sound(name) else pictures.checked_type
    return ModFile.of(content_type(data), data)
