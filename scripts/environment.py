"""Makes .venv, and mends it when the folder has moved or its Python has gone.

Usage: python scripts/environment.py TARGET [FOLDER], where TARGET is "." or ".[dev]". With no
arguments it only exits with 0 if this Python will do. Any Python 3 must be able to read this file.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
NEWEST = "3.15"  # that is known to work


def suits() -> bool:
    """llvmlite has no wheels for 32 bits."""
    return tuple(sys.version_info) >= (3, 11) and sys.maxsize > 2**32


class Environment:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def succeeds(self, *arguments: str, quietly: bool = False) -> bool:
        output = subprocess.DEVNULL if quietly else None
        try:
            command = [str(self.python), *arguments]
            return not subprocess.call(command, cwd=PROJECT, stdout=output, stderr=output)
        except OSError:
            return False

    def install(self, *arguments: str, quietly: bool = False) -> bool:
        pip = "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
        has_worked = self.succeeds(*pip, "--only-binary=:all:", *arguments, quietly=quietly)
        self.point_at_the_project()
        return has_worked

    def point_at_the_project(self) -> None:
        """pip writes the whole path as UTF-8. Python 3.11 on Windows reads it in another encoding,
        and a move makes it wrong. A relative path has neither fault."""
        for pattern in "Lib/site-packages/*eraser*.pth", "lib/*/site-packages/*eraser*.pth":
            for link in self.folder.glob(pattern):
                link.write_text(os.path.relpath(PROJECT, link.parent) + "\n", "utf-8")

    def is_stamped(self, name: str, text: str) -> bool:
        stamp = self.folder / name
        return stamp.exists() and stamp.read_text("utf-8") == text

    def stamp(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, "utf-8")


def prepare(target: str, environment: Environment) -> bool:
    environment.point_at_the_project()
    works = "import pip, sys; sys.exit(sys.version_info < (3, 11) or sys.maxsize < 2**32)"
    is_sound = environment.succeeds("-c", works, quietly=True)
    if not is_sound and subprocess.call(
        [sys.executable, "-m", "venv", "--clear", environment.folder]
    ):
        return False
    name = "installed" + "".join(filter(str.isalpha, target))
    wanted = (PROJECT / "pyproject.toml").read_text("utf-8")
    if not environment.is_stamped(name, wanted):
        print(f"Installing into {environment.folder.name}, which takes a minute", file=sys.stderr)
        has_arcade = environment.install("--no-deps", "arcade>=3.3.3,<4")  # See pyproject.toml.
        if not (has_arcade and environment.install("--editable", target)):
            if not is_sound:  # The next try may be with another Python.
                shutil.rmtree(environment.folder, ignore_errors=True)
            return False
        environment.stamp(name, wanted)
        environment.stamp("place", str(PROJECT))
    elif not environment.is_stamped("place", str(PROJECT)):
        # Only the commands in the environment hold the old path, so this may fail, as offline.
        is_mended = environment.install("--no-deps", "--retries=0", "-e", ".", quietly=True)
        environment.stamp("place", str(PROJECT) if is_mended else "")
    return True


def main(target: str = "", folder: str = ".venv") -> int:
    if not (target and suits()):
        return int(not suits())
    place = PROJECT / folder
    if any(place.glob("*")) and not (place / "pyvenv.cfg").exists():
        print(f"{place} is no Python environment. Move it away, or delete it.", file=sys.stderr)
        return 1
    if prepare(target, Environment(place)):
        return 0
    print(
        "Eraser could not be installed. The first start needs the internet. "
        f"If this Python is newer than {NEWEST}, use {NEWEST}.",
        file=sys.stderr,
    )
    return 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
