"""The admin password on its way from the environment to the console, past every screen."""

import os
import webbrowser
from typing import NamedTuple
from urllib.parse import quote

VARIABLE = "ERASER_ADMIN_PASSWORD"


class Login(NamedTuple):
    """With the pass, the console has tries and a place of its own, whatever strangers do."""

    host_pass: str
    password: str

    def __str__(self) -> str:
        return f"{self.host_pass} {self.password}"


def take_chosen_password() -> str:
    """Removes it from the environment, so that no mod or child process finds it there."""
    return os.environ.pop(VARIABLE, "").strip()


def open_console(url: str, login: Login) -> None:
    """The page logs in by itself. A browser sends nobody what follows the #."""
    webbrowser.open(f"{url}/host#{quote(str(login))}")
