"""Builds the folder that a teacher unzips on Windows: python -m scripts.make_portable

It has its own Python, from conda-forge, so this needs micromamba and the internet. It runs on any
system, and writes dist/Eraser.zip.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from server.studio.runtime.fetching import gather

PROJECT = Path(__file__).parent.parent
PYTHON = "3.13"  # the newest for which arcade installs as it is
LAUNCHER = r"""@echo off
rem Opens the game. Where that cannot have a window, it hosts, and opens the console.
setlocal
set "python=%~dp0python\python.exe"
if not exist "%python%" echo First right-click the zip file, and choose Extract All.& goto failed
set "ERASER_DATA=%~dp0data"
set "PATH=%~dp0python;%~dp0python\Library\bin;%PATH%"
set "PYTHONHOME="
set "PYTHONPATH="
set "PYTHONNOUSERSITE=1"
"%python%" -P -m game %*
if "%errorlevel% %~1"=="3 " "%python%" -P -m server --open-console
if "%errorlevel%"=="0" exit /b 0
:failed
pause
exit /b 1
"""
NOTE = """Double-click Eraser.cmd, and press Host.

Your records and your pupils' games are kept in the folder "data". To upgrade, copy that folder
into the new Eraser folder. The manual is in python\\Lib\\site-packages\\docs.
"""
# Nothing needs these to run. Without them there are fewer files, and shorter paths.
SPARE = (
    "conda-meta",
    "include",
    "libs",
    "Scripts",
    "Library/include",
    "Library/lib",
    "Lib/test",
    "Lib/idlelib",
    "Lib/site-packages/bin",
    "Lib/site-packages/arcade/examples",
    "Lib/site-packages/arcade/resources/assets",
    "Lib/site-packages/numpy/**/tests",
    "**/__pycache__",
    "**/*.pdb",
)


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def build(folder: Path, studio_files: Path) -> None:
    python, pip = folder / "python", (sys.executable, "-m", "pip", "--disable-pip-version-check")
    conda = "create", "-y", "-q", "--platform=win-64", "-c", "conda-forge", "--always-copy"
    run("micromamba", *conda, "-p", python, f"python={PYTHON}")
    with tempfile.TemporaryDirectory() as wheels:
        run(*pip, "wheel", "-q", "--no-deps", "-w", wheels, PROJECT)
        target = f"--target={python / 'Lib' / 'site-packages'}", "--no-compile", "--upgrade"
        windows = "--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:"
        run(*pip, "install", "-q", *target, *windows, *Path(wheels).glob("*.whl"))
    for spare in [path for pattern in SPARE for path in python.glob(pattern)]:
        shutil.rmtree(spare, ignore_errors=True) if spare.is_dir() else spare.unlink(True)
    for pin, data in gather(studio_files, True, lambda done, of: None).items():
        (path := folder / "data" / "studio-files" / pin.place).parent.mkdir(0o777, True, True)
        path.write_bytes(data)
    (folder / "Eraser.cmd").write_text(LAUNCHER, "ascii", newline="\r\n")
    (folder / "Read me.txt").write_text(NOTE, "ascii", newline="\r\n")
    shutil.copy(PROJECT / "LICENSE", folder / "Licence.txt")


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.make_portable")
    parser.add_argument("--out", type=Path, default=PROJECT / "dist", help="where the zip goes")
    out = parser.parse_args().out
    if tuple(sys.version_info) >= (3, 14):  # pip picks dependencies by the Python that runs it.
        parser.error(f"run this with Python {PYTHON} or older")
    with tempfile.TemporaryDirectory() as work:
        build(Path(work) / "Eraser", PROJECT / "node_modules")
        print(shutil.make_archive(str(out / "Eraser"), "zip", work, "Eraser"))


if __name__ == "__main__":
    main()
