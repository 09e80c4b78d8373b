"""Ranks seats with a mode's own functions, which may fail like any of a mod's code."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from game.engine.ecs.ruleset import Mode
from game.engine.ecs.simulation import Simulation
from game.names import printable
from netcode.protocol.display import Standing
from netcode.protocol.ranking import rank

if TYPE_CHECKING:
    from server.rooms.match import Seat

LARGEST_SCORE = 2**31 - 1
LONGEST_SHOWN = 16


class Scorer(NamedTuple):
    world: Simulation
    mode: Mode

    def scores(self, seats: Sequence["Seat"]) -> list[float]:
        """The dead keep the score that they died with."""
        score, present = self.mode.score, self.world.store.row_of

        def score_all() -> list[float]:
            raw = (
                s.last_score if s.death or s.entity not in present else score(s.entity)
                for s in seats
            )
            return list(map(_sound, raw))

        title = f"{self.mode.mod}: the score function"
        return self.world.call(score, title, score_all) or [0.0] * len(seats)

    def rank(self, among: Iterable["Seat"]) -> tuple[Standing, ...]:
        """The living come before the dead."""
        seats = list(among)
        scores = self.scores(seats)
        entries = (
            (seat.id, seat.name, shown, (seat.death is None, score))
            for seat, score, shown in zip(seats, scores, self._shown(scores), strict=True)
        )
        return rank(sorted(entries, key=lambda entry: entry[3], reverse=True))

    def _shown(self, scores: list[float]) -> Sequence[int | str]:
        def show_all() -> list[int | str]:
            shown = map(self.mode.show, scores)
            return [s if type(s) is int else printable(str(s))[:LONGEST_SHOWN] for s in shown]

        title = f"{self.mode.mod}: the show function"
        return self.world.call(self.mode.show, title, show_all) or list(map(int, scores))


def _sound(score: float) -> float:
    return 0.0 if math.isnan(score) else max(-LARGEST_SCORE, min(LARGEST_SCORE, float(score)))
