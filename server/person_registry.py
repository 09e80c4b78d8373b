"""Every person whom the server remembers, and the marks that the host puts on them."""

import itertools
import time
from collections.abc import Collection, Iterable, Iterator, Mapping

from game.common.lookalikes import Names
from game.common.names import NO_NAME, usable_name
from server.person import SERVER, Person
from server.refusal import RefusedError
from server.storage.store import Mark, Store

GIVEN_NAME_SECONDS = 86_400  # since a school's tablet is another pupil's tomorrow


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
