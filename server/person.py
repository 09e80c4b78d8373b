"""One record for each person. Their connection, their seats and their places point to it.

A removal is a mark on the record, and deletes nothing. Whoever shows or counts a person asks the
record each time, so undoing a removal has nothing to put back.
"""

import itertools
import secrets
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary, WeakSet

from game.lookalikes import Names
from game.names import NO_NAME, usable_name
from server.refusal import RefusedError
from server.storage.store import Mark, Store

SERVER = "server"  # what someone can be removed from, beside an event's id
GUEST, BOT = "guest:", "bot:"  # how the key begins of someone who has no token
GIVEN_NAME_SECONDS = 86_400  # since a school's tablet is another pupil's tomorrow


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


def check_not_removed(person: Person, name: str, removed: Mapping[Person, str]) -> None:
    """`removed` has the name under which each was. A removal binds a token and a name, and not
    an address, which a whole hall may share."""
    name = usable_name(name, ())
    # Whole protocols have no names, and all their players come as NO_NAME.
    if person in removed or (name != NO_NAME and name in Names(removed.values())):
        raise RefusedError("ERR_KICKED")


class People:
    """Only marks are stored here. Events and records store the keys of their own people."""

    def __init__(self, store: Store, undone_seconds: float = 0) -> None:
        """A mark that was undone is kept for `undone_seconds`, for other nodes to hear of."""
        self.removed: dict[str, Person] = {}  # from anywhere, by the host; the latest last
        self.removed_names = Names()
        self._store, self._undone_seconds = store, undone_seconds
        self._by_key: dict[str, Person] = {}
        self._ids = itertools.count(1)
        for mark in sorted(store.read(Mark), key=lambda mark: mark.marked_at):
            self.merge(mark)

    def __len__(self) -> int:
        return len(self._by_key)

    def __iter__(self) -> Iterator[Person]:
        return iter(list(self._by_key.values()))

    def get(self, key: str) -> Person | None:
        return self._by_key.get(key)

    def of(self, key: str, name: str = "") -> Person:
        """Makes the record if there is none."""
        if key not in self._by_key:
            self._by_key[key] = Person(key, id=next(self._ids))
        person = self._by_key[key]
        person.name = person.name or name
        return person

    def removed_from_server(self) -> dict[Person, str]:
        removed = (each for each in self.removed.values() if SERVER in each.removed_from)
        return {each: each.marked_name for each in removed}

    def remove(self, person: Person, where: str) -> None:
        if where not in person.removed_from:
            person.removed_from.add(where)
            self._mark_changed(person)

    def restore(self, person: Person, *wheres: str) -> None:
        if person.removed_from.intersection(wheres):
            person.removed_from.difference_update(wheres)
            self._mark_changed(person)

    def give_name(self, person: Person, name: str) -> None:
        """With an empty one, they may choose their own again."""
        if name != person.given_name:
            person.name, person.given_name = name or person.name, name
            self._mark_changed(person)

    def free_old_names(self) -> None:
        for person in self:
            if person.given_name and time.time() - person.marked_at > GIVEN_NAME_SECONDS:
                self.give_name(person, "")

    def merge(self, mark: Mark) -> bool:
        """Takes a mark from the disk or from another node. Returns whether it was news."""
        known = self.get(mark.key)
        if known and known.marked_at >= mark.marked_at:
            return False
        person = self.of(mark.key, mark.given_name or mark.name)
        person.marked_name, person.given_name = mark.name, mark.given_name
        person.removed_from, person.marked_at = set(mark.removed_from.split()), mark.marked_at
        self._keep_mark(person)
        return True

    def marks(self) -> list[Mark]:
        return [person.mark() for person in self._by_key.values() if self._keeps_a_mark(person)]

    def is_remembered(self, key: str, holders: Iterable[Collection[str]]) -> bool:
        """`holders` have the keys of all who are connected, or have a place or a record."""
        person = self.get(key)
        if person and (self._keeps_a_mark(person) or person.wins or person.kicked_from):
            return True
        return any(key in holder for holder in holders)

    def forget_the_rest(self, holders: Iterable[Collection[str]]) -> None:
        held = [set[str]().union(*holders)]
        for person in self:
            if person.marked_at and not self._keeps_a_mark(person):
                self._store.forget(person.mark())
            if not self.is_remembered(person.key, held):
                del self._by_key[person.key]

    def _keeps_a_mark(self, person: Person) -> bool:
        return person.is_marked or abs(time.time() - person.marked_at) < self._undone_seconds

    def _mark_changed(self, person: Person) -> None:
        # Later than the last change, even if that came from a node whose clock is ahead.
        person.marked_at = max(time.time(), person.marked_at + 0.001)
        person.marked_name = person.name
        self._keep_mark(person)

    def _keep_mark(self, person: Person) -> None:
        (self._store.save if self._keeps_a_mark(person) else self._store.forget)(person.mark())
        self.removed.pop(person.key, None)
        if person.removed_from:
            self.removed[person.key] = person
        self.removed_names = Names(each.marked_name for each in self.removed.values())
