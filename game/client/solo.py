"""Solo play: the real server, as a child process on loopback."""

import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import platformdirs

import assets
from game.client.problem import Problem

STOP_SECONDS = 3


class SoloServer:
    """It stops when its standard input closes, so it cannot outlive us however we end."""

    def __init__(self, mode: str, mods: Iterable[Path], bots: int) -> None:
        data = platformdirs.user_data_path("eraser", appauthor=False) / "solo"
        flags = ["--host=127.0.0.1", "--port=0", f"--data={data}", f"--bots={bots}"]
        flags += [f"--mode={mode}", "--watch-mods", "--solo-child"]
        flags += [f"--mods={path}" for path in mods]
        # With -P, a server.py in the current folder is not taken for ours.
        search = filter(None, [str(assets.FOLDER.parent), os.environ.get("PYTHONPATH")])
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "server", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(search)},
        )

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def read_port(self) -> int:
        """Waits for the first line, which holds the port. The server writes all else to stderr."""
        assert self._process.stdout
        with self._process.stdout as output:
            line = output.readline()
        if not line.strip().isdigit():
            raise Problem("solo.failed")
        return int(line)

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
