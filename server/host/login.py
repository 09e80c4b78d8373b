"""How the host gets into the console, although the terminal may be in front of the class."""

import contextlib
import os
import signal
import sys
from pathlib import Path

from game.common import admin
from game.common.files import cause_of, replace_file
from server.host import keyboard

FILE_NAME = "admin-password.txt"


def leave_password(folder: Path, password: str | None) -> str:
    """Writes a password that the server has made into the data folder, and says where it is."""
    path = folder / FILE_NAME
    if password is None:
        with contextlib.suppress(OSError):
            path.unlink()
        return f"The admin password is the one in {admin.VARIABLE}"
    try:
        replace_file(path, f"{password}\n".encode())
    except OSError as error:
        return f"Cannot write {path}: {cause_of(error)}. Choose a password with {admin.VARIABLE}"
    return f"The admin password is in {path}"


def open_console_on_enter(url: str, login: admin.Login) -> bool:
    """Returns whether someone is at a terminal, on a machine that can show a browser."""
    has_desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if not (sys.stdin and sys.stdin.isatty() and has_desktop):
        return False
    if sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or reading would stop a background job

    keyboard.listen(lambda: admin.open_console(url, login))
    return True
