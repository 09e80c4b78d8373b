"""The heats that an event is playing: from their seats to their stored results."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Protocol

from msgspec import structs

from game.engine.ecs.timers import Timer
from netcode.protocol.notices import Times
from netcode.protocol.plan import Entry
from server.matches.context import Setup
from server.matches.seat import Seat
from server.rooms.services import Services
from server.tournaments.formats import format_of
from server.tournaments.heat import Heat
from server.tournaments.results import Results
from server.tournaments.roster import Roster
from server.tournaments.saved import Attempt, Entrant, HeatResult, Saved

SAVING_SECONDS = 5  # for which a result waits for the disk, at the most
DESERTED_SECONDS = 10  # a boom car client that loses its connection has left, and may soon be back


class Keeper(Protocol):
    """What heats need of their event."""

    @property
    def results(self) -> Results: ...

    def save(self) -> None: ...

    def is_saving(self) -> bool: ...

    def changed(self) -> None: ...


class Heats(dict[int, Heat]):
    """Those that are running, by their group's index."""

    def __init__(
        self,
        services: Services,
        saved: Saved,
        roster: Roster,
        keeper: Keeper,
        closed: Callable[[Heat], None],
    ) -> None:
        super().__init__()
        self._services, self._saved, self._roster = services, saved, roster
        self._keeper, self._closed = keeper, closed
        self._attempt: Attempt
        self._begun: list[Heat] = []  # with those that have ended since
        self._watching = Timer()
        self._deserted_for: dict[Heat, int] = {}  # seconds

    def open(self, attempt: Attempt, setup: Setup) -> None:
        """Makes one for each group that has no result yet. `start` then starts them."""
        self._attempt, setup = attempt, replace(setup, seconds=attempt.plan.seconds)
        able = {each.id: each for each in self._roster if not each.left}
        mode, format_ = self._services.modes.mode(setup.mode), format_of(self._saved.plan)
        for index, group in enumerate(attempt.draw):
            if index in attempt.results:
                continue
            entrants = [able[id_] for id_ in group if id_ in able]
            if not entrants or mode.players_missing(len(entrants)):
                byes = [Entry(each.id, place=1) for each in entrants]
                attempt.results[index] = HeatResult(format_.outcome(attempt, byes, able))
                continue
            seats = {each.id: self._seat(number, each) for number, each in enumerate(entrants, 1)}
            code = f"{self._saved.plan.code}/{attempt.round + 1}/{index + 1}"
            self[index] = Heat(self._services, code, setup, self._saved.id, seats, self._decided)

    def times(self) -> Times | None:
        """Of those heats of the present attempt that have ended, by entrant."""
        best: dict[int, str] = {}
        options = None
        for heat in self._begun:
            if (times := heat.times) and self._attempt is self._keeper.results.latest:
                seats, options = heat.seat_of.items(), times.options
                best |= {id_: times.best[seat.id] for id_, seat in seats if seat.id in times.best}
        return None if options is None else Times(best, options)

    def start(self) -> None:
        self._begun = list(self.values())
        for heat in self._begun:
            heat.start()
        self.note_who_plays()
        self._watching.cancel()
        self._watching = self._services.time_limits.every(1, self._watch)

    def close(self) -> None:
        self._watching.cancel()
        self._begun, self._deserted_for = [], {}
        heats = list(self.values())
        self.clear()
        for heat in heats:
            self._close(heat)

    def note_who_plays(self) -> None:
        for heat in self.values():
            for entrant in self._entrants_of(heat):
                if self._roster.is_there(entrant):
                    entrant.played = heat.was_attended = True

    def _seat(self, number: int, entrant: Entrant) -> Seat:
        person = self._roster.person_of(entrant)
        return Seat(number, entrant.name, entrant.bot, person, away=not entrant.bot)

    def _entrants_of(self, heat: Heat) -> Iterator[Entrant]:
        return filter(None, map(self._roster.get, heat.seat_of))

    def _watch(self) -> None:
        """Nobody waits for a heat that all have left, or for one to which nobody has come."""
        if not self:
            self.close()
        attended = [heat for heat in self._begun if heat.was_attended and heat.seats]
        only_empty_ones_run = bool(attended) and not any(heat.match for heat in attended)
        for heat in self.values():
            people = [each for each in self._entrants_of(heat) if not each.bot]
            is_deserted = bool(people) and all(each.left for each in people)
            self._deserted_for[heat] = self._deserted_for.get(heat, 0) + 1 if is_deserted else 0
            if only_empty_ones_run or self._deserted_for[heat] >= DESERTED_SECONDS:
                heat.call_time()

    def _decided(self, heat: Heat) -> None:
        """A result is shown once it is on disk, or the disk has had its chance."""
        index, now = (
            next(n for n, each in self.items() if each is heat),
            self._services.timers.seconds,
        )
        if index not in self._attempt.results:
            self._attempt.results[index], heat.decided_at = self._result_of(heat), now
            self._keeper.save()
        is_stored = not self._keeper.is_saving() or now > heat.decided_at + SAVING_SECONDS
        if heat.match and heat.match.finished and is_stored:
            del self[index]
            heat.outcome = self._keeper.results.rounds()[-1][index]
            self._close(heat)
            self._keeper.changed()

    def _result_of(self, heat: Heat) -> HeatResult:
        ranked, able = heat.entries(), self._roster.staying()
        if not heat.was_attended and len(self._attempt.draw) > 1:
            # Or sleeping through a round would beat playing it in another group.
            ranked, able = [structs.replace(each, place=len(ranked)) for each in ranked], set()
        return HeatResult(
            format_of(self._saved.plan).outcome(self._attempt, ranked, able),
            removed=tuple(id_ for id_, seat in heat.seat_of.items() if seat.removed),
            unable=tuple(each.id for each in ranked if each.id not in able),
        )

    def _close(self, heat: Heat) -> None:
        self._closed(heat)
        heat.stop()
