"""Notices saved mod files, from a thread. The reload itself is left to the game's own thread."""

import threading
from collections.abc import Iterable
from pathlib import Path

from game.engine.media.mod_file import MEDIA_SUFFIXES


class Watcher:
    def __init__(self, paths: Iterable[Path]) -> None:
        self._saved = threading.Event()
        self._stop = threading.Event()
        self._threads = []
        for given in paths:
            path = given.expanduser().resolve()
            # Many editors save by replacing the file, so a file is watched through its folder.
            folder = path if path.is_dir() else path.parent
            if folder.is_dir():
                thread = threading.Thread(target=self._watch, args=(folder, path.is_dir()))
                thread.daemon = True
                thread.start()
                self._threads.append(thread)

    def saw_a_save(self) -> bool:
        if saved := self._saved.is_set():
            self._saved.clear()
        return saved

    def close(self) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def _watch(self, folder: Path, recursive: bool) -> None:
        import watchfiles  # Most servers watch nothing, and need not load it.

        python = watchfiles.PythonFilter(extra_extensions=MEDIA_SUFFIXES)
        for _ in watchfiles.watch(
            folder,
            watch_filter=lambda change, path: python(change, path.lower()),
            debounce=400,
            stop_event=self._stop,
            recursive=recursive,
            ignore_permission_denied=True,
        ):
            self._saved.set()
