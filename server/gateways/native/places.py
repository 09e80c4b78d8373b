"""Tells native clients where they are. News of other people's coming and going is gathered."""

import functools
import itertools
from collections.abc import Callable

from msgspec.structs import replace

from game.engine.ecs.timers import Timers
from netcode.protocol import messages, roster
from netcode.protocol.commands import CUPS, ROSTER
from netcode.protocol.notices import Place
from netcode.protocol.plan import without_cup
from server.gateways.native.connection import Connection
from server.host.controls import HostControls

PLACES_A_TICK = 16  # so that news for a whole event takes a few ticks, and not one long one
# After such news the next waits: for as long as its size takes at this rate, and longer in a crowd.
BYTES_A_SECOND, SECONDS_AN_ENTRANT = 12_000, 0.001


class Places:
    def __init__(
        self, timers: Timers, controls: HostControls, told: Callable[[Connection], None]
    ) -> None:
        """`told` is called for a connection that knows where it is."""
        self._timers, self._controls, self._told = timers, controls, told
        self._outdated: dict[Connection, None] = {}
        self._acted: dict[Connection, None] = {}  # those are answered at once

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
        acted, old, session = connection in self._acted, connection.place, connection.session
        new = session.place(self._controls.news_for(session.is_trusted))
        self.forget(connection)
        only_people = old and roster.same_but_for_people(old, new)
        if (
            only_people
            and not acted
            and (wait := connection.quiet_until - self._timers.seconds) > 0
        ):
            connection.reminder = self._timers.after(
                wait, functools.partial(self.changed, connection)
            )
        elif new != old:
            in_brief = old and only_people and ROSTER in connection.features
            whole = new if CUPS in connection.features else _without_cup(new)
            text = messages.encode(roster.difference(old, new) if old and in_brief else whole)
            crowd = len(new.event.entrants) if new.event else 0
            pause = max(crowd * SECONDS_AN_ENTRANT, len(text.encode()) / BYTES_A_SECOND)
            connection.place, connection.quiet_until = new, self._timers.seconds + pause
            connection.pipe.send(text)
        self._told(connection)


def _without_cup(place: Place) -> Place:
    event = place.event
    return replace(place, event=replace(event, plan=without_cup(event.plan))) if event else place
