"""Fetches the files that are other people's work, checks each against its pin, and keeps them."""

import hashlib
import http.client
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Callable
from pathlib import Path

import msgspec

import assets
from game.common.files import replace_file

PINS = assets.FOLDER / "studio_pins.json"
CDN = "https://cdn.jsdelivr.net/npm"  # which Pyodide's makers name for their releases
PLATFORM = "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"
IMPORT = r"""(?m)^((?:import|export) .* from )['"]([\w@/-]+)['"]"""  # of a package, in a module
LARGEST, QUIET_SECONDS, PIP_SECONDS = 30_000_000, 30, 900


class FetchError(Exception):
    def __init__(self, reason: str, file: str, cause: str = "") -> None:
        """`reason` is a translation key."""
        super().__init__(f"{file}: {cause or 'it is missing, or not the pinned version'}")
        self.reason, self.file, self.cause = reason, file, cause


class Pin(msgspec.Struct, frozen=True):
    package: str
    version: str
    path: str
    sha256: str

    @property
    def is_a_wheel(self) -> bool:
        return self.path.endswith(".whl")

    @property
    def place(self) -> str:
        """In a folder, which is laid out as npm does it."""
        return self.path if self.is_a_wheel else f"{self.package}/{self.path}"


def gather(
    folder: Path, may_fetch: bool, progress: Callable[[int, int], None], cdn: str = CDN
) -> dict[Pin, bytes]:
    """`progress` is given the number of files so far, and of all. Raises FetchError."""
    files: dict[Pin, bytes] = {}
    pins = msgspec.json.decode(PINS.read_bytes(), type=list[Pin])
    for pin in pins:
        progress(len(files), len(pins))
        if (data := _kept(folder / pin.place, pin)) is None and not may_fetch:
            raise FetchError("studio.lacks_file", str(folder / pin.place))
        files[pin] = data or _fetch(pin, folder, cdn)
    return files


def download_wheel(requirement: str, folder: Path) -> None:
    """Through pip, which knows where this machine gets its packages. Raises OSError."""
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    only_that = "--no-input", "--no-deps", "--only-binary=:all:", *PLATFORM
    done = subprocess.run(
        [*pip, *only_that, f"--dest={folder}", requirement],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=PIP_SECONDS,
    )
    if done.returncode:
        raise OSError(done.stderr.strip().rpartition("\n")[2])


def _kept(path: Path, pin: Pin) -> bytes | None:
    try:
        data = path.read_bytes()
    except OSError:
        return None
    return data if hashlib.sha256(data).hexdigest() == pin.sha256 else None


def _fetch(pin: Pin, folder: Path, cdn: str) -> bytes:
    try:
        data = _wheel(pin) if pin.is_a_wheel else _from_cdn(pin, cdn)
        if hashlib.sha256(data).hexdigest() != pin.sha256:
            raise FetchError("studio.wrong_file", pin.place)
        (folder / pin.place).parent.mkdir(parents=True, exist_ok=True)
        replace_file(folder / pin.place, data)
    except (OSError, http.client.HTTPException, subprocess.SubprocessError) as error:
        raise FetchError("studio.fetch_failed", pin.place, str(error)[:300]) from None
    return data


def _wheel(pin: Pin) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        download_wheel(f"{pin.package}=={pin.version}", Path(folder))
        return (Path(folder) / pin.path).read_bytes()


def _from_cdn(pin: Pin, cdn: str) -> bytes:
    url = f"{cdn}/{pin.package}@{pin.version}/{pin.path}"
    with urllib.request.urlopen(url, timeout=QUIET_SECONDS) as response:
        return bytes(response.read(LARGEST))
