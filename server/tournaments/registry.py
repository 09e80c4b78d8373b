"""All of a server's events, by code: built in, from files, made in the console, or resumed."""

import logging
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from game.common.files import SettingsError, read_as
from game.common.names import tidy_code
from netcode.protocol.plan import Plan
from server.person import has_token
from server.refusal import RefusedError
from server.rooms.services import Services
from server.storage.store import Store
from server.tournaments.migration import read_event
from server.tournaments.past import PastEvents
from server.tournaments.plans import DEFAULT_EVENT, checked
from server.tournaments.saved import Saved
from server.tournaments.tournament import Observer, Tournament

log = logging.getLogger(__name__)
MOST_EVENTS = 50


class TournamentRegistry:
    def __init__(self, services: Services, store: Store, observer: Observer) -> None:
        self._services, self._store, self._observer = services, store, observer
        self.past = PastEvents(store, services)
        self._by_code: dict[str, Tournament] = {}  # the one on the projector is last
        self._standing: dict[str, Plan] = {}  # plans from files, which closing only resets
        self._featured_at = 0.0

    def __iter__(self) -> Iterator[Tournament]:
        return filter(self.is_here, self.every())

    def every(self) -> list[Tournament]:
        return list(self._by_code.values())

    @property
    def featured_at(self) -> float:
        """When the projector's event became so. In a cluster, the latest node's is shown."""
        return self._featured_at if self.is_here(self.every()[-1]) else 0

    @property
    def default_code(self) -> str:
        return next(iter(self._standing))

    def open(self, files: Iterable[Path]) -> None:
        """An event that has a result, or that the host has edited, keeps the plan that it had."""
        stored, people = dict(self._store.events), self._services.people
        resumed = {code: read_event(code, state, people) for code, state in stored.items()}
        for path in (DEFAULT_EVENT, *files):
            plan = read_as(path, Plan)
            code = tidy_code(plan.code)
            try:
                self._standing[code] = checked(plan, self._services.modes)
            except RefusedError as error:
                if not (code in resumed and resumed[code].has_results):
                    raise SettingsError(f"{path}: {error.details['cause']}") from None
                # A mod may have gone, and the host can then skip its round.
                log.warning("%s: %s", path, error.details["cause"])
        default, *from_files = self._standing
        for code in dict.fromkeys([default, *resumed, *from_files]):
            saved = resumed.get(code) or Saved(self._standing[code])
            if not saved.has_results:
                saved.attempts, saved.chosen = [], []
                if not saved.edits:
                    saved.plan = self._standing.get(code, saved.plan)
            tournament = self._add(saved)
            if code in resumed:
                self._resume(tournament)
        going = (code for code in resumed if self._by_code[code].phase != "finished")
        under_way = [code for code in going if resumed[code].entrants]
        in_use = [code for code in under_way if code != default or resumed[code].has_results]
        for code in (*resumed, *from_files, *in_use):
            self.feature(self._by_code[code])
        self._featured_at = time.time() if under_way else 0

    def get(self, typed: str) -> Tournament | None:
        tournament = self._by_code.get(tidy_code(typed))
        return tournament if tournament and self.is_here(tournament) else None

    def find(self, typed: str | None) -> Tournament:
        """Without a code, the one on the projector."""
        code = next(reversed(self._by_code)) if typed is None else tidy_code(typed)
        if tournament := self.get(code):
            return tournament
        raise RefusedError("ERR_EVENT_NOT_FOUND", code=code)

    def feature(self, tournament: Tournament) -> None:
        code = tidy_code(tournament.plan.code)
        self._by_code[code], self._featured_at = self._by_code.pop(code), time.time()

    def create(self, plan: Plan) -> Tournament:
        if len(self._by_code) >= MOST_EVENTS:
            raise RefusedError("ERR_TOO_MANY_ROOMS")
        tournament = self._add(Saved(checked(plan, self._services.modes)))
        tournament.changed()
        self._services.cluster.codes_changed()
        return tournament

    def close(self, tournament: Tournament) -> None:
        """If it has any result, it becomes a past event."""
        code = tidy_code(tournament.plan.code)
        self._by_code.pop(code).suspend()
        if tournament.saved.has_results:
            self.past.add(tournament)
        else:
            self.drop_marks_of(tournament.saved.id)
        self._store.save_event(code, None)
        if code in self._standing:
            self._add(Saved(self._standing[code]))

    def drop_marks_of(self, event_id: str) -> None:
        """Of an event that is gone. A mark that hides a record stays."""
        people, records = self._services.people, self._services.records
        for person in list(people.removed.values()):
            if not records.has_any(person):
                people.restore(person, event_id)

    def is_here(self, tournament: Tournament) -> bool:
        elsewhere = self._services.cluster.lives_elsewhere(tidy_code(tournament.plan.code))
        return not elsewhere or len(tournament.roster) > 0

    def keys(self) -> set[str]:
        """Of all who have a place, or are awaited."""
        events = self.every()
        entrants = (entrant.key for each in events for entrant in each.roster.everyone)
        return set(entrants).union(*(each.awaited for each in events))

    def _add(self, saved: Saved) -> Tournament:
        tournament = Tournament(self._services, saved, self._store, self._observer)
        self._by_code[tidy_code(saved.plan.code)] = tournament
        return tournament

    def _resume(self, tournament: Tournament) -> None:
        """Those who have no token lost their connection, and so have left."""
        tournament.results.resume()
        for entrant in tournament.roster:
            if not (entrant.bot or entrant.left or entrant.offered or has_token(entrant.key)):
                tournament.withdraw(entrant)
        if tournament.phase == "results":
            log.info("%s waits for round %d", tournament.plan.code, tournament.next_round)
        tournament.changed()
