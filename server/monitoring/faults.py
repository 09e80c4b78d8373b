"""Keeps one room's or one gateway's error from stopping everyone else's game."""

import logging
import traceback
from collections.abc import Callable

from server.monitoring.counters import drops

log = logging.getLogger(__name__)


class Faults:
    def __init__(self) -> None:
        self.first: Exception | None = None
        self._logged: set[tuple[str, int | None]] = set()

    def contain(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Exception as error:
            drops["internal_error"] += 1
            self.first = self.first or error
            frame = traceback.extract_tb(error.__traceback__, -1)[0]
            if (frame.filename, frame.lineno) not in self._logged:
                self._logged.add((frame.filename, frame.lineno))
                log.exception("This is a bug in Eraser. The other rooms play on.")
