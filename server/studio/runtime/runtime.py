"""Gets the Studio's files ready on a thread, and says how far it is."""

import logging
import threading
from pathlib import Path

import msgspec

from server.studio.playing.compiling import compile_kernels_soon
from server.studio.runtime import bundle, fetching, manual

log = logging.getLogger(__name__)


class Progress(msgspec.Struct, rename="camel"):
    """After a failure, `reason_key` says what to do, and `details` fill its blanks."""

    done: int = 0
    of: int = 0
    reason_key: str = ""
    details: dict[str, str] = {}


class Runtime:
    def __init__(self, given: Path | None, own: Path) -> None:
        """It takes its files from the folder that is `given`, or fetches them into its own."""
        self.progress = Progress()
        self.bundle: bundle.Bundle | None = None
        self.manual: dict[str, tuple[str, bytes]] = {}
        self._folder, self._may_fetch = given or own, not given
        self._thread = threading.Thread()

    def prepare(self) -> None:
        if not (self.bundle or self._thread.is_alive()):
            self.progress = Progress()
            self._thread = threading.Thread(target=self._prepare, name="studio-files", daemon=True)
            self._thread.start()
            compile_kernels_soon()

    def _prepare(self) -> None:
        try:
            pinned = fetching.gather(self._folder, self._may_fetch, self._note)
        except fetching.FetchError as error:
            log.error("The Studio lacks %s", error)
            details = {"file": error.file, "cause": error.cause}
            self.progress = Progress(reason_key=error.reason, details=details)
        else:
            self.manual = manual.pages()
            self.bundle = bundle.pack(pinned)

    def _note(self, done: int, of: int) -> None:
        self.progress = Progress(done, of)
