"""Ranks seats with a mode's own functions, which may fail like any of a mod's code."""

import math
from collections.abc import Collection, Iterable, Sequence

from game.common.labels import printable
from game.components import Respawning, Score
from game.engine.ecs.ruleset import Mode
from game.engine.world.simulation import Simulation
from netcode.basics import TICK_RATE
from netcode.protocol.display import Standing
from netcode.protocol.ranking import rank
from server.matches.seat import Seat

LARGEST_SCORE = 2**31 - 1
LONGEST_SHOWN = 16
# The live ranking is redone soon after the seats change, and otherwise four times a second.
RANK_SOON_TICKS, RANK_ANYWAY_TICKS = 4, TICK_RATE // 4
RANKS_A_TICK = 8  # so in a crowd it is redone more rarely


class Scorer:
    def __init__(self, world: Simulation, mode: Mode) -> None:
        self.world, self.mode = world, mode
        self.last_ranking: tuple[Standing, ...] = ()
        self._ranked_at = self._ranked_changes = 0

    def live_ranking(
        self, seats: Collection[Seat], changes: int, exact: bool
    ) -> tuple[Standing, ...]:
        """Of the living. It is the same object until it is redone."""
        soonest = RANK_SOON_TICKS if changes != self._ranked_changes else RANK_ANYWAY_TICKS
        if exact or self.world.tick - self._ranked_at >= max(soonest, len(seats) // RANKS_A_TICK):
            self.last_ranking = self.rank(
                seat for seat in seats if self._is_in(seat) and not seat.removed
            )
            self._ranked_at, self._ranked_changes = self.world.tick, changes
        return self.last_ranking

    def scores(self, seats: Sequence[Seat]) -> list[float]:
        """The dead keep the score that they died with."""
        score, present = self.mode.score or self._points, self.world.store.row_of

        def score_all() -> list[float]:
            raw = (
                score(s.entity) if s.entity in present and self._is_in(s) else s.last_score
                for s in seats
            )
            return list(map(_sound, raw))

        title = f"{self.mode.mod}: the score function"
        return self.world.call(score, title, score_all) or [0.0] * len(seats)

    def rank(self, among: Iterable[Seat]) -> tuple[Standing, ...]:
        """The living come before the dead. In a team, all but leavers have its place."""
        seats = list(among)
        scores, teams = self.scores(seats), self.team_scores()
        entries = [
            (seat.id, seat.name, shown, (self._is_in(seat), score))
            for seat, score, shown in zip(seats, scores, self._shown(scores), strict=True)
        ]
        entries.sort(key=lambda entry: entry[3], reverse=True)
        if not teams:
            return rank(entries)
        merit = {seat.id: (seat.entity != 0, teams.get(seat.team, 0)) for seat in seats}
        by_team = sorted(entries, key=lambda entry: merit[entry[0]], reverse=True)
        return rank((id_, name, shown, merit[id_]) for id_, name, shown, _ in by_team)

    def team_scores(self) -> dict[str, int]:
        def read_all() -> dict[str, int]:
            return {name: int(_sound(self.world.team_scores[name])) for name in self.mode.teams}

        title = f"{self.mode.mod}: team_scores"
        return (self.world.call(title, title, read_all) or {}) if self.mode.teams else {}

    def _is_in(self, seat: Seat) -> bool:
        return seat.death is None or self.world.has(seat.entity, Respawning)

    def _points(self, entity: int) -> float:
        return self.world.get(entity, Score).points if self.world.has(entity, Score) else 0

    def _shown(self, scores: list[float]) -> Sequence[int | str]:
        def show_all() -> list[int | str]:
            shown = map(self.mode.show, scores)
            return [s if type(s) is int else printable(str(s))[:LONGEST_SHOWN] for s in shown]

        title = f"{self.mode.mod}: the show function"
        return self.world.call(self.mode.show, title, show_all) or list(map(int, scores))


def _sound(score: float) -> float:
    return 0.0 if math.isnan(score) else max(-LARGEST_SCORE, min(LARGEST_SCORE, float(score)))
