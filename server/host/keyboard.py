"""Waits for standard input on a thread."""

import contextlib
import os
import threading
from collections.abc import Callable


def listen(on_line: Callable[[], None], on_end: Callable[[], None] = lambda: None) -> None:
    """On Windows, loading an extension looks at standard input, and hangs while a thread is reading
    that. So the thread reads a copy, and standard input itself becomes empty."""
    copy, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)

    def read() -> None:
        with contextlib.suppress(OSError):
            while os.read(copy, 1024):
                on_line()
        on_end()

    threading.Thread(target=read, daemon=True).start()
