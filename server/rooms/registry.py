"""All rooms, by code."""

import itertools
from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from game.common.names import random_code, tidy_code
from netcode.protocol.notices import RoomFacts
from server.matches.context import Setup
from server.refusal import RefusedError
from server.rooms.arena import Arena
from server.rooms.coded_room import CodedRoom
from server.rooms.room import Room
from server.rooms.services import Services

MOST_LISTED = 50
Kind = TypeVar("Kind", bound=CodedRoom)


class RoomRegistry:
    def __init__(
        self, services: Services, arena: Arena, most: int, is_taken: Callable[[str], object]
    ) -> None:
        self._services, self._arena, self._most, self._is_taken = services, arena, most, is_taken
        self._by_code: dict[str, Room] = {arena.code: arena}

    def __len__(self) -> int:
        return len(self._by_code)

    def __iter__(self) -> Iterator[Room]:
        return iter(list(self._by_code.values()))

    def get(self, typed: str) -> Room | None:
        return self._by_code.get(tidy_code(typed))

    def find(self, typed: str) -> Room:
        if room := self.get(typed):
            return room
        raise RefusedError("ERR_ROOM_NOT_FOUND", code=tidy_code(typed))

    def free_code(self) -> str:
        codes = iter(random_code, None)
        return next(code for code in codes if not (code in self._by_code or self._is_taken(code)))

    def create(self, kind: type[Kind], setup: Setup) -> Kind:
        if len(self) > self._most:
            self._remove_an_empty_one()
        if (cluster := self._services.cluster).draining:
            raise RefusedError("ERR_DRAINING")
        code = cluster.reserved_code()
        code = self.free_code() if code is None or self._is_taken(code) else code
        room = self._by_code[code] = kind(self._services, code, setup, self.remove)
        return room

    def remove(self, room: Room) -> None:
        if self._by_code.get(room.code) is room:
            del self._by_code[room.code]
            room.stop()

    def _remove_an_empty_one(self) -> None:
        rooms = (room for room in self._by_code.values() if room is not self._arena)
        if not (empty := next((room for room in rooms if not room.occupants), None)):
            raise RefusedError("ERR_TOO_MANY_ROOMS")
        self.remove(empty)

    def public(self) -> list[RoomFacts]:
        """The newest first."""
        rooms = reversed(self._by_code.values())
        public = (
            room for room in rooms if isinstance(room, CodedRoom) and room.public and room.occupants
        )
        return [  # A bot gives its seat up, so it does not make a room look full.
            replace(room.facts(), players=sum(not seat.bot for seat in room.seats.values()))
            for room in itertools.islice(public, MOST_LISTED)
        ]

    def listing(self) -> tuple[RoomFacts, ...]:
        rooms = self.public() + self._services.cluster.public_rooms()
        return self._arena.facts(), *rooms[:MOST_LISTED]
