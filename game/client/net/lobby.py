"""What a server has told of its games, its rooms and its records."""

from netcode.protocol.display import Standing
from netcode.protocol.notices import Game, RoomFacts


class Lobby:
    def __init__(self) -> None:
        self.games: tuple[Game, ...] = ()  # none on a server that has no rooms
        self.rooms: tuple[RoomFacts, ...] = ()
        self.texts: dict[str, dict[str, str]] = {}
        self.files: dict[str, str] = {}  # digests, by name
        self.records: tuple[Standing, ...] | None = None
        self.own_record: int | None = None  # an index into those
