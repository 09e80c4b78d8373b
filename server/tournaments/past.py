"""Events that have been closed. Each keeps its results until the host deletes it."""

import time

import msgspec

from game.common.names import tidy_code
from netcode.protocol.notices import PastFacts
from server.rooms.services import Services
from server.storage.store import PastEvent, Store
from server.tournaments.export import results_csv
from server.tournaments.migration import read_event
from server.tournaments.results import Results
from server.tournaments.roster import Roster
from server.tournaments.saved import Saved
from server.tournaments.tournament import Tournament


class PastEvents:
    def __init__(self, store: Store, services: Services) -> None:
        self._store, self._services = store, services
        stored = sorted(store.read(PastEvent), key=lambda each: each.closed_at)
        self._by_id = {each.id: each for each in stored}

    def add(self, tournament: Tournament) -> None:
        saved, plan = tournament.saved, tournament.plan
        players, state = len(tournament.roster), msgspec.json.encode(saved)
        past = PastEvent(saved.id, plan.code, plan.name, time.time(), players, state)
        self._by_id[past.id] = past
        self._store.save(past)

    def get(self, event_id: str) -> PastEvent | None:
        return self._by_id.get(event_id)

    def latest_with(self, code: str) -> PastEvent | None:
        latest_first = reversed(self._by_id.values())
        return next((e for e in latest_first if tidy_code(e.code) == tidy_code(code)), None)

    def saved_of(self, past: PastEvent) -> Saved:
        return read_event(past.code, past.state, self._services.people)

    def csv_of(self, past: PastEvent, decimal_comma: bool) -> str:
        """It is worked out each time, so that someone who is put back is in it again."""
        saved = self.saved_of(past)
        roster = Roster(saved, self._services.people, self._services.time_limits)
        return results_csv(saved.plan, roster, Results(saved, roster, running=()), decimal_comma)

    def delete(self, past: PastEvent) -> None:
        del self._by_id[past.id]
        self._store.forget(past)

    def facts(self) -> tuple[PastFacts, ...]:
        return tuple(
            PastFacts(each.id, each.code, each.name, each.closed_at, each.players)
            for each in self._by_id.values()
        )
