"""The public arena: always open, for a crowd."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from game.names import usable_name
from netcode.protocol.commands import ARENA
from netcode.protocol.notices import Member
from server.rooms.room import Room
from server.rooms.services import Services
from server.sessions.session import Session

LAST_ID = 0x7FFF  # the classic wire's ids are signed 16-bit numbers


class Arena(Room):
    def __init__(self, services: Services, mode: str, capacity: int) -> None:
        super().__init__(services, ARENA, replace(services.modes.set_up(mode), endless=True))
        self._capacity = capacity
        self._ids = itertools.cycle(range(1, LAST_ID + 1))
        self.start()

    @property
    def capacity(self) -> int:
        return self._capacity

    def join(self, session: Session, name: str) -> None:
        """Any name will do here, since the classic wire has no way to refuse one."""
        if session.room is not self or not session.seat:
            self._check_space()
            self._seat(usable_name(name, self._names), session)

    def _free_ids(self) -> Iterator[int]:
        return (id_ for id_ in self._ids if id_ not in self.seats)

    def _members(self) -> tuple[Member, ...]:
        return ()

    def _seats_changed(self) -> None:
        """Nobody is told: the live ranking shows who is here."""
