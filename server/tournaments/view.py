"""An event as its players, its screens and its host are shown it."""

from msgspec.structs import replace

from netcode.protocol.display import Standing
from netcode.protocol.notices import EventPhase, EventView, Member
from server.rooms.modes import ModeRegistry
from server.tournaments import bracket
from server.tournaments.formats import format_of
from server.tournaments.heats import Heats
from server.tournaments.results import Results
from server.tournaments.roster import Roster
from server.tournaments.saved import Saved

Table = tuple[tuple[Standing, ...], dict[int, tuple[int, int]]]


class Viewer:
    def __init__(
        self, saved: Saved, roster: Roster, results: Results, heats: Heats, modes: ModeRegistry
    ) -> None:
        self._heats = heats
        self._saved, self._roster, self._results, self._modes = saved, roster, results, modes
        self._views: dict[bool, EventView] = {}
        self._table: tuple[object, Table] = None, ((), {})

    def forget(self) -> None:
        self._views.clear()

    def view(self, phase: EventPhase, for_host: bool) -> EventView:
        if for_host not in self._views:
            self._views[for_host] = self._for_host(phase) if for_host else self._for_all(phase)
        return self._views[for_host]

    def _for_host(self, phase: EventPhase) -> EventView:
        number = self._results.attempt_number
        others = (
            each for each in self._results.attempts() if each.played and each.number != number
        )
        return replace(
            self.view(phase, for_host=False),
            removed=tuple(Member(e.id, e.name, e.bot, True) for e in self._roster.removed),
            other_attempts=tuple(others),
            id=self._saved.id,
            edits=self._saved.edits,
        )

    def _for_all(self, phase: EventPhase) -> EventView:
        saved, roster, results = self._saved, self._roster, self._results
        names, rounds, is_over = roster.names_by_id(), results.rounds(), phase == "finished"
        if rounds:
            rounds[-1] = bracket.among(rounds[-1], names)
        entrants = tuple(map(roster.member, roster))
        if is_over:  # who is still looking at it is no part of a finished event
            entrants = tuple(replace(each, away=False) for each in entrants)
        is_cup = format_of(saved.plan).everyone_plays
        standings, moves = self._table_of(names) if is_over or is_cup else ((), {})
        return EventView(
            plan=saved.plan,
            phase=phase,
            locked=saved.locked,
            entrants=entrants,
            rounds=tuple(rounds),
            standings=standings,
            by_teams=is_over and not is_cup and self._one_team_won(),
            moves=moves,
            left=tuple(each.id for each in roster if each.left),
            interrupted=phase != "playing" and not results.is_complete,
            times=self._heats.times(),
            attempt=results.attempt_number,
        )

    def _table_of(self, names: dict[int, str]) -> Table:
        """It takes milliseconds in a long cup, and most changes leave it as it was."""
        rounds, format_ = self._results.counted(), format_of(self._saved.plan)
        if self._table[0] != (rounds, names):
            table = format_.standings(rounds, names), format_.moves(rounds, names)
            self._table = (rounds, names), table
        return self._table[1]

    def _one_team_won(self) -> bool:
        if not (last := self._results.latest) or len(last.draw) > 1:
            return False
        by_teams = last.by_teams
        if by_teams is None:
            mode = self._modes.catalog.modes.get(last.plan.mode)
            by_teams = bool(mode and mode.teams)
        return by_teams and any(entry.place > 1 for entry in self._results.rounds()[-1][0])
