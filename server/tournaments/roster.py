"""Who has entered an event, and who of them is there."""

from collections.abc import Iterable, Iterator

from game.common.labels import bot_name
from game.common.lookalikes import Names, look_alike
from game.engine.ecs.timers import Timers
from netcode.protocol.notices import Member
from server.matches.seat import Occupant
from server.person import BOT, Person, new_key
from server.person_registry import People
from server.tournaments.saved import Entrant, Saved


class Roster:
    """Counting it, or going through it, leaves out those whom the host has removed."""

    def __init__(self, saved: Saved, people: People, clock: Timers) -> None:
        self._saved, self._people, self._clock = saved, people, clock
        self._attending: dict[int, Occupant] = {}  # by entrant, as is the next
        self._gone_at: dict[int, float] = {}

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __iter__(self) -> Iterator[Entrant]:
        return iter([each for each in self.everyone if not self.is_removed(each)])

    @property
    def everyone(self) -> list[Entrant]:
        return list(self._saved.entrants.values())

    @property
    def removed(self) -> list[Entrant]:
        return list(filter(self.is_removed, self.everyone))

    def is_removed(self, entrant: Entrant) -> bool:
        person = self._people.removed.get(entrant.key)
        return bool(person and person.is_removed_from(self._saved.id))

    def get(self, entrant_id: int) -> Entrant | None:
        return self._saved.entrants.get(entrant_id)

    def place_of(self, person: Person) -> Entrant | None:
        return next((each for each in self.everyone if each.key == person.key), None)

    def person_of(self, entrant: Entrant) -> Person:
        return self._people.of(entrant.key, entrant.name)

    def named(self, name: str) -> Entrant | None:
        alike = [each for each in self if look_alike(each.name, name)]
        return min(alike, key=lambda each: each.name.casefold() != name.casefold(), default=None)

    def names(self, but: Entrant | None = None) -> Names:
        """With those of the removed, who may be put back."""
        return Names(each.name for each in self.everyone if each is not but)

    def names_by_id(self) -> dict[int, str]:
        return {each.id: each.name for each in self}

    def staying(self) -> set[int]:
        """All who have not left by their own choice."""
        return {each.id for each in self.everyone if not each.left}

    def add(self, name: str, key: str) -> Entrant:
        saved = self._saved
        saved.last_id += 1
        entrant = saved.entrants[saved.last_id] = Entrant(saved.last_id, name, key)
        return entrant

    def add_bot(self, names: Iterable[str]) -> None:
        self.add(bot_name(self.names(), names), new_key(BOT))

    def delete(self, entrant: Entrant) -> None:
        del self._saved.entrants[entrant.id]
        self._attending.pop(entrant.id, None)
        self._gone_at.pop(entrant.id, None)

    def attend(self, entrant: Entrant, occupant: Occupant | None) -> None:
        if occupant:
            self._attending[entrant.id] = occupant
        elif entrant.id in self._attending:
            absent_since = self.absent_since(entrant)
            self._gone_at[entrant.id] = (
                self._clock.seconds if absent_since is None else absent_since
            )
            del self._attending[entrant.id]

    def absent_since(self, entrant: Entrant) -> float | None:
        """By the clock of time limits. None while they are connected, and for a bot."""
        if occupant := self._attending.get(entrant.id):
            return None if occupant.is_connected else occupant.dropped_at
        return None if entrant.bot else self._gone_at.get(entrant.id, 0.0)

    def is_there(self, entrant: Entrant) -> bool:
        return self.absent_since(entrant) is None

    def may_be_claimed(self, entrant: Entrant) -> bool:
        """Whether a device that types its name may be its rightful holder's."""
        return entrant.passed or not self.is_there(entrant)

    def member(self, entrant: Entrant) -> Member:
        occupant = self._attending.get(entrant.id)
        away = occupant.away if occupant else not entrant.bot
        return Member(entrant.id, entrant.name, entrant.bot, away, entrant.passed, entrant.offered)
