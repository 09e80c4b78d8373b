"""The arena's kind of match: people come, go and restart, and rounds follow one another."""

from collections.abc import Iterable

from game.components import Respawning
from game.engine.world.events import RoundEnd
from netcode.basics import TICK_RATE
from netcode.protocol.display import Alert
from netcode.protocol.notices import RoundEnded
from netcode.protocol.ranking import top_and_own
from server.matches import teams
from server.matches.context import Best, Context
from server.matches.match import Match
from server.matches.seat import Seat

BOT_REST_TICKS = 2 * TICK_RATE


class EndlessMatch(Match):
    endless = True
    _has_waited = False  # for more players, as this round began

    def __init__(self, context: Context, seats: Iterable[Seat]) -> None:
        self._resting_bots: dict[int, list[Seat]] = {}  # by the tick at which they restart
        super().__init__(context, seats)

    def enter(self, seat: Seat) -> None:
        self.seats[seat.id] = seat
        teams.deal((each for each in self.seats.values() if not each.stand_in), self.mode.teams)
        self._welcome(seat)
        self._even_out()
        if self._has_waited and not self._is_short:
            self._begin_round()

    def restart(self, seat: Seat) -> None:
        if seat.death and not self.world.has(seat.entity, Respawning):
            self.lives.spawn(seat)

    def step(self) -> None:
        for bot in self._resting_bots.pop(self.world.tick, ()):
            self.restart(bot)
        super().step()

    @property
    def _is_short(self) -> bool:
        return self.mode.players_missing(max(1, len(self.seats))) > 0

    def _begin_round(self) -> None:
        super()._begin_round()
        self._has_waited = self._is_short
        if self._has_waited:
            self.world.set_hud("hud.waiting", Alert())

    def _announce_death(self, seat: Seat, killer: int | None) -> None:
        super()._announce_death(seat, killer)
        if seat.bot:
            self._resting_bots.setdefault(self.world.tick + BOT_REST_TICKS, []).append(seat)

    def _end_life(self, seat: Seat) -> Best:
        """Only these lives are recorded: a room's round has other odds."""
        super()._end_life(seat)
        if seat.bot or not self.mode.records:
            return Best()
        return self.context.record_life(seat)

    def _end_round(self) -> None:
        standings = self._scorer.rank(self.shown_seats())
        self.world.emit(RoundEnd(standings))
        for row in standings:
            if occupant := (seat := self.seats[row.id]).occupant:
                if seat.death is None:
                    self._end_life(seat)
                occupant.tell(RoundEnded(top_and_own(standings, row), self.team_standings()))
        self._begin_round()
