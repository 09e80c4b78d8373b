"""The public arena: always open, for a crowd."""

import itertools
from collections.abc import Iterator

from game.common.names import usable_name
from netcode.protocol.commands import ARENA
from netcode.protocol.notices import Member
from server.matches.endless_match import EndlessMatch
from server.matches.seat import Occupant, Seat
from server.rooms.room import Room
from server.rooms.services import Services

LAST_ID = 0x7FFF  # the classic protocol's ids are signed 16-bit numbers


class Arena(Room):
    match_kind = EndlessMatch

    def __init__(self, services: Services, mode: str, capacity: int) -> None:
        super().__init__(services, ARENA, services.modes.set_up(mode))
        self._capacity = capacity
        self.ids = itertools.cycle(range(1, LAST_ID + 1))
        self.start()

    @property
    def capacity(self) -> int:
        return self.mode.players_taken(self._capacity)

    def make_seat(self, occupant: Occupant, name: str) -> Seat:
        """Any name will do here, since the classic protocol has no way to refuse one."""
        return self._new_seat(usable_name(name, self._names), occupant.person)

    def _free_ids(self) -> Iterator[int]:
        return (id_ for id_ in self.ids if id_ not in self.all_seats)

    def _members(self) -> tuple[Member, ...]:
        return ()

    def _seats_changed(self) -> None:
        """Nobody is told: the live ranking shows who is here."""
