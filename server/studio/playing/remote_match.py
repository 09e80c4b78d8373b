"""A match whose world is in a browser's worker. Its seats and its clock stay on this server."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Protocol

from netcode.basics import TICK_RATE
from netcode.protocol import commands, worker
from netcode.protocol.notices import Refusal
from netcode.protocol.ranking import finer_scores
from server.matches.base import OUTRO_TICKS, BaseMatch
from server.matches.context import Context
from server.matches.seat import Seat
from server.studio.playing.checks import checked_outcome
from server.studio.playing.worker import Worker

MOST_OWED = TICK_RATE // 4  # After a longer stall, the game goes on from where it stood.
ENDING_TICKS = 3 * TICK_RATE  # for which a worker can put off a result that the room wants
REMINDER_TICKS = 5 * TICK_RATE
MOST_MOVES = 1000  # that wait for one step
SLOWED, WHOLE, SMOOTHING = 0.8, 0.95, 0.004  # two speeds, and a tick's share of the average


class Audience(Protocol):
    """The clients that a match is relayed to."""

    def congested(self) -> list[int]: ...

    def upright(self) -> list[int]: ...

    def deliver(self, deliveries: list[worker.Delivery]) -> None:
        """Raises WireError."""


class RemoteMatch(BaseMatch):
    endless = False

    def __init__(
        self,
        find_worker: Callable[[], Worker | None],
        period: int,
        context: Context,
        seats: Iterable[Seat],
    ) -> None:
        super().__init__(context, seats)
        self.audience: Audience | None = None
        self.viewer_numbers = itertools.count(1)
        self._find_worker, self._period = find_worker, period
        self._id = self.number  # which stays the same through a pause
        self._begin: worker.Begin | None = worker.Begin(
            self._id,
            self.setup.choices,
            self.setup.seconds,
            context.new_seed(),
            period,
            list(map(_facts, self.seats.values())),
        )
        self._actions: list[worker.Action] = []
        self._worker: Worker | None = None
        self._tick = self._owed = 0
        self._ends_by: int | None = None
        self._decided_at = 0
        self._is_running = False  # the worker has reported on it
        self._speed, self._is_slow, self._is_slowed = 1.0, False, False
        self._look_for_a_worker()

    @property
    def finished(self) -> bool:
        return self.results is not None and self._tick >= self._decided_at + OUTRO_TICKS

    @property
    def is_ending(self) -> bool:
        return self.results is not None or self._ends_by is not None

    def step(self) -> None:
        self._tick += 1
        if self._is_running:
            self._speed += ((self._owed < MOST_OWED) - self._speed) * SMOOTHING
            self._is_slow = self._speed < (WHOLE if self._is_slow else SLOWED)
            self._owed = min(self._owed + 1, MOST_OWED)
        if self._ends_by is not None and self._tick >= self._ends_by:
            self._decide(worker.Outcome((), (), {}))  # So all tie.
        elif not self._worker:
            self._look_for_a_worker()

    def act(self, action: worker.Action) -> None:
        self._actions.append(action)

    def offer(self, action: worker.Steer | worker.Play) -> None:
        """Unlike the other actions, these are dropped when the worker is not there to take them."""
        if self._is_running and len(self._actions) < MOST_MOVES:
            self.act(action)

    def exit(self, seat: Seat) -> None:
        del self.seats[seat.id]
        if not seat.bot:
            self.departed[seat.id] = replace(seat)
        self.act(worker.Exit(seat.id))

    def tap(self, seat: Seat, x: float, y: float) -> None:
        self._play(seat, commands.Tap(x, y))

    def answer(self, seat: Seat, question: int, given: int | str) -> None:
        if isinstance(given, str):
            self._play(seat, commands.TypeAnswer(question, given))
        else:
            self._play(seat, commands.PickAnswer(question, given))

    def draw(self, seat: Seat, stroke: commands.Draw) -> bool:
        self._play(seat, stroke)
        return True

    def skip(self, sheet: int | None, turn: int | None) -> None:
        self.offer(worker.Play(0, commands.Skip(sheet, turn)))

    def end_round(self) -> None:
        self.lost = None
        if self._ends_by is None:
            self._ends_by = self._tick + ENDING_TICKS * self._is_running
            self.act(worker.EndRound())

    def set_slowed(self, slowed: bool) -> None:
        self._is_slowed = slowed

    def show_anew(self, seat: Seat) -> None:
        self.act(_facts(seat))

    show_presence = show_anew

    def close(self) -> None:
        if self._worker:
            self._worker.release(self._id, has_begun=self._begin is None)

    def orders(self) -> list[worker.Order]:
        begin, self._begin = [self._begin] if self._begin else [], None
        ticks = self._owed - self._owed % self._period
        if not (begin or ticks or self._actions or self.context.paused):
            return []
        actions, self._actions, self._owed = self._actions, [], self._owed - ticks
        congested = self.audience.congested() if self.audience else []
        upright = self.audience.upright() if self.audience else []
        paused, slowed = self.context.paused, self._is_slowed or self._is_slow
        return [*begin, worker.Step(self._id, actions, ticks, paused, slowed, congested, upright)]

    def take(self, stepped: worker.Stepped) -> None:
        self._is_running = True
        if self.audience:
            self.audience.deliver(stepped.deliveries)
        if stepped.outcome:
            self._decide(stepped.outcome)

    def lose(self, reason: str) -> None:
        self._is_running = False
        if not self.is_ending:
            self.lost = reason

    def _play(self, seat: Seat, move: worker.Move) -> None:
        if self.seats.get(seat.id) is seat:
            self.offer(worker.Play(seat.id, move))

    def _look_for_a_worker(self) -> None:
        """Only a heat begins without one, since it cannot be refused."""
        self._worker = self._find_worker()
        if self._worker:
            self._worker.matches[self._id] = self
        elif self._tick % REMINDER_TICKS == TICK_RATE:
            for occupant in filter(None, (seat.occupant for seat in self.seats.values())):
                occupant.tell(Refusal("ERR_CONSOLE_AWAY"))

    def _decide(self, given: worker.Outcome) -> None:
        if self.results is None:
            outcome, self._decided_at = checked_outcome(given, self), self._tick
            self.results, self.team_results = outcome.results, outcome.teams
            self.merits = outcome.merits
            self.finer = {} if self.mode.teams else finer_scores(self.results, self.merits)


def _facts(seat: Seat) -> worker.SeatFacts:
    return worker.SeatFacts(
        seat.id, seat.name, seat.bot, seat.team, seat.style, seat.away, seat.removed
    )
