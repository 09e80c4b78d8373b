"""A server's pictures and sounds: fetched in the background, checked, and kept by their hashes."""

import asyncio
import contextlib
import logging
from collections.abc import Mapping
from concurrent.futures import Future
from pathlib import Path

import aiohttp

from game.client.net import network
from game.client.net.address import Address
from game.common.folders import cache_folder
from game.engine.media.files import received
from game.engine.media.mod_file import LARGEST_FILE, ModFile

log = logging.getLogger(__name__)
KEPT_FILES = 200
WAIT_SECONDS = 60


class Downloads:
    def __init__(self) -> None:
        self.ready: dict[str, ModFile] = {}  # by name; another object after each change
        self._wanted: Mapping[str, str] = {}
        self._fetching: Future[None] | None = None

    def want(self, digests: Mapping[str, str], address: Address) -> None:
        if digests != self._wanted:
            self.close()
            self._wanted = digests
            self._fetching = network.in_background(self._fetch_all(digests, address))

    def close(self) -> None:
        if self._fetching:
            self._fetching.cancel()

    async def _fetch_all(self, digests: Mapping[str, str], address: Address) -> None:
        self.ready = {name: f for name, f in self.ready.items() if digests.get(name) == f.digest}
        folder = cache_folder() / "files"
        timeout = aiohttp.ClientTimeout(WAIT_SECONDS)
        async with aiohttp.ClientSession(address.url, timeout=timeout) as http:
            for name in digests.keys() - self.ready.keys():
                try:
                    file = await _fetch(http, name, folder / digests[name])
                    self.ready = self.ready | {name: file}
                except (OSError, ValueError, aiohttp.ClientError) as error:
                    log.warning("Playing without the server's %r: %s", name, error)


async def _fetch(http: aiohttp.ClientSession, name: str, path: Path) -> ModFile:
    with contextlib.suppress(OSError, ValueError):
        if (file := received(name, path.read_bytes())).digest == path.name:
            return file
    data = b""
    async with http.get(f"/files/{path.name}", allow_redirects=False) as response:
        response.raise_for_status()
        while len(data) <= LARGEST_FILE and (chunk := await response.content.read(1 << 16)):
            data += chunk
    if (file := await asyncio.to_thread(received, name, data)).digest != path.name:
        raise ValueError("it is not the file that was announced")
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        for old in sorted(path.parent.iterdir(), key=lambda p: p.stat().st_mtime)[:-KEPT_FILES]:
            old.unlink()
    return file
