"""A room's or a heat's kind of match: one round, which each seat plays once, to a result."""

from dataclasses import replace

from game.components import Respawning, Status
from game.engine.world.events import RoundEnd
from netcode.protocol.notices import Died
from netcode.protocol.ranking import finer_scores
from server.matches.base import OUTRO_TICKS
from server.matches.match import Match
from server.matches.seat import Seat, without_removed


class RoundMatch(Match):
    endless = False

    @property
    def finished(self) -> bool:
        return self.ended is not None and self.world.tick >= self.ended + OUTRO_TICKS

    def step(self) -> None:
        """Once the results are fixed the world stands still, so the screen credits nothing more."""
        if self.ended is None:
            super().step()
        else:
            self.world.store.tick += 1
            self.meter.note()

    def is_out(self, seat: Seat) -> bool:
        return seat.death is not None and not self.world.has(seat.entity, Respawning)

    def _note_departure(self, seat: Seat) -> None:
        """Where one can die, leaving is dying."""
        if seat.bot:  # it has given way to a person
            return
        (score,), mortal = self._scorer.scores([seat]), self.world.has(seat.entity, Status)
        death = Died(self.world.tick, None, int(score), None) if mortal else None
        self.departed[seat.id] = replace(seat, entity=0, last_score=score, death=death)

    def _end_round(self) -> None:
        seats = self.ranked_seats()
        standings = self._scorer.rank(seats)
        self.world.emit(RoundEnd(without_removed(standings, seats)))
        self.team_results = self.team_standings()
        self.results, self.ended = standings, self.world.tick
        self.merits = dict(zip((s.id for s in seats), self._scorer.scores(seats), strict=True))
        if not self.mode.teams:
            self.finer = finer_scores(standings, self.merits)
