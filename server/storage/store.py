"""The rows that outlast a restart, and a store for them that has no disk."""

from typing import NamedTuple, TypeVar


class Record(NamedTuple):
    board: str  # a mode for its lives, or `mode/choice=name` for times; `#digest` of other rules
    owner: str  # a person's key, or the key of a name
    name: str
    player_id: int
    score: int  # a time is in milliseconds, and negative so that more is still better
    set_at: float  # Unix time; the earlier of two equal scores is listed first


class StoredReplay(NamedTuple):
    board: str
    owner: str
    name: str
    course: str
    seconds: float
    data: bytes


class Deletion(NamedTuple):
    """The host deleted a record. Without this, another node would bring it back."""

    board: str
    owner: str
    deleted_at: float


class Mark(NamedTuple):
    """What the host has done to a person."""

    key: str
    name: str
    given_name: str
    removed_from: str  # with spaces between
    marked_at: float


class PastEvent(NamedTuple):
    id: str
    code: str
    name: str
    closed_at: float
    players: int
    state: bytes  # the stored event, with every attempt


class Memory(NamedTuple):
    mod: str
    key: str
    value: str  # as JSON


Row = Record | StoredReplay | Deletion | Mark | PastEvent | Memory
Kind = TypeVar("Kind", Record, StoredReplay, Deletion, Mark, PastEvent, Memory)
Key = tuple[object, ...]
# How many of a row's first fields tell it from the others.
KEY_FIELDS: dict[type[Row], int] = {
    Record: 2,
    StoredReplay: 2,
    Deletion: 2,
    Mark: 1,
    PastEvent: 1,
    Memory: 2,
}


def key_of(row: Row) -> Key:
    return type(row), *row[: KEY_FIELDS[type(row)]]


class Store:
    """A server reads it once, as it starts, and from then on only writes to it."""

    def __init__(self) -> None:
        self.rows: dict[Key, Row] = {}
        self.events: dict[str, bytes] = {}  # by code, the last to have changed last

    def read(self, kind: type[Kind]) -> list[Kind]:
        return [row for row in self.rows.values() if isinstance(row, kind)]

    def save(self, row: Row) -> None:
        self.rows[key_of(row)] = row

    def forget(self, row: Row) -> None:
        self.rows.pop(key_of(row), None)

    def save_event(self, code: str, state: bytes | None) -> None:
        """None forgets it."""
        self.events.pop(code, None)
        if state is not None:
            self.events[code] = state

    def is_saving(self) -> bool:
        """Whether an event is on its way to a disk that takes writes."""
        return False
