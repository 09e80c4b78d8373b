"""The real server, as a child process: for solo play on loopback, or to host others."""

import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import assets
from game.client.problem import Problem
from game.common import admin
from game.common.folders import data_folder
from game.common.lan import LOOPBACK_ONLY

STOP_SECONDS = 3
_LOOPBACK = "--host=127.0.0.1", "--port=0"


class ChildServer:
    """It stops when its standard input closes, so it cannot outlive us however we end."""

    def __init__(self, flags: list[str], mods: Iterable[Path], **variables: str) -> None:
        flags = [*flags, "--watch-mods", *(f"--mods={path}" for path in mods)]
        self.login = admin.Login("", "")
        # With -P, a server.py in the current folder is not taken for ours.
        search = filter(None, [str(assets.FOLDER.parent), os.environ.get("PYTHONPATH")])
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "server", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(search)} | variables,
        )

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def read_port(self) -> int:
        """Waits for the port and the host's login. The server writes all else to stderr."""
        assert self._process.stdout
        with self._process.stdout as output:
            port = output.readline().strip()
            if not port.isdigit():
                raise Problem("solo.failed")
            self.login = admin.Login(*output.readline().decode().strip().split(" ", 1))
        return int(port)

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


class SoloServer(ChildServer):
    def __init__(self, mode: str, mods: Iterable[Path], bots: int) -> None:
        data = data_folder() / "solo"
        flags = [*_LOOPBACK, f"--data={data}", f"--bots={bots}", f"--mode={mode}", "--solo-child"]
        super().__init__(flags, mods)


class HostedServer(ChildServer):
    def __init__(self, mods: Iterable[Path], chosen_password: str) -> None:
        flags = [*_LOOPBACK] if os.environ.get(LOOPBACK_ONLY) else []
        super().__init__([*flags, "--child"], mods, **{admin.VARIABLE: chosen_password})
