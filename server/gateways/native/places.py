"""Tells native clients where they are: whole at first, and then only what has changed.

Changes are gathered while a client is over its budget, so nobody can make the server flood another.
"""

import functools
import itertools
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from game.engine.ecs.timers import Timers
from netcode.protocol import messages
from netcode.protocol.notices import Change, Place
from netcode.protocol.patches import Step, difference
from server.gateways.native.connection import Connection
from server.people.visibility import Visibility

PLACES_A_TICK = 16  # so that news for a whole event takes a few ticks, and not one long one
SECONDS_AN_ENTRANT = 0.001  # between two pieces of news, so that a crowd costs little more time
REMEMBERED_CHANGES, RETRY_SECONDS = 64, 0.25


class Places:
    def __init__(
        self,
        timers: Timers,
        visibility: Visibility,
        told: Callable[[Connection], None],
    ) -> None:
        """`told` is called for a connection that knows where it is."""
        self._timers, self._visibility, self._told = timers, visibility, told
        self._outdated: dict[Connection, None] = {}
        self._acted: dict[Connection, None] = {}  # those are answered first
        self._changes = _SharedChanges()

    def changed(self, connection: Connection) -> None:
        self._outdated[connection] = None

    def acted(self, connection: Connection) -> None:
        if connection in self._outdated:
            self._acted[connection] = None

    def forget(self, connection: Connection) -> None:
        self._outdated.pop(connection, None)
        self._acted.pop(connection, None)
        connection.reminder.cancel()

    def after_tick(self) -> None:
        if not self._outdated:
            return
        waiting = itertools.chain(self._acted, self._outdated)
        reading = (each for each in waiting if not each.pipe.congested)
        for connection in dict.fromkeys(
            itertools.islice(reading, PLACES_A_TICK + len(self._acted))
        ):
            self.tell(connection)

    def tell(self, connection: Connection) -> None:
        session, now = connection.session, self._timers.seconds
        wait = session.budget.wait_for_news(now)
        if connection not in self._acted:
            wait = max(wait, connection.quiet_until - now)
        self.forget(connection)
        again = functools.partial(self.changed, connection)
        if wait > 0:
            connection.reminder = self._timers.after(wait, again)
            return
        if (games := self._visibility.games_of(session)) is not connection.games:
            if connection.games and not session.budget.may_download(now):
                connection.reminder = self._timers.after(RETRY_SECONDS, again)
                return
            if games != connection.games:
                connection.pipe.send(text := messages.encode(games))
                session.budget.count_download(now, len(text.encode()))
            connection.games = games
        old, new = connection.place, self._visibility.place_of(session)
        connection.place = new
        if old is None:
            self._send(connection, new)
        elif patch := self._changes.between(old, new):
            self._send(connection, Change(patch))
        self._told(connection)

    def _send(self, connection: Connection, notice: Place | Change) -> None:
        text, now = messages.encode(notice), self._timers.seconds
        event = connection.place and connection.place.event
        connection.quiet_until = now + (len(event.entrants) * SECONDS_AN_ENTRANT if event else 0)
        connection.session.budget.count_news(now, len(text.encode()))
        connection.pipe.send(text)


class _SharedChanges:
    """A room's or an event's change is worked out once, for all who are in it."""

    def __init__(self) -> None:
        # By the ids of the two views, which are kept too so that nothing else gets those ids.
        self._known: dict[tuple[str, int, int], tuple[list[Step], object, object]] = {}

    def between(self, old: Place, new: Place) -> list[Step]:
        own = (_as_json(replace(each, room=None, event=None)) for each in (old, new))
        return [
            *difference(*own),
            *self._of_view("/room", old.room, new.room),
            *self._of_view("/event", old.event, new.event),
        ]

    def _of_view(self, path: str, old: object, new: object) -> list[Step]:
        if old is new:
            return []
        if (key := (path, id(old), id(new))) not in self._known:
            if len(self._known) >= REMEMBERED_CHANGES:
                del self._known[next(iter(self._known))]
            self._known[key] = difference(_as_json(old), _as_json(new), path), old, new
        return self._known[key][0]


def _as_json(value: object) -> Any:
    return msgspec.to_builtins(value, str_keys=True)
