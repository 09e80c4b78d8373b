"""One tournament, from its lobby through its rounds to the podium.

It knows entrants, and not who is connected as them: `server.sessions.placement` does, and moves
them into and out of the heats when it is told that those have changed.
"""

import logging
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from msgspec import structs

from netcode.protocol.notices import EventPhase, EventView, RoomFacts
from netcode.protocol.plan import MOST_GROUPS, Entry, Group, Round
from server.refusal import RefusedError, checked_name
from server.rooms.services import Services
from server.tournaments import bracket
from server.tournaments.formats import format_of
from server.tournaments.heat import Heat
from server.tournaments.registration import Registration
from server.tournaments.roster import Entrant, Roster, Saved

log = logging.getLogger(__name__)
SAVING_SECONDS = 5
DESERTED_SECONDS = 10  # a boom car client that loses its connection has left, and may soon be back


class Observer(Protocol):
    def tournament_changed(self, tournament: "Tournament") -> None: ...

    def entrant_ousted(self, tournament: "Tournament", entrant: Entrant, reason: str) -> None:
        """Whoever holds this place has lost it."""

    def heats_opened(self, tournament: "Tournament") -> None: ...

    def heat_closed(self, tournament: "Tournament", heat: Heat) -> None: ...


class Tournament:
    def __init__(
        self,
        services: Services,
        saved: Saved,
        store: Callable[[Saved], object],
        observer: Observer,
    ) -> None:
        self.saved, self.plan, self.roster = saved, saved.plan, Roster(saved)
        self.heats: dict[int, Heat] = {}  # those that are running, by their group's index
        self._services, self._store, self._observer = services, store, observer
        self._groups: list[Group] = []  # of the round that is running
        self.format = format_of(self.plan)
        self._registration = Registration(
            saved,
            self.roster,
            services.timers,
            lambda entrant: observer.entrant_ousted(self, entrant, "ERR_OVER_CLIENT_AMOUNT"),
        )
        self._view: EventView | None = None
        self._offered: Saved | None = None  # to the store, ahead of being so

    @property
    def phase(self) -> EventPhase:
        if self._groups:
            return "playing"
        return "finished" if self.saved.over else "results" if self.saved.rounds else "lobby"

    @property
    def round(self) -> int:
        """The one that is running, or else the last: from 1."""
        return len(self.saved.rounds) + bool(self._groups)

    def facts(self) -> RoomFacts:
        plan = self.plan
        mode = plan.rounds[min(len(self.saved.rounds), len(plan.rounds) - 1)].mode
        phase = "results" if self.phase == "finished" else self.phase
        return RoomFacts(plan.code, mode, phase, len(self.roster), plan.max_players, plan.name)

    def view(self) -> EventView:
        """The same object until something changes."""
        self._view = self._view or self._describe()
        return self._view

    def changed(self) -> None:
        self._view = self._offered = None
        self._store(self.saved)
        self._observer.tournament_changed(self)

    def admit(self, name: str, key: str, has_lobby: bool, gathered: bool) -> Entrant | None:
        """None for an onlooker. Raises RefusedError, having changed nothing."""
        registration, started = self._registration, self.phase != "lobby"
        if entrant := registration.take_up(name, key, has_lobby):
            self._observer.entrant_ousted(self, entrant, "ERR_PLACE_WON_BACK")
        else:
            if not gathered:
                registration.check_open(started)
            if gathered and registration.awaits(name):
                return None
            if not started:
                entrant = registration.enter_early(name, has_lobby and not gathered)
            elif self._takes_latecomers:
                entrant = registration.enter_late(name, has_lobby and not gathered)
            if not entrant:
                if not has_lobby:
                    raise RefusedError("ERR_GAME_HAS_STARTED")
                return None
            entrant.key, entrant.has_token = key, has_lobby
        log.info("%s entered %s (%d there)", entrant.name, self.plan.code, len(self.roster))
        return entrant

    def withdraw(self, entrant: Entrant) -> None:
        log.info("%s left %s", entrant.name, self.plan.code)
        groups = (group for played in (*self.saved.rounds, self._groups) for group in played)
        self.roster.let_go(entrant, any(each.id == entrant.id for g in groups for each in g))
        self._services.timers.after(DESERTED_SECONDS, self._end_deserted_heats)
        self.changed()

    def release(self, entrant: Entrant) -> None:
        """For someone who has lost their token: the place plays on, and waits for their name."""
        self._observer.entrant_ousted(self, entrant, "ERR_PLACE_RELEASED")
        if entrant.by_name and entrant.id not in self.roster.away_since:
            entrant.key, entrant.waits = "", True  # the host takes it back, and they have no claim
        entrant.vacate(by_choice=False)
        self.mark_away(entrant, None if entrant.bot else self._services.timers.seconds)

    def expel(self, entrant: Entrant) -> None:
        self._observer.entrant_ousted(self, entrant, "ERR_KICKED")
        has_nothing_to_lose = entrant.bot and self.phase == "lobby"
        (self.roster.let_go if has_nothing_to_lose else self.roster.remove)(entrant)
        for heat in self.heats.values():
            heat.expel(entrant)
        self._end_deserted_heats()
        self.changed()

    def restore(self, entrant_id: int) -> Entrant | None:
        if self.phase == "lobby" and entrant_id in self.saved.removed:
            self._registration.make_space()
        if entrant := self.roster.restore(entrant_id):
            for heat in self.heats.values():
                heat.restore(entrant)
            self.mark_away(entrant, None if entrant.bot else self._services.timers.seconds)
        return entrant

    def mark_away(self, entrant: Entrant, since: float | None) -> None:
        if since is None:
            self.roster.away_since.pop(entrant.id, None)
        else:
            self.roster.away_since[entrant.id] = since
        self.changed()

    def rename(self, entrant: Entrant, name: str) -> None:
        entrant.name = checked_name(name, self.roster.names(but=entrant))
        for heat in self.heats.values():
            heat.rename(entrant)
        self.changed()

    def lock(self, locked: bool) -> None:
        self.saved.locked = locked
        self.changed()

    def set_bots(self, players: int) -> None:
        """Adds or removes bots until there are this many entrants, or as near as can be."""
        self._require("lobby", "ERR_GAME_HAS_STARTED")
        self._registration.add_bots(players)
        self._registration.dismiss_bots(players)
        self.changed()

    def start(self) -> None:
        self._require("lobby", "ERR_GAME_HAS_STARTED")
        self._begin_round(0)

    def rise(self) -> None:
        if self.phase == "finished":
            raise RefusedError("ERR_EVENT_IS_OVER")
        self._require("results", "ERR_PREVIOUS_GAME_HAVE_NOT_END")
        self._begin_round(len(self.saved.rounds))

    def redo(self) -> None:
        """The round that is running, or else the last one."""
        if self.phase == "lobby":
            raise RefusedError("ERR_NO_ROUND")
        self._begin_round(self.round - 1)

    def end_round(self) -> None:
        """As if time were up."""
        self._require("playing", "ERR_NO_ROUND")
        for heat in self.heats.values():
            heat.call_time()

    def finish(self) -> None:
        """Between rounds, with the standings so far."""
        self._require("results", "ERR_PREVIOUS_GAME_HAVE_NOT_END")
        self.saved.over = True
        self.changed()

    def suspend(self) -> None:
        """What is stored stays as it is from now on."""
        self._store = lambda saved: None
        self._abandon_round()

    @property
    def _takes_latecomers(self) -> bool:
        has_more = self.round < len(self.plan.rounds) and not self.saved.over
        return self.format.everyone_plays and has_more

    def _describe(self) -> EventView:
        saved, roster, names = self.saved, self.roster, self.roster.names_by_id()
        rounds = [*saved.rounds, *[tuple(self._groups)] * bool(self._groups)]
        is_ranked = saved.over or self.format.everyone_plays
        return EventView(
            plan=self.plan,
            phase=self.phase,
            locked=saved.locked,
            entrants=tuple(map(roster.member, roster)),
            rounds=(*rounds[:-1], *(bracket.among(last, names) for last in rounds[-1:])),
            standings=self.format.standings(saved.rounds, names) if is_ranked else (),
            by_teams=saved.over and not self.format.everyone_plays and self._one_team_won(),
            moves=self.format.moves(saved.rounds, names),
            left=tuple(each.id for each in roster if not each.present),
            removed=tuple(map(roster.member, roster.removed)),
        )

    def _has_teams(self, number: int) -> bool:
        mode = self._services.modes.catalog.modes.get(self.plan.rounds[number].mode.strip().lower())
        return bool(mode and mode.teams)

    def _one_team_won(self) -> bool:
        groups = self.saved.rounds[-1]
        places = [entry.place for group in groups for entry in group]
        return (
            self._has_teams(len(self.saved.rounds) - 1)
            and len(groups) == 1
            and max(places, default=0) > 1
        )

    def _require(self, phase: EventPhase, reason: str) -> None:
        if self.phase != phase:
            raise RefusedError(reason)

    def _seeds(self, number: int) -> list[Entrant]:
        """Who plays in a round, best first. The first is drawn by lot, with people spread out."""
        if number:
            entrants = list(map(self.roster.get, self._next_ids(self.saved.rounds[:number])))
        else:
            lots = dict(
                zip(self._services.random.permutation(len(self.roster)), self.roster, strict=True)
            )
            entrants = [lots[n] for n in sorted(lots, key=lambda n: (lots[n].bot, n))]
        return [each for each in entrants if each and each.present]

    def _next_ids(self, rounds: list[Round]) -> list[int]:
        return self.format.seeds(rounds, self.roster.names_by_id())

    def _begin_round(self, number: int) -> None:
        self._registration.dismiss_bots(self.plan.max_players)
        plan, seeds = self.plan.rounds[number], {each.id: each for each in self._seeds(number)}
        if not seeds:
            raise RefusedError("ERR_NO_PLAYERS")
        setup = self._services.modes.set_up(plan.mode, plan.choices, in_event=True)
        setup = replace(setup, seconds=plan.seconds)
        self._abandon_round()
        del self.saved.rounds[number:]
        self.saved.over = False
        needed = math.ceil(len(seeds) / self._services.modes.mode(setup.mode).seats)
        most = plan.groups if isinstance(plan.groups, int) else min(needed, MOST_GROUPS)
        self._groups = list(bracket.form_groups(list(seeds), most))
        for index, group in enumerate(self._groups):
            code, entrants = (
                f"{self.plan.code}/{number + 1}/{index + 1}",
                [seeds[e.id] for e in group],
            )
            self.heats[index] = Heat(self._services, code, setup, entrants, self._heat_ended)
        self._observer.heats_opened(self)
        for heat in self.heats.values():
            heat.start()
        log.info("%s: round %d, with %d players", self.plan.code, number + 1, len(seeds))
        self.changed()

    def _abandon_round(self) -> None:
        heats, self.heats, self._groups = self.heats, {}, []
        for heat in heats.values():
            self._close(heat)

    def _close(self, heat: Heat) -> None:
        self._observer.heat_closed(self, heat)
        heat.stop()

    def _end_deserted_heats(self) -> None:
        if self._services.scheduler.paused:
            self._services.timers.after(DESERTED_SECONDS, self._end_deserted_heats)
            return
        present = self.roster.present()
        for heat in self.heats.values():
            people = {id_ for id_, seat in heat.seat_of.items() if not seat.bot}
            if people and present.isdisjoint(people):
                heat.call_time()

    def _heat_ended(self, heat: Heat, ranked: list[Entry]) -> None:
        """The heat calls this on each tick until it is closed."""
        saved, groups = self.saved, list(self._groups)
        index = next(index for index, each in self.heats.items() if each is heat)
        number, present = len(saved.rounds), self.roster.present()
        outcome = self.format.outcome(number, ranked, present, self._has_teams(number))
        groups[index] = outcome
        if len(self.heats) == 1:
            rounds = [*saved.rounds, tuple(groups)]
            over = len(rounds) == len(self.plan.rounds) or not self._next_ids(rounds)
            if not self._is_stored(heat, structs.replace(saved, rounds=rounds, over=over)):
                return
            groups, saved.rounds, saved.over = [], rounds, over
        self._groups, heat.outcome = groups, outcome
        self._close(self.heats.pop(index))
        self.changed()

    def _is_stored(self, heat: Heat, finished: Saved) -> bool:
        """A round's results are shown once they are on disk, or the disk has had its chance."""
        now = self._services.timers.seconds
        heat.ended_at = heat.ended_at or now
        if finished != self._offered:
            self._offered = finished
            self._store(finished)
        return not self._services.is_saving() or now > heat.ended_at + SAVING_SECONDS
