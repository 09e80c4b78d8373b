"""All rooms, by code."""

import itertools
import secrets
from collections.abc import Callable, Iterator

from game.names import tidy_code
from netcode.protocol.notices import RoomFacts
from server.refusal import RefusedError
from server.rooms.arena import Arena
from server.rooms.lobby import LobbyRoom
from server.rooms.modes import Setup
from server.rooms.room import Room
from server.rooms.services import Services

# No vowels, so no words; and none of I, L, O, Q, U or V, which pass for something else.
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPRSTWXZ", 4
MOST_LISTED = 50


def random_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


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

    def create(self, setup: Setup) -> LobbyRoom:
        if len(self) > self._most:
            raise RefusedError("ERR_TOO_MANY_ROOMS")
        if (cluster := self._services.cluster).draining:
            raise RefusedError("ERR_DRAINING")
        code = cluster.reserved_code()
        code = self.free_code() if code is None or self._is_taken(code) else code
        party = self._by_code[code] = LobbyRoom(self._services, code, setup, self.remove)
        return party

    def remove(self, room: Room) -> None:
        if self._by_code.get(room.code) is room:
            del self._by_code[room.code]
            room.close()

    def public(self) -> list[RoomFacts]:
        """The newest first."""
        rooms = reversed(self._by_code.values())
        public = (
            room for room in rooms if isinstance(room, LobbyRoom) and room.public and room.sessions
        )
        return [room.facts() for room in itertools.islice(public, MOST_LISTED)]

    def listing(self) -> tuple[RoomFacts, ...]:
        rooms = self.public() + self._services.cluster.public_rooms()
        return self._arena.facts(), *rooms[:MOST_LISTED]
