"""The server's log, written from a thread: a terminal that has stopped must not stop the game."""

import contextlib
import logging
import logging.handlers
import queue
import threading
from collections.abc import Iterator

from server.monitoring.counters import drops

MOST_WAITING = 10_000
FLUSH_SECONDS = 1


class _Handler(logging.handlers.QueueHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        drops["log_line"] += 1


@contextlib.contextmanager
def off_the_tick() -> Iterator[None]:
    root, lines = logging.getLogger(), queue.Queue[logging.LogRecord | None](MOST_WAITING)
    handlers, root.handlers = root.handlers, [_Handler(lines)]

    def write() -> None:
        for record in iter(lines.get, None):
            for handler in handlers:
                handler.handle(record)

    writer = threading.Thread(target=write, daemon=True)
    writer.start()
    try:
        yield
    finally:
        with contextlib.suppress(queue.Full):
            lines.put_nowait(None)
        writer.join(FLUSH_SECONDS)
        root.handlers = handlers
