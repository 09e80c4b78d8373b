"""A real server in a process of its own, measured through its /metrics. Linux only."""

import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Self

from prometheus_client.parser import text_string_to_metric_families

from game.common.admin import VARIABLE

OURS = Path(__file__).parents[1]
PASSWORD = "benchmark"
# Version 1 of the protocol did its best only for a client that asked for these.
FEATURES = "rules", "roster", "sounds", "cups", "pauses"


class Server:
    def __init__(self, settings: str = "", checkout: Path = OURS, cached: bool = True) -> None:
        """Unless it is `cached`, it finds none of the machine code that earlier ones have kept."""
        self._folder = tempfile.TemporaryDirectory()
        config, self._log = Path(self._folder.name, "server.toml"), Path(self._folder.name, "log")
        config.write_text(f'host = "127.0.0.1"\nport = 0\ndata = "data"\n{settings}')
        command = [sys.executable, "-m", "server", f"--config={config}"]
        # The path puts this checkout ahead of any that is installed.
        environment = os.environ | {VARIABLE: PASSWORD, "PYTHONPATH": str(checkout)}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed server has its bytecode.
        if not cached:
            environment["XDG_CACHE_HOME"] = self._folder.name
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                command, stdout=log, stderr=log, cwd=checkout, env=environment
            )
        while not (found := re.search(r"NAME@127.0.0.1:(\d+)\n", self.log)):
            if self._process.poll() is not None:
                raise SystemExit(self.log)
            time.sleep(0.005)
        self.port, self.password = int(found[1]), PASSWORD
        self.url = f"http://127.0.0.1:{self.port}"
        source = (checkout / "netcode" / "protocol" / "messages.py").read_text("utf-8")
        (version,) = re.findall(r"^VERSION = (\d+)", source, re.MULTILINE)
        self.hello = {"version": int(version), "features": FEATURES}  # for that checkout

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.terminate()
        self._process.wait()
        log = self.log
        self._folder.cleanup()
        if "Traceback" in log:
            raise SystemExit(log[log.index("Traceback") :][:3000])

    @property
    def log(self) -> str:
        return self._log.read_text("utf-8")

    def wait_until_quiet(self) -> None:
        """It goes on compiling for a while after it has begun to listen."""
        after = self.measure()
        while True:
            time.sleep(0.5)
            before, after = after, self.measure()
            if cores(before, after) < 0.5:
                return

    def measure(self) -> dict[str, float]:
        """Each metric, summed over its labels, and the time."""
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        direct.addheaders = [("Authorization", f"Bearer {PASSWORD}")]
        with direct.open(f"{self.url}/metrics") as answer:
            text = answer.read().decode()
        figures = {"time": time.monotonic()}
        for family in text_string_to_metric_families(text):
            for sample in family.samples:
                figures[sample.name] = figures.get(sample.name, 0) + sample.value
        return figures


def rate(before: dict[str, float], after: dict[str, float], name: str) -> float:
    return (after[name] - before[name]) / (after["time"] - before["time"])


def cores(before: dict[str, float], after: dict[str, float]) -> float:
    return round(rate(before, after, "process_cpu_seconds_total"), 3)
