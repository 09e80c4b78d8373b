"""A room: one world, the seats in it, and their lives and rounds. It knows no wire."""

import itertools
import logging
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from game.components import Bot, Input, Look, Player, State, Status
from game.engine.component import Component
from game.engine.events import Death, Hit, Join, Leave, RoundEnd, RoundStart, Spawn
from game.engine.rules import Mode, Rules
from game.engine.simulation import Simulation
from game.names import BOT_MARK, usable_name
from game.palette import player_colour
from netcode.basics import TICK_RATE
from netcode.messages import Standing
from netcode.ranking import rank
from server.motion import MotionMeter
from server.records import Records

log = logging.getLogger(__name__)
LAST_ID = 0x7FFF
BOT_REST_TICKS = 2 * TICK_RATE
LARGEST_SCORE = 2**31 - 1
# The live ranking is redone soon after the seats change, and otherwise four times a second.
RANK_SOON_TICKS, RANK_ANYWAY_TICKS = 4, TICK_RATE // 4


class RoomFullError(Exception):
    pass


class LifeEnd(NamedTuple):
    tick: int
    by: int | None  # the row of what hit them
    score: int
    rank: int | None


class Listener(Protocol):
    def life_ended(self, end: LifeEnd) -> None: ...

    def round_ended(self, standings: tuple[Standing, ...]) -> None: ...


@dataclass(eq=False)
class Seat:
    id: int
    name: str
    listener: Listener | None  # a bot has none
    entity: int = 0
    row: int = 0
    end: LifeEnd | None = None  # set while dead


class _Mourned(Component):
    """This death has been dealt with."""


