"""One record for each person. Their connection, their seats and their places point to it.

A removal is a mark on the record, and deletes nothing. Whoever shows or counts a person asks the
record each time, so undoing a removal has nothing to put back.
"""

import secrets
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary, WeakSet

from server.storage.store import Mark

SERVER = "server"  # what someone can be removed from, beside an event's id
GUEST, BOT = "guest:", "bot:"  # how the key begins of someone who has no token


def new_key(kind: str) -> str:
    return kind + secrets.token_hex(8)


def has_token(key: str) -> bool:
    return not key.startswith((GUEST, BOT))


@dataclass(eq=False)
class Person:
    key: str  # a digest of their device's token
    name: str = ""  # the last under which they were let in
    id: int = 0  # for the console, until the server stops
    given_name: str = ""  # by the host, in the place of any that they type
    removed_from: set[str] = field(default_factory=set)  # by the host
    marked_at: float = 0.0  # when the host last changed one of those two, in Unix time
    marked_name: str = ""  # the one that they had then
    # These two are by room, and last as long as it does.
    kicked_from: WeakSet[object] = field(default_factory=WeakSet)  # by its owner
    wins: WeakKeyDictionary[object, int] = field(default_factory=WeakKeyDictionary)

    @property
    def has_token(self) -> bool:
        return has_token(self.key)

    @property
    def is_marked(self) -> bool:
        return bool(self.removed_from or (self.given_name and self.has_token))

    def is_removed_from(self, where: str) -> bool:
        return where in self.removed_from or SERVER in self.removed_from

    def mark(self) -> Mark:
        removed_from = " ".join(sorted(self.removed_from))
        return Mark(self.key, self.marked_name, self.given_name, removed_from, self.marked_at)
