"""All of a server's events, by code: built in, from files, made in the console, or resumed."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.files import SettingsError, read_as
from game.names import tidy_code
from netcode.protocol.plan import Plan
from server.refusal import RefusedError
from server.rooms.services import Services
from server.tournaments.plans import DEFAULT_EVENT, checked
from server.tournaments.roster import Saved
from server.tournaments.tournament import Observer, Tournament

log = logging.getLogger(__name__)
MOST_EVENTS = 50
Store = Callable[[str, bytes | None], object]  # None forgets that code


class TournamentRegistry:
    def __init__(self, services: Services, store: Store, observer: Observer) -> None:
        self._services, self._store, self._observer = services, store, observer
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

    def open(self, files: Iterable[Path], stored: Mapping[str, bytes]) -> None:
        """An event that has finished a round goes on under the plan that it began with."""
        resumed = {code: _decode(code, state) for code, state in stored.items()}
        for path in (DEFAULT_EVENT, *files):
            try:
                plan = checked(read_as(path, Plan), self._services.modes)
            except RefusedError as error:
                raise SettingsError(f"{path}: {error.details['cause']}") from None
            self._standing[tidy_code(plan.code)] = plan
        default, *from_files = self._standing
        for code in dict.fromkeys([default, *resumed, *from_files]):
            saved = resumed.get(code) or Saved(self._standing[code])
            if saved.rounds:
                log.info("%s resumes after round %d", saved.plan.code, len(saved.rounds))
            else:
                saved.plan = self._standing.get(code, saved.plan)
            self._resume(self._add(saved))
        under_way = [code for code, s in resumed.items() if s.entrants and not s.over]
        in_use = [code for code in under_way if code != default or resumed[code].rounds]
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

    def remove(self, tournament: Tournament) -> None:
        code = tidy_code(tournament.plan.code)
        self._by_code.pop(code).suspend()
        self._store(code, None)
        if code in self._standing:
            self._add(Saved(self._standing[code]))

    def is_here(self, tournament: Tournament) -> bool:
        elsewhere = self._services.cluster.lives_elsewhere(tidy_code(tournament.plan.code))
        return not elsewhere or len(tournament.roster) > 0

    def _add(self, saved: Saved) -> Tournament:
        code = tidy_code(saved.plan.code)

        def store(saved: Saved) -> None:
            self._store(code, msgspec.json.encode(saved))

        self._by_code[code] = Tournament(self._services, saved, store, self._observer)
        return self._by_code[code]

    def _resume(self, tournament: Tournament) -> None:
        """Those who have no token cannot come back as who they were, so they have left."""
        for entrant in tournament.roster:
            if not (entrant.bot or entrant.waits or (entrant.key and entrant.has_token)):
                tournament.roster.let_go(entrant, keep_results=bool(tournament.saved.rounds))


def _decode(code: str, state: bytes) -> Saved:
    try:
        return replace(msgspec.json.decode(state, type=Saved), version=2)
    except msgspec.MsgspecError as error:
        raise SettingsError(
            f"the stored event {code} cannot be read ({error}): "
            "upgrade Eraser, or choose another --data folder"
        ) from None
