"""One tournament, from its lobby through its rounds to the podium.

It knows entrants, and not who is connected as them: `server.sessions.placement` does, and moves
them into and out of the heats when it is told that those have changed.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from msgspec import structs

from game.names import usable_name
from netcode.protocol.notices import EventPhase, EventView, RoomFacts
from netcode.protocol.plan import Entry, Group
from server.refusal import RefusedError, checked_name
from server.rooms.services import Services
from server.tournaments import bracket
from server.tournaments.heat import Heat
from server.tournaments.roster import Entrant, Roster, Saved

log = logging.getLogger(__name__)
SAVING_SECONDS = 5
DESERTED_SECONDS = 10  # a boom car client that loses its connection has left, and may soon be back


class Observer(Protocol):
    def tournament_changed(self, tournament: "Tournament") -> None: ...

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
        self._banned: set[str] = set()  # the keys of those who were removed
        self._view: EventView | None = None
        self._offered: Saved | None = None  # to the store, ahead of being so

    @property
    def phase(self) -> EventPhase:
        if self._groups:
            return "playing"
        return "finished" if self.saved.over else "results" if self.saved.rounds else "lobby"

    def facts(self) -> RoomFacts:
        plan = self.plan
        mode = plan.rounds[min(len(self.saved.rounds), len(plan.rounds) - 1)].mode
        phase = "results" if self.phase == "finished" else self.phase
        return RoomFacts(plan.code, mode, phase, len(self.roster), plan.max_players, plan.name)

    def view(self) -> EventView:
        """The same object until something changes."""
        if self._view is None:
            saved, names = self.saved, {each.id: each.name for each in self.roster}
            self._view = EventView(
                plan=self.plan,
                phase=self.phase,
                locked=saved.locked,
                entrants=self.roster.members(),
                rounds=(*saved.rounds, *[tuple(self._groups)] * bool(self._groups)),
                standings=bracket.final_standings(saved.rounds, names) if saved.over else (),
                by_teams=saved.over and self._one_team_won(),
            )
        return self._view

    def changed(self) -> None:
        self._view = self._offered = None
        self._store(self.saved)
        self._observer.tournament_changed(self)

    def admit(self, name: str, key: str, has_lobby: bool) -> Entrant | None:
        """After the start, a leaver's name takes their place up again, and any other looks on.
        Raises RefusedError, having changed nothing."""
        names = self.roster.names()
        entrant = names.get(usable_name(name, ()).casefold())
        self._check_entry(key, returning=bool(entrant and not entrant.present))
        if self.phase == "lobby":
            name = (checked_name if has_lobby else usable_name)(name, names)
            self._make_space()
            entrant = self.roster.add(name)
        elif entrant is None or entrant.present:
            if not has_lobby:
                raise RefusedError("ERR_GAME_HAS_STARTED")
            return None
        entrant.key, entrant.has_token = key, has_lobby
        log.info("%s entered %s (%d there)", entrant.name, self.plan.code, len(self.roster))
        return entrant

    def withdraw(self, entrant: Entrant) -> None:
        log.info("%s left %s", entrant.name, self.plan.code)
        (self.roster.remove if self.phase == "lobby" else self.roster.detach)(entrant)
        self._services.timers.after(DESERTED_SECONDS, self._end_deserted_heats)
        self.changed()

    def expel(self, entrant: Entrant) -> None:
        self._banned.add(entrant.key)
        self.roster.remove(entrant)
        for heat in self.heats.values():
            heat.expel(entrant)
        self._end_deserted_heats()
        self.changed()

    def mark_away(self, entrant: Entrant, away: bool) -> None:
        (self.roster.away.add if away else self.roster.away.discard)(entrant.id)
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
        while len(self.roster) < min(players, self.plan.max_players):
            self.roster.add(None)
        while len(self.roster) > players and self._dismiss_a_bot():
            pass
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
        self._begin_round(len(self.saved.rounds) - (not self._groups))

    def end_round(self) -> None:
        """As if time were up. Between rounds it ends the event, with the standings so far."""
        if self.phase == "results":
            self.saved.over = True
            self.changed()
            return
        self._require("playing", "ERR_NO_ROUND")
        for heat in self.heats.values():
            heat.call_time()

    def suspend(self) -> None:
        """What is stored stays as it is from now on."""
        self._store = lambda saved: None
        self._abandon_round()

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

    def _check_entry(self, key: str, returning: bool) -> None:
        if key in self._banned:
            raise RefusedError("ERR_KICKED")
        if self.saved.locked and not returning:
            raise RefusedError("ERR_EVENT_LOCKED")
        if (
            (opens := self.plan.starts_at)
            and self.phase == "lobby"
            and time.time() < opens.timestamp()
        ):
            raise RefusedError("ERR_EVENT_HAVE_NOT_START_YET", time=f"{opens:%Y-%m-%d %H:%M}")

    def _make_space(self) -> None:
        if len(self.roster) >= self.plan.max_players and not self._dismiss_a_bot():
            raise RefusedError("ERR_OVER_CLIENT_AMOUNT")

    def _dismiss_a_bot(self) -> bool:
        if bots := [each for each in self.roster if each.bot]:
            self.roster.remove(bots[-1])
        return bool(bots)

    def _seeds(self, number: int) -> list[Entrant]:
        """Who plays in a round, best first. The first is drawn by lot, with people spread out."""
        if number:
            entrants = list(map(self.roster.get, bracket.risers(self.saved.rounds[number - 1])))
        else:
            lots = dict(
                zip(self._services.random.permutation(len(self.roster)), self.roster, strict=True)
            )
            entrants = [lots[n] for n in sorted(lots, key=lambda n: (lots[n].bot, n))]
        return [each for each in entrants if each and each.present]

    def _begin_round(self, number: int) -> None:
        plan, seeds = self.plan.rounds[number], {each.id: each for each in self._seeds(number)}
        if not seeds:
            raise RefusedError("ERR_NO_PLAYERS")
        setup = self._services.modes.set_up(plan.mode, plan.choices, in_event=True)
        setup = replace(setup, seconds=plan.seconds)
        self._abandon_round()
        del self.saved.rounds[number:]
        self.saved.over = False
        self._groups = list(bracket.form_groups(list(seeds), plan.groups))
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
        present = self.roster.present()
        for heat in self.heats.values():
            if present.isdisjoint(heat.seat_of):
                heat.call_time()

    def _heat_ended(self, heat: Heat, ranked: list[Entry]) -> None:
        """The heat calls this on each tick until it is closed."""
        saved, groups = self.saved, list(self._groups)
        index = next(index for index, each in self.heats.items() if each is heat)
        percent, present = self.plan.rounds[len(saved.rounds)].rise_percent, self.roster.present()
        by_teams = self._has_teams(len(saved.rounds))
        groups[index] = outcome = bracket.promote(ranked, percent, present, by_teams)
        if len(self.heats) == 1:
            rounds = [*saved.rounds, tuple(groups)]
            over = len(rounds) == len(self.plan.rounds) or not bracket.risers(rounds[-1])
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
