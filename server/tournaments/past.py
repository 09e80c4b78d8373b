"""Events that have been closed. Each keeps its results until the host deletes it."""

import time

import msgspec

from game.names import tidy_code
from netcode.protocol.notices import PastFacts
from server.storage.store import PastEvent, Store
from server.tournaments.export import results_csv
from server.tournaments.tournament import Tournament


class PastEvents:
    def __init__(self, store: Store) -> None:
        self._store = store
        stored = sorted(store.read(PastEvent), key=lambda each: each.closed_at)
        self._by_id = {each.id: each for each in stored}

    def add(self, tournament: Tournament) -> None:
        saved, plan = tournament.saved, tournament.plan
        csv, state = results_csv(tournament), msgspec.json.encode(saved)
        players = len(tournament.roster)
        past = PastEvent(saved.id, plan.code, plan.name, time.time(), players, csv, state)
        self._by_id[past.id] = past
        self._store.save(past)

    def get(self, event_id: str) -> PastEvent | None:
        return self._by_id.get(event_id)

    def latest_with(self, code: str) -> PastEvent | None:
        latest_first = reversed(self._by_id.values())
        return next((e for e in latest_first if tidy_code(e.code) == tidy_code(code)), None)

    def delete(self, event_id: str) -> None:
        if past := self._by_id.pop(event_id, None):
            self._store.forget(past)

    def facts(self) -> tuple[PastFacts, ...]:
        return tuple(
            PastFacts(each.id, each.code, each.name, each.closed_at, each.players)
            for each in self._by_id.values()
        )
