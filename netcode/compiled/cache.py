"""Machine code on disk, so that a server with no new rule need not load LLVM.

A file is named after all that its code was made from, so a stale one is never looked for. It begins
with a digest of that name and of the rest, so a damaged one is never run.
"""

import contextlib
import hashlib
import os
import sys
from pathlib import Path

import msgspec

from netcode.compiled.image import Image

VERSION = 1  # of the files, and of how their code is compiled and linked
MOST_FILES = 400  # Each edit of a rule makes one.


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find(self, assembly: str) -> Image | None:
        path = self._path_of(assembly)
        try:
            data = path.read_bytes()
        except OSError:
            return None
        if data[:32] != _digest(path, data[32:]):
            return None
        with contextlib.suppress(OSError):
            os.utime(path)  # What is used is the last to be cleared out.
        return msgspec.msgpack.decode(data[32:], type=Image)

    def keep(self, assembly: str, image: Image) -> None:
        """If it cannot, the next start only takes longer."""
        path, data = self._path_of(assembly), msgspec.msgpack.encode(image)
        with contextlib.suppress(OSError):
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            path.write_bytes(_digest(path, data) + data)
            files = sorted(self._folder.glob("*.code"), key=lambda each: each.stat().st_mtime)
            for old in files[:-MOST_FILES]:
                old.unlink()

    def _path_of(self, assembly: str) -> Path:
        source = f"{VERSION} {sys.platform}\n{assembly}"
        return self._folder / f"{hashlib.sha256(source.encode()).hexdigest()[:40]}.code"


def _digest(path: Path, data: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + data).digest()
