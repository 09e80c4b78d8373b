"""Packs what a browser downloads for the Studio. Each file's address holds its digest."""

import gzip
import hashlib
import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import esper
import msgspec

import assets
from game.engine.media.mod_file import BUILT_IN_MUSIC
from server.studio.runtime.completions import completions
from server.studio.runtime.fetching import IMPORT, Pin

ROOT, SCRIPT = assets.FOLDER.parent, "text/javascript"
CODE = "game/**/*.py", "netcode/**/*.py", "server/**/*.py"
ASSETS = "assets/*.py", "assets/colours.json", "assets/art/*", "assets/sounds/*", "assets/tracks/*"
# What no game needs of a wheel.
UNUSED = re.compile(r"/(tests|f2py|include|_examples|distutils|testing)/|\.(pyi|pxd|a)$")


class Served(NamedTuple):
    content_type: str
    gzipped: bytes


class Bundle(NamedTuple):
    files: dict[str, Served]  # by address, after /studio/files/
    addresses: dict[str, str]  # by name


def pack(pinned: dict[Pin, bytes]) -> Bundle:
    """Files that import one another share a folder."""
    wheels = {pin: data for pin, data in pinned.items() if pin.is_a_wheel}
    python = {pin.path: data for pin, data in pinned.items() if pin.package == "pyodide"}
    editor = {
        _file_of(pin.package): _with_relative_imports(data)
        for pin, data in pinned.items()
        if pin not in wheels and pin.package != "pyodide"
    }
    python["libraries.zip"] = _zipped(_libraries(wheels))
    ours = {
        "engine.zip": _zipped(_engine()),
        "completions.json": msgspec.json.encode(completions()),
    }
    bundle = Bundle({}, {})
    for folder in python, editor, ours:
        digest = hashlib.sha256(b"".join(folder.values())).hexdigest()[:16]
        for name, data in folder.items():
            kind = SCRIPT if name.endswith("js") else "application/octet-stream"
            bundle.addresses[name] = f"{digest}/{name}"
            bundle.files[f"{digest}/{name}"] = Served(kind, gzip.compress(data, 6))
    return bundle


def _file_of(package: str) -> str:
    return package.removeprefix("@").replace("/", "-") + ".js"


def _with_relative_imports(module: bytes) -> bytes:
    return re.sub(IMPORT, lambda m: f'{m[1]}"./{_file_of(m[2])}"', module.decode()).encode()


def _libraries(wheels: dict[Pin, bytes]) -> Iterator[tuple[str, bytes]]:
    for data in wheels.values():
        with zipfile.ZipFile(io.BytesIO(data)) as wheel:
            names = (name for name in wheel.namelist() if not UNUSED.search(name))
            yield from ((name, wheel.read(name)) for name in names if not name.endswith("/"))


def _engine() -> Iterator[tuple[str, bytes]]:
    yield "esper/__init__.py", Path(esper.__file__).read_bytes()
    for path in sorted(path for pattern in CODE + ASSETS for path in ROOT.glob(pattern)):
        yield path.relative_to(ROOT).as_posix(), path.read_bytes()
    for name in BUILT_IN_MUSIC:  # A game only needs to know that they exist.
        yield f"assets/music/{name}.mp3", b""


def _zipped(files: Iterator[tuple[str, bytes]]) -> bytes:
    """With no dates, so that it is the same each time. It is not compressed, since a browser
    unpacks gzip far sooner than its Python would."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files:
            archive.writestr(zipfile.ZipInfo(name), data)
    return packed.getvalue()
