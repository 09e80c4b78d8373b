"""The Host button: a server for others, and its console in the browser."""

import threading
import webbrowser
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from game.client.problem import Problem
from game.client.solo import HostedServer


class Hosting:
    def __init__(self, mods: Iterable[Path]) -> None:
        self.server, self.url = HostedServer(mods), ""
        threading.Thread(target=self._wait_for_it, daemon=True).start()

    def open_console(self) -> None:
        """A browser sends nobody what follows the #."""
        if self.url:
            webbrowser.open(f"{self.url}/host#{quote(self.server.password)}")

    def _wait_for_it(self) -> None:
        try:
            self.url = f"http://127.0.0.1:{self.server.read_port()}"
        except Problem:
            return  # the start screen sees that it is not running
        self.open_console()
