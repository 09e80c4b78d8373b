"""Writes events, but never over one that this server has not read.

A drive that was not there at the start may hold an event of the same code. That one stays, and
ours is kept beside it under a code with a number.
"""

import itertools
import logging
import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

log = logging.getLogger(__name__)
STEM_LENGTH = 55  # a code has 60 characters at most


class EventRows(NamedTuple):
    known: Mapping[str, bytes]  # rows as this server last read or wrote them
    moved: Mapping[str, str] = {}  # the row of each event that is not under its own code

    def after_writing(
        self, connection: sqlite3.Connection, events: Mapping[str, bytes | None]
    ) -> "EventRows":
        """A state of None forgets the event. What is returned holds once it is committed."""
        known, moved = dict(self.known), dict(self.moved)
        for code, state in events.items():
            row = moved.get(code, code)
            if _state_in(connection, row) not in (None, known.get(row)):
                numbered = (f"{code[:STEM_LENGTH]}-{n}" for n in itertools.count(2))
                row = moved[code] = next(n for n in numbered if not _state_in(connection, n))
                log.warning(
                    "The disk has an event %s that this server did not read, and that stays. "
                    "After a restart, the running one is there too, as %s",
                    code,
                    row,
                )
            connection.execute("DELETE FROM events WHERE code = ?", [row])
            known.pop(row, None)
            if state is not None:
                known[row] = state if row == code else _with_code(state, row)
                connection.execute("INSERT INTO events VALUES (?, ?)", [row, known[row]])
        return EventRows(known, moved)


def _state_in(connection: sqlite3.Connection, code: str) -> bytes | None:
    found = connection.execute("SELECT state FROM events WHERE code = ?", [code])
    return next((state for (state,) in found.fetchall()), None)


def _with_code(state: bytes, code: str) -> bytes:
    saved = msgspec.json.decode(state)
    saved["plan"]["code"] = code
    return msgspec.json.encode(saved)
