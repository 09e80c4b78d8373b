"""The admin password on its way from the environment to the console, past every screen."""

import os
import webbrowser
from urllib.parse import quote

VARIABLE = "ERASER_ADMIN_PASSWORD"


def take_chosen_password() -> str:
    """Removes it from the environment, so that no mod or child process finds it there."""
    return os.environ.pop(VARIABLE, "").strip()


def open_console(url: str, password: str) -> None:
    """The page logs in by itself. A browser sends nobody what follows the #."""
    webbrowser.open(f"{url}/host#{quote(password)}")
