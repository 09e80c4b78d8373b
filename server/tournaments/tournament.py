"""One tournament, from its lobby through its rounds to the podium.

It knows entrants, and not who is connected as them: `server.people.placement` does, and moves
them into and out of the heats when it is told that those have changed.
"""

import logging
from collections.abc import Sequence
from typing import Protocol

import msgspec

from game.common.names import tidy_code, usable_name
from game.engine.ecs.ruleset import Mode
from netcode.protocol.notices import EventPhase, EventView, RoomFacts
from netcode.protocol.plan import Plan, RoundPlan
from server.matches.seat import Occupant
from server.person import Person
from server.person_registry import check_not_removed
from server.refusal import RefusedError, checked_name
from server.rooms.services import Services
from server.storage.store import Store
from server.tournaments.draw import Draw, draw_round
from server.tournaments.formats import format_of
from server.tournaments.heat import Heat
from server.tournaments.heats import Heats
from server.tournaments.plans import with_rounds
from server.tournaments.registration import Registration
from server.tournaments.results import Results
from server.tournaments.roster import Roster
from server.tournaments.saved import Attempt, Entrant, Saved
from server.tournaments.view import Viewer

log = logging.getLogger(__name__)


class Observer(Protocol):
    def tournament_changed(self, tournament: "Tournament") -> None: ...

    def entrant_ousted(self, tournament: "Tournament", entrant: Entrant, reason: str) -> None:
        """Whoever holds this place has lost it."""

    def heats_opened(self, tournament: "Tournament") -> None: ...

    def heat_closed(self, tournament: "Tournament", heat: Heat) -> None: ...