class Room:
    def __init__(
        self, mode: Mode, rules: Rules, records: Records, seed: int | None, capacity: int
    ) -> None:
        self.mode = mode
        self.records = records
        self.world = Simulation(rules, seed)
        self.world.watcher = self._notice
        self.seats: dict[int, Seat] = {}
        self.changes = 0  # counts joins, leaves, deaths and new lives
        self._capacity = capacity
        self._names: set[str] = set()
        self._ids = itertools.cycle(range(1, LAST_ID + 1))
        self._seat_of: dict[int, Seat] = {}  # by entity
        self._hits: list[Hit] = []
        self._resting_bots: dict[int, list[Seat]] = {}  # by the tick at which they restart
        self._standings: tuple[Standing, ...] = ()
        self._ranked_at = self._ranked_changes = 0
        self._meter = MotionMeter(self.world.store)
        self._begin_round()
        self.step()

    def join(self, name: str, listener: Listener) -> Seat:
        seat = self._seat(usable_name(name, self._names), listener)
        log.info("%s joined (id %d, %d playing)", seat.name, seat.id, len(self.seats))
        return seat

    def add_bot(self) -> Seat:
        names = (f"{BOT_MARK} {number}" for number in itertools.count(1))
        return self._seat(next(name for name in names if name not in self._names), None)

    def leave(self, seat: Seat) -> None:
        if self.world.has(seat.entity, Player):
            if seat.end is None:
                self._score_life(seat)
            self.world.emit(Leave(seat.entity))
        self._despawn(seat)
        del self.seats[seat.id]
        self._names.discard(seat.name.casefold())
        log.info("%s left (id %d, %d playing)", seat.name, seat.id, len(self.seats))

    def restart(self, seat: Seat) -> None:
        if seat.end is not None:
            self._spawn(seat)

    def steer(self, seat: Seat, x: float, y: float) -> None:
        """Holds the stick there until it is set again."""
        stick = self.world.columns(Input)
        stick.x[seat.row], stick.y[seat.row] = x, y

    def step(self) -> None:
        self.world.step()
        self._replace_lost_players()
        self._mourn()
        for bot in self._resting_bots.pop(self.world.tick, ()):
            self.restart(bot)
        limit = self.mode.round_seconds
        if self.world.round_over or (limit and self.world.round_time >= limit):
            self._end_round()
        self.world.repair("a mod")
        self.motion = self._meter.measure()

    def standings(self, exact: bool = False) -> tuple[Standing, ...]:
        """The living, best first: the same object until it is redone."""
        waited, changed = self.world.tick - self._ranked_at, self.changes != self._ranked_changes
        if exact or waited >= (RANK_SOON_TICKS if changed else RANK_ANYWAY_TICKS):
            self._standings = rank(self._ranked_living())
            self._ranked_at, self._ranked_changes = self.world.tick, self.changes
        return self._standings

    def close(self) -> None:
        for seat in [seat for seat in self.seats.values() if seat.listener]:
            self.leave(seat)
        self.world.close()

    def _seat(self, name: str, listener: Listener | None) -> Seat:
        if len(self.seats) >= self._capacity:
            raise RoomFullError
        seat = Seat(next(id_ for id_ in self._ids if id_ not in self.seats), name, listener)
        self.seats[seat.id] = seat
        self._names.add(name.casefold())
        self._spawn(seat)
        self.world.emit(Join(seat.entity))
        return seat

    def _spawn(self, seat: Seat) -> None:
        self._despawn(seat)
        look = Look(colour=player_colour(seat.id), label=seat.name)
        marks = [] if seat.listener else [Bot()]
        seat.entity = self.world.spawn(Player(seat.id), Input(), look, *marks)
        seat.row, seat.end = self.world.store.row_of[seat.entity], None
        self._seat_of[seat.entity] = seat
        self.world.emit(Spawn(seat.entity))

    def _despawn(self, seat: Seat) -> None:
        self._seat_of.pop(seat.entity, None)
        self.world.despawn(seat.entity)
        self.changes += 1

    def _replace_lost_players(self) -> None:
        if len(self.world.rows(Player, Input)) == len(self.seats):
            return
        for seat in self.seats.values():
            if not (self.world.has(seat.entity, Player) and self.world.has(seat.entity, Input)):
                self.world.warn_once("A mod deleted a player, who was given a new life")
                self._spawn(seat)

    def _notice(self, event: object) -> None:
        if isinstance(event, Hit):
            self._hits.append(event)

    def _mourn(self) -> None:
        rows = self.world.store.rows((Player, Status), without=_Mourned)
        dead = rows[self.world.columns(Status).state[rows] == State.DEAD.value]
        killers = {hit.entity: hit.by for hit in self._hits if not hit.cancelled}
        self._hits.clear()
        for entity in self.world.entities(dead):
            if not (seat := self._seat_of.get(entity)) or not self.world.has(entity, Player):
                continue
            self.world.add(entity, _Mourned())
            by = self.world.store.row_of.get(killers.get(entity, 0))
            seat.end = LifeEnd(self.world.tick, by, *self._score_life(seat))
            self.changes += 1
            self.world.emit(Death(entity))
            if seat.listener:
                seat.listener.life_ended(seat.end)
            else:
                self._resting_bots.setdefault(self.world.tick + BOT_REST_TICKS, []).append(seat)

    def _score_life(self, seat: Seat) -> tuple[int, int | None]:
        score = int(self._scores([seat])[0])
        if not (self.mode.records and seat.listener):
            return score, None
        return score, self.records.add(self.mode.name, seat.name, seat.id, score)

    def _scores(self, seats: list[Seat]) -> list[float]:
        def score_all() -> list[float]:
            scores = (self.mode.score(seat.entity) if seat.entity in alive else 0 for seat in seats)
            return [max(-LARGEST_SCORE, min(LARGEST_SCORE, float(score))) for score in scores]

        alive = self.world.store.row_of
        title = f"{self.mode.mod}: the score function"
        return self.world.call(self.mode.score, title, score_all) or [0.0] * len(seats)

    def _ranked_living(self) -> list[tuple[int, str, float]]:
        living = [seat for seat in self.seats.values() if seat.end is None]
        entries = zip(living, self._scores(living), strict=True)
        return sorted(((seat.id, seat.name, score) for seat, score in entries), key=lambda e: -e[2])

    def _end_round(self) -> None:
        dead = [(seat.id, seat.name, seat.end.score) for seat in self.seats.values() if seat.end]
        standings = rank(self._ranked_living() + sorted(dead, key=lambda entry: -entry[2]))
        self.world.emit(RoundEnd(standings))
        for seat in self.seats.values():
            if seat.listener:
                if seat.end is None:
                    self._score_life(seat)
                seat.listener.round_ended(standings)
        self._begin_round()

    def _begin_round(self) -> None:
        self.world.begin_round()
        self.world.emit(RoundStart())
        for seat in self.seats.values():
            self._spawn(seat)
