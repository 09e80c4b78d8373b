"""Real processes and sockets, all on loopback."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from netcode.legacy import classic

ROOT = Path(__file__).parent.parent.parent
PATIENCE = 30  # seconds; only a failing test waits this long


def need(program):
    if not (path := shutil.which(program)):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{program} is not installed")
    return path


def wait_for(condition, step=lambda: time.sleep(0.02), seconds=PATIENCE, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{what} never came true"
        step()
    return result


def run_module(*arguments, env=None):
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(
        command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=PATIENCE
    )


def run_in(folder, *arguments):
    """A module, as a modder would run it in a folder of their own."""
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_ADDOPTS": ""}
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def run_tests_in(folder):
    """Returns how many passed, which must be all."""
    result = run_in(folder, "pytest", "-q")
    assert result.returncode == 0, result.stdout + result.stderr
    return int(re.search(r"(\d+) passed", result.stdout)[1])


class Server:
    def __init__(self, folder, *flags, settings=None):
        self._log = folder / f"{uuid.uuid4().hex}.log"
        flags = ["--host=127.0.0.1", "--port=0", f"--data={folder / 'data'}", *map(str, flags)]
        if settings:
            (config := self._log.with_suffix(".toml")).write_text(settings)
            flags.append(f"--config={config}")
        self.data = Path([each for each in flags if each.startswith("--data=")][-1][7:])
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "server", *flags], cwd=ROOT, stdout=log, stderr=log
            )
        self.port = int(wait_for(self._invitation)[1])
        self.place = f"127.0.0.1:{self.port}"
        self.url = f"http://{self.place}"

    @property
    def log(self):
        return self._log.read_text("utf-8")

    @property
    def password(self):
        return (self.data / "admin-password.txt").read_text().strip()

    def metrics(self):
        asked = Request(f"{self.url}/metrics", headers={"Authorization": f"Bearer {self.password}"})
        with urlopen(asked) as answer:
            return answer.read().decode()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _invitation(self):
        assert self.process.poll() is None, self.log
        return re.search(r"NAME@127\.0\.0\.1:(\d+)", self.log)


class ClassicPlayer:
    """The classic wire over real sockets, with none of our client in it."""

    def __init__(self, server, name):
        self.udp = socket.socket(type=socket.SOCK_DGRAM)
        self.udp.bind(("127.0.0.1", 0))
        self.udp.settimeout(PATIENCE)
        self.tcp = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
        self._lines = self.tcp.makefile("rb")
        self.say(f"{name}\t{self.udp.getsockname()[1]}")
        self.id = int(self.hear("id")[0])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in (self._lines, self.tcp, self.udp):
            each.close()

    def say(self, line):
        self.tcp.sendall(line.encode() + b"\n")

    def hear(self, word):
        for line in self._lines:
            first, *fields = line.decode().removesuffix("\n").split("\t")
            if first == word:
                return fields
        raise AssertionError(f"the server closed before it said {word}")

    def own(self):
        players = classic.decode_snapshot(self.udp.recv(1 << 16)).players
        return players[players["id"] == self.id][0]
