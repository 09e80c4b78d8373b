"""The Host button: a server for others, and its console in the browser."""

import threading
from collections.abc import Iterable
from pathlib import Path

from game.client.problem import Problem
from game.client.solo import HostedServer
from game.common import admin


class Hosting:
    def __init__(self, mods: Iterable[Path], chosen_password: str) -> None:
        self.server, self.url = HostedServer(mods, chosen_password), ""
        threading.Thread(target=self._wait_for_it, daemon=True).start()

    def open_console(self) -> None:
        if self.url:
            admin.open_console(self.url, self.server.login)

    def _wait_for_it(self) -> None:
        try:
            self.url = f"http://127.0.0.1:{self.server.read_port()}"
        except Problem:
            return  # the start screen sees that it is not running
        self.open_console()
