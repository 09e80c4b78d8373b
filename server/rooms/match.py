"""A match: one world being played, and the lives of the seats that are in it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from game.components import Away, Bot, Input, Look, Player, State, Status
from game.engine.ecs.component import Component
from game.engine.ecs.events import (
    Death,
    Done,
    Hit,
    Join,
    Leave,
    RoundEnd,
    RoundStart,
    Spawn,
    Tap,
    Timed,
)
from game.engine.ecs.simulation import Simulation
from game.palette import player_colour
from netcode.basics import TICK_RATE, Array, grown
from netcode.protocol.display import Standing
from netcode.protocol.notices import Died, RoundEnded
from netcode.protocol.ranking import top_and_own
from netcode.replication.changes import Motion
from server.rooms.modes import ModeRegistry, Setup
from server.rooms.motion import MotionMeter
from server.rooms.scorer import Scorer
from server.rooms.services import Services
from server.sessions.session import Session

BOT_REST_TICKS = 2 * TICK_RATE
OUTRO_TICKS = 3 * TICK_RATE // 2  # after a round is decided, to see how it ended
# The live ranking is redone soon after the seats change, and otherwise four times a second.
RANK_SOON_TICKS, RANK_ANYWAY_TICKS = 4, TICK_RATE // 4
RANKS_A_TICK = 8  # so in a crowd it is redone more rarely


@dataclass(eq=False)
class Seat:
    id: int
    name: str
    session: Session | None
    bot: bool = False
    away: bool = False
    kicked: bool = False
    entity: int = 0  # while the seat is in a match
    row: int = 0
    death: Died | None = None
    last_score: float = 0.0  # exactly, at the death


class _DeathHandled(Component):
    """This death has been dealt with."""


class Match:
    def __init__(self, services: Services, setup: Setup, seats: Iterable[Seat]) -> None:
        modes, self.number = services.modes, next(services.match_numbers)
        self.setup, self.mode = setup, modes.mode(setup.mode)
        self.world = Simulation(modes.rules(setup), int(services.random.integers(2**63)))
        self.world.watcher = self._notice
        self.seats = {seat.id: seat for seat in seats}
        self.changes = 0  # counts joins, leaves, deaths and new lives
        self.results: tuple[Standing, ...] | None = None  # never set in an endless match
        self.merits: dict[int, float] = {}  # the exact scores behind the results, by seat
        self.departed: dict[int, Seat] = {}  # they keep their place in the results
        self._records = services.records
        self._seat_of: dict[int, Seat] = {}  # by entity
        self._rows = np.zeros(0, np.int64)  # by seat
        self._hits: list[Hit] = []
        self._resting_bots: dict[int, list[Seat]] = {}  # by the tick at which they restart
        self._standings: tuple[Standing, ...] = ()
        self._ranked_at = self._ranked_changes = self._decided_at = 0
        self._meter = MotionMeter(self.world.store)
        self._begin_round()
        for seat in self.seats.values():
            self.world.emit(Join(seat.entity))
        self.step()

    @property
    def ends(self) -> int | None:
        """The tick at which time is up."""
        seconds = self.setup.seconds or self.mode.round_seconds
        return self.world.round_began + round(seconds * TICK_RATE) if seconds else None

    @property
    def motion(self) -> Motion:
        return self._meter.measure()

    @property
    def finished(self) -> bool:
        return self.results is not None and self.world.tick >= self._decided_at + OUTRO_TICKS

    def enter(self, seat: Seat) -> None:
        self.seats[seat.id] = seat
        self._spawn(seat)
        self.world.emit(Join(seat.entity))

    def exit(self, seat: Seat) -> None:
        if self.world.has(seat.entity, Player):
            if seat.death is None:
                self._score_life(seat)
            self.world.emit(Leave(seat.entity))
            if not (self.setup.endless or seat.bot or seat.kicked):
                self._keep_standing(seat)
        self._despawn(seat)
        del self.seats[seat.id]

    def restart(self, seat: Seat) -> None:
        if seat.death and self.setup.endless:
            self._spawn(seat)

    def rows_of(self, ids: Array) -> Array:
        """The rows of these seats' present lives."""
        rows: Array = self._rows[ids]
        return rows

    def steer(self, seat: Seat, x: float, y: float, buttons: int = 0) -> None:
        """Holds the stick there until it is set again."""
        if seat.entity:
            stick = self.world.columns(Input)
            stick.x[seat.row], stick.y[seat.row], stick.buttons[seat.row] = x, y, buttons

    def tap(self, seat: Seat, x: float, y: float) -> None:
        running = self.results is None and self.world.round_time >= 0
        if running and self.mode.controls.taps and seat.entity and not seat.death:
            self.world.emit(Tap(seat.entity, x, y))

    def declare_done(self, seat: Seat) -> None:
        if self.results is None and seat.entity:
            self.world.emit(Done(seat.entity))

    def rename(self, seat: Seat, name: str) -> None:
        seat.name = name
        self.changes += 1
        if self.world.has(seat.entity, Look):
            self.world.get(seat.entity, Look).label = name

    def show_presence(self, seat: Seat) -> None:
        if not self.world.has(seat.entity, Player):
            return
        self.changes += 1
        if seat.away:
            self.steer(seat, 0, 0)
            self.world.add(seat.entity, Away())
        else:
            self.world.remove(seat.entity, Away)

    def step(self) -> None:
        self.world.step()
        self._replace_lost_players()
        self._mourn()
        for bot in self._resting_bots.pop(self.world.tick, ()):
            self.restart(bot)
        time_is_up = (ends := self.ends) is not None and self.world.tick >= ends
        if self.results is None and (self.world.round_over or time_is_up):
            self._end_round()
        if self.world.has_mods or self.world.tick % TICK_RATE == 0:
            self.world.repair("a mod")
        self._meter.note()

    def standings(self, exact: bool = False) -> tuple[Standing, ...]:
        """The living, best first: the same object until it is redone."""
        waited, changed = self.world.tick - self._ranked_at, self.changes != self._ranked_changes
        pause = max(
            RANK_SOON_TICKS if changed else RANK_ANYWAY_TICKS, len(self.seats) // RANKS_A_TICK
        )
        if exact or waited >= pause:
            self._standings = self._scorer.rank(s for s in self.seats.values() if not s.death)
            self._ranked_at, self._ranked_changes = self.world.tick, self.changes
        return self._standings if self.results is None else self.results

    def follow(self, modes: ModeRegistry) -> None:
        """Takes up reloaded mods."""
        self.mode = modes.mode(self.setup.mode)
        self.world.install(modes.rules(self.setup))

    def close(self) -> None:
        for seat in self.seats.values():
            seat.entity, seat.death = 0, None
        self.world.close()

    @property
    def _scorer(self) -> Scorer:
        return Scorer(self.world, self.mode)

    def _spawn(self, seat: Seat) -> None:
        self._despawn(seat)
        look = Look(colour=player_colour(seat.id), label=seat.name)
        marks = [Bot()] if seat.bot else []
        seat.entity = self.world.spawn(Player(seat.id), Input(), look, *marks)
        seat.row = self.world.store.row_of[seat.entity]
        if seat.id >= len(self._rows):
            self._rows = grown(self._rows, 2 * seat.id)
        self._seat_of[seat.entity], self._rows[seat.id] = seat, seat.row
        self.show_presence(seat)
        self.world.emit(Spawn(seat.entity))

    def _despawn(self, seat: Seat) -> None:
        self._seat_of.pop(seat.entity, None)
        self.world.despawn(seat.entity)
        seat.entity, seat.death = 0, None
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
            event.cancelled |= self.results is not None  # the winner is safe
            self._hits.append(event)
        elif (
            isinstance(event, Timed) and (seat := self._seat_of.get(event.entity)) and seat.session
        ):
            board = self.setup.board(event.choice)
            self._records.add_time(board, seat.name, seat.id, event.seconds)

    def _mourn(self) -> None:
        rows = self.world.store.rows((Player, Status), without=_DeathHandled)
        if not len(rows):
            self._hits.clear()
            return
        dead = rows[self.world.columns(Status).state[rows] == State.DEAD.value]
        killers = {hit.entity: hit.by for hit in self._hits if not hit.cancelled}
        self._hits.clear()
        for entity in self.world.entities(dead):
            if not (seat := self._seat_of.get(entity)) or not self.world.has(entity, Player):
                continue
            self.world.add(entity, _DeathHandled())
            by = self.world.store.row_of.get(killers.get(entity, 0))
            place = self._score_life(seat)
            seat.death = Died(self.world.tick, by, int(seat.last_score), place)
            self.changes += 1
            self.world.emit(Death(entity))
            if seat.session:
                seat.session.tell(seat.death)
            else:
                self._resting_bots.setdefault(self.world.tick + BOT_REST_TICKS, []).append(seat)

    def _score_life(self, seat: Seat) -> int | None:
        """Its place in the records. Those are the arena's alone: a round has other odds."""
        (seat.last_score,) = self._scorer.scores([seat])
        if not (self.mode.records and self.setup.endless and seat.session):
            return None
        return self._records.add(self.mode.name, seat.name, seat.id, int(seat.last_score))

    def _keep_standing(self, seat: Seat) -> None:
        """Where one can die, leaving is dying."""
        (score,), mortal = self._scorer.scores([seat]), self.world.has(seat.entity, Status)
        death = Died(self.world.tick, None, int(score), None) if mortal else None
        self.departed[seat.id] = replace(seat, entity=0, last_score=score, death=death)

    def _end_round(self) -> None:
        standings = self._scorer.rank([*self.seats.values(), *self.departed.values()])
        self.world.emit(RoundEnd(standings))
        if not self.setup.endless:
            self.results, self._decided_at = standings, self.world.tick
            scores = self._scorer.scores(list(self.seats.values()))
            self.merits = dict(zip(self.seats, scores, strict=True))
            return
        for row in standings:
            if session := (seat := self.seats[row.id]).session:
                if seat.death is None:
                    self._score_life(seat)
                session.tell(RoundEnded(top_and_own(standings, row)))
        self._begin_round()

    def _begin_round(self) -> None:
        self.world.begin_round()
        self.world.emit(RoundStart(len(self.seats)))
        for seat in self.seats.values():
            self._spawn(seat)
