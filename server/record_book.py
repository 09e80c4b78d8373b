"""The records and their replays, as they belong to people."""

import time

from server.person import Person
from server.person_registry import People
from server.storage.records import BY_NAME, Owner, Records, key_of_name
from server.storage.replays import Replays
from server.storage.store import Deletion, Store


class RecordBook:
    def __init__(self, store: Store, people: People, by_name: bool = False) -> None:
        """All go `by_name` on a solo server, which has another address each time it starts."""
        self.scores, self.replays = Records(store, self.name_of), Replays(store, self.name_of)
        self._people, self._by_name = people, by_name

    def owner(self, person: Person, seat_name: str) -> Owner:
        """A seat's name may have a number that tells it from a namesake's in one room."""
        if person.has_token and not self._by_name:
            return Owner(person.key, person.name)
        return Owner(key_of_name(seat_name), seat_name)

    def name_of(self, owner: Owner) -> str | None:
        """None while the host has removed them."""
        if owner.key.startswith(BY_NAME):
            is_removed = self._people.removed and owner.name in self._people.removed_names
            return None if is_removed else owner.name
        if person := self._people.get(owner.key):
            return None if person.removed_from else person.given_name or owner.name
        return owner.name

    def review(self) -> None:
        """After a mark has changed. A given name is written into the records, which outlast it."""
        given = {each.key: each.given_name for each in self._people if each.given_name}
        self.scores.rename(given)
        self.replays.rename(given)

    def name_in_records(self, key: str) -> str:
        own = (each for each in self.scores if each.owner == key)
        return next((each.name for each in own), "") if key in self.scores.owners else ""

    def has_any(self, person: Person) -> bool:
        return not self.scores.owners.keys().isdisjoint(
            [person.key, key_of_name(person.marked_name)]
        )

    def delete(self, board: str, key: str) -> None:
        if record := self.scores.get(board, key):
            self.merge_deletion(Deletion(board, key, max(time.time(), record.set_at)))

    def merge_deletion(self, deletion: Deletion) -> None:
        self.scores.merge_deletion(deletion)
        if not self.scores.get(deletion.board, deletion.owner):
            self.replays.delete(deletion.board, deletion.owner)