class Tournament:
    def __init__(self, services: Services, saved: Saved, store: Store, observer: Observer) -> None:
        self.saved, self.format = saved, format_of(saved.plan)
        self.roster = roster = Roster(saved, services.people, services.time_limits)
        self.heats: Heats = Heats(
            services, saved, roster, self, lambda heat: observer.heat_closed(self, heat)
        )
        self.results: Results = Results(saved, roster, self.heats)
        self.awaited: set[str] = set()  # the keys of sleepers, who are gathered when they wake
        self._services, self._store, self._observer = services, store, observer
        self._registration = Registration(
            saved,
            roster,
            services.time_limits,
            lambda entrant: observer.entrant_ousted(self, entrant, "ERR_OVER_CLIENT_AMOUNT"),
        )
        self._viewer = Viewer(saved, roster, self.results, self.heats, services.modes)
        self._stored = b""

    @property
    def plan(self) -> Plan:
        return self.saved.plan

    @property
    def phase(self) -> EventPhase:
        if self.heats:
            return "playing"
        if self.saved.finished or self.results.is_played_out:
            return "finished"
        return "results" if self.saved.chosen else "lobby"

    @property
    def round(self) -> int:
        """The last that has begun, from 1."""
        return len(self.saved.chosen)

    @property
    def is_interrupted(self) -> bool:
        return not (self.heats or self.results.is_complete)

    @property
    def next_round(self) -> int:
        """The one that the host would start now, or go on with."""
        return self.round if self.is_interrupted else self.round + 1

    @property
    def takes_newcomers(self) -> bool:
        has_more = self.round < len(self.plan.rounds) and self.phase != "finished"
        return self.phase == "lobby" or (self.format.everyone_plays and has_more)

    def facts(self) -> RoomFacts:
        plan = self.plan
        mode = plan.rounds[min(self.round - bool(self.heats), len(plan.rounds) - 1)].mode
        phase = "results" if self.phase == "finished" else self.phase
        return RoomFacts(plan.code, mode, phase, len(self.roster), plan.max_players, plan.name)

    def view(self, for_host: bool = False) -> EventView:
        """The same object until something changes."""
        return self._viewer.view(self.phase, for_host)

    def bars(self, person: Person) -> bool:
        return person.is_removed_from(self.saved.id)

    def save(self) -> None:
        if (state := msgspec.json.encode(self.saved)) != self._stored:
            self._stored = state
            self._store.save_event(tidy_code(self.plan.code), state)

    def is_saving(self) -> bool:
        return self._store.is_saving()

    def changed(self) -> None:
        self.save()
        self.review()

    def review(self) -> None:
        """Shows it anew, after a change that is not the event's own to store."""
        self._viewer.forget()
        self._observer.tournament_changed(self)

    def suspend(self) -> None:
        """What is stored stays as it is from now on."""
        self._store = Store()
        self.heats.close()

    # Its people.

    def admit(self, person: Person, name: str, gathered: bool = False) -> Entrant | None:
        """None for an onlooker. Raises RefusedError, having changed nothing."""
        roster, registration, phase = self.roster, self._registration, self.phase
        check_not_removed(person, name, {roster.person_of(e): e.name for e in roster.removed})
        if own := roster.place_of(person):
            if phase != "finished":
                own.left = own.offered = own.needs_password = False
            return own
        namesake = None if gathered or phase == "finished" else roster.named(usable_name(name, ()))
        if namesake and registration.may_take(person, namesake):
            self.hand_over(namesake, person.key)
            return namesake
        if not gathered:
            registration.check_open(started=phase != "lobby")
        if namesake and person.has_token and roster.may_be_claimed(namesake):
            return None  # it may be their new phone, and the host is asked
        exact, entrant = person.has_token and not gathered, None
        if self.takes_newcomers:
            entrant = registration.enter(person, name, exact, started=phase != "lobby")
        if entrant:
            log.info("%s entered %s (%d there)", entrant.name, self.plan.code, len(roster))
        elif phase == "lobby" or gathered:
            raise RefusedError("ERR_OVER_CLIENT_AMOUNT")
        elif not person.has_token:
            raise RefusedError("ERR_GAME_HAS_STARTED")
        return entrant

    def attend(self, entrant: Entrant, occupant: Occupant | None) -> None:
        """Its holder has come; or with None, has gone without leaving."""
        self.roster.attend(entrant, occupant)
        self.heats.note_who_plays()
        self.changed()

    def note_return(self, entrant: Entrant) -> None:
        """Its holder's device is connected again, so no other needs the place."""
        entrant.offered &= self.phase == "finished"
        self.heats.note_who_plays()
        self.changed()

    def withdraw(self, entrant: Entrant) -> None:
        """They leave by their own choice, which changes nothing about a finished event."""
        log.info("%s left %s", entrant.name, self.plan.code)
        self.roster.attend(entrant, None)
        draws = (group for attempt in self.saved.attempts for group in attempt.draw)
        if self.phase != "finished":
            entrant.left = True
            if not any(entrant.id in group for group in draws):
                self.roster.delete(entrant)
        self.changed()

    def hand_over(self, entrant: Entrant, key: str) -> None:
        self._observer.entrant_ousted(self, entrant, "ERR_PLACE_RELEASED")
        entrant.key, entrant.passed = key, True
        entrant.left = entrant.offered = entrant.needs_password = False
        for heat in self.heats.values():
            if seat := heat.seat_of.get(entrant.id):
                seat.person = self.roster.person_of(entrant)
        self.changed()

    def offer(self, entrant: Entrant) -> None:
        entrant.offered = True
        self.changed()

    def rename(self, entrant: Entrant, name: str) -> None:
        entrant.name = checked_name(name, self.roster.names(but=entrant))
        for heat in self.heats.values():
            if seat := heat.seat_of.get(entrant.id):
                heat.rename_seat(seat, entrant.name)
        self.changed()

    def lock(self, locked: bool) -> None:
        self.saved.locked = locked
        self.changed()

    def set_bots(self, players: int) -> None:
        """Adds or removes bots until there are this many entrants, or as near as can be."""
        self._require("lobby", "ERR_GAME_HAS_STARTED")
        modes = self._services.modes
        played = [each.mode for each in self.plan.rounds if each.mode in modes]
        names = [name for mode in played for name in modes.mode(mode).bot_names]
        self._registration.add_bots(players, names)
        self._registration.dismiss_bots(players)
        self.changed()

    def will_play(self, entrant: Entrant) -> bool:
        """Whether they have a heat now, or a round to come."""
        if self.phase in ("lobby", "finished") or self.format.everyone_plays:
            return self.phase != "finished"
        entries = (entry for group in self.results.rounds()[-1] for entry in group)
        return any(each.id == entrant.id and (each.rises or not each.place) for each in entries)

    # Its rounds.

    def start(self) -> None:
        if not (self.is_interrupted and self.round == 1 and not self.saved.finished):
            self._require("lobby", "ERR_GAME_HAS_STARTED")
        self._play(self.next_round - 1, anew=not self.is_interrupted)

    def reopen(self) -> bool:
        """Returns whether the host had finished it early."""
        if was_early := self.saved.finished and not self.results.is_played_out:
            self.saved.finished = False
            self.changed()
        return was_early

    def rise(self) -> None:
        if self.results.is_played_out:
            raise RefusedError("ERR_EVENT_IS_OVER")
        if self.phase in ("lobby", "playing"):
            raise RefusedError("ERR_PREVIOUS_GAME_HAVE_NOT_END")
        self._play(self.next_round - 1, anew=not self.is_interrupted)

    def redo(self) -> None:
        """The last round that has begun. Its results count until the new ones are complete."""
        self._check_last_round_is_open()
        self._play(self.round - 1, anew=True)

    def choose_attempt(self, number: int) -> None:
        self._check_last_round_is_open()
        if not any(each.number == number and each.played for each in self.results.attempts()):
            raise RefusedError("ERR_NO_ROUND")
        if number != self.results.attempt_number:
            self.heats.close()
            self.results.go_back_to(number)
            self.saved.finished = False
            self.changed()

    def set_rounds(self, rounds: Sequence[RoundPlan]) -> None:
        """Skips or changes those still to come. An interrupted one then begins anew."""
        if self.phase == "finished":
            raise RefusedError("ERR_EVENT_IS_OVER")
        plan = with_rounds(self.plan, rounds, self._services.modes)
        fixed = self.round if self.heats else len(self.results.counted())
        if plan.rounds[:fixed] != self.plan.rounds[:fixed]:
            raise RefusedError("ERR_GAME_HAS_STARTED")
        if plan.rounds[: self.round] != self.plan.rounds[: self.round]:
            self.results.set_latest_aside(skipped=len(plan.rounds) < len(self.plan.rounds))
        self.saved.edits += plan != self.plan
        self.saved.plan = plan
        self.changed()

    def end_round(self) -> None:
        """As if time were up."""
        self._require("playing", "ERR_NO_ROUND")
        for heat in self.heats.values():
            heat.call_time()

    def finish(self) -> None:
        """Between rounds, with the standings so far."""
        self._require("results", "ERR_PREVIOUS_GAME_HAVE_NOT_END")
        if not (counted := len(self.results.counted())):
            raise RefusedError("ERR_PREVIOUS_GAME_HAVE_NOT_END")
        if self.is_interrupted and counted == self.round:
            self.results.set_latest_aside()  # a redo, whose earlier attempt counts
        self.saved.finished = True
        self.changed()

    def _require(self, phase: EventPhase, reason: str) -> None:
        if self.phase != phase:
            raise RefusedError(reason)

    def _check_last_round_is_open(self) -> None:
        if self.phase == "lobby":
            raise RefusedError("ERR_NO_ROUND")
        if self.saved.finished and not self.results.is_played_out:
            raise RefusedError("ERR_EVENT_IS_OVER")

    def _play(self, number: int, anew: bool) -> None:
        """Unless `anew`, only the heats that have no result yet."""
        plan, modes = self.plan.rounds[number], self._services.modes
        setup = modes.set_up(plan.mode, plan.choices, in_event=True)
        if anew:
            self._registration.dismiss_bots(self.plan.max_players)
            mode = modes.mode(setup.mode)
            attempt = Attempt(number, plan, self._draw(number, mode), bool(mode.teams))
            self.heats.close()
            self.results.begin(attempt)
        assert self.results.latest
        self.saved.finished = False
        self.heats.open(self.results.latest, setup)
        self._observer.heats_opened(self)
        self.heats.start()
        log.info("%s: round %d, in %d heats", self.plan.code, number + 1, len(self.heats))
        self.changed()

    def _draw(self, number: int, mode: Mode) -> Draw:
        """The first round is drawn by lot, with people spread out. Later ones are seeded."""
        able = {each.id: each for each in self.roster if not each.left}
        earlier = self.results.counted()[:number]
        if number:
            seeds = self.format.seeds(earlier, self.roster.names_by_id())
            seeds = [id_ for id_ in seeds if id_ in able]
        else:
            lots = self._services.random.permutation(list(able)).tolist()
            seeds = sorted(lots, key=lambda id_: able[id_].bot)
        if not seeds:
            raise RefusedError("ERR_NO_PLAYERS")
        absent = {id_ for id_ in seeds if not self.roster.is_there(able[id_])}
        return draw_round(self.plan, number, mode, seeds, absent, earlier)
