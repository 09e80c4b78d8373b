"""A match: one world being played by some seats. `EndlessMatch` and `RoundMatch` say how it goes
on after a death, and when a round ends."""

import itertools
import math
from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from game.common.labels import bot_name
from game.components import Pen, Player
from game.engine.world.events import Death, Done, Hit, Join, Leave
from game.engine.world.records import ReplaysWanted, Timed
from game.engine.world.simulation import Simulation
from game.kit.inspection import Inspection
from game.kit.lifetimes import count_down_lifetimes
from game.kit.taps import tap_at
from game.systems.carrying import move_loads
from netcode.basics import MOST_ENTITIES, TICK_RATE
from netcode.protocol.commands import Draw
from netcode.protocol.display import Moment, Standing, TeamStanding
from netcode.protocol.drawing import Piece
from netcode.protocol.notices import Died
from netcode.replication.changes import Motion
from server.matches import teams
from server.matches.base import FIRST_STAND_IN, BaseMatch
from server.matches.buttons import Buttons
from server.matches.context import Best, Context
from server.matches.inputs import Inputs
from server.matches.lives import Lives
from server.matches.motion import MotionMeter
from server.matches.scorer import Scorer
from server.matches.seat import Seat, without_removed


class Match(BaseMatch):
    def __init__(self, context: Context, seats: Iterable[Seat]) -> None:
        super().__init__(context, seats)
        self.world = Simulation(context.ruleset(self.endless), context.new_seed())
        self.world.watcher = self._notice
        self.world.use_memories(context.memories)
        self.world.limit_time(self.setup.seconds or self.mode.round_seconds)
        self.ended: int | None = None  # the tick at which it was decided
        self.inputs = Inputs(self.world)
        self.lives = Lives(self.world, self.mode, self.seats, self.inputs)
        self._scorer = Scorer(self.world, self.mode)
        self.meter = MotionMeter(self.world, self.mode.extrapolated)
        self._inspection = Inspection(self.world)
        self._buttons = self._find_buttons()
        self._add_stand_ins()
        self._begin_round()
        for seat in self.seats.values():
            self.world.emit(Join(seat.entity))
        self.step()

    @property
    def motion(self) -> Motion:
        return self.meter.read()

    @property
    def has_space(self) -> bool:
        return len(self.world.store.row_of) < MOST_ENTITIES

    @property
    def countdown(self) -> float:
        return max(0, -self.world.round_time)

    @property
    def moment(self) -> Moment | None:
        moment = self.world.hud.moment_at(self.world.tick)
        seat = moment and self.lives.seat_of(self.world.hud.highlighted)
        if not (moment and seat):
            return moment
        return None if seat.removed else replace(moment, seat=seat.id)

    @property
    def leader(self) -> str | None:
        if sides := self.team_standings():
            best = max(team.score for team in sides)
            names = [team.name for team in sides if team.score == best]
        else:
            names = [row.name for row in self.standings() if row.place == 1]
        return names[0] if len(names) == 1 else None

    @property
    def faulty_mods(self) -> Collection[str]:
        return self.world.faulty_mods

    @property
    def is_ending(self) -> bool:
        return self.results is not None or self.world.round_over

    def shown_seats(self) -> list[Seat]:
        return [seat for seat in self.ranked_seats() if not seat.removed]

    def is_out(self, seat: Seat) -> bool:
        """Whether the seat can only watch from now on."""
        return False

    def exit(self, seat: Seat) -> None:
        if self.world.has(seat.entity, Player):
            if seat.death is None:
                self._end_life(seat)
            self.world.emit(Leave(seat.entity))
            self._note_departure(seat)
        self.lives.despawn(seat)
        self.inputs.close(seat)
        del self.seats[seat.id]
        if not seat.stand_in:
            self._even_out()

    def tap(self, seat: Seat, x: float, y: float) -> None:
        running = self._takes_moves and self.world.round_time >= 0
        if running and self.mode.controls.taps and seat.entity and not seat.death:
            self.world.emit(tap_at(self.world, seat.entity, x, y))

    def answer(self, seat: Seat, question: int, given: int | str) -> None:
        if self._takes_moves and seat.entity and not self.is_out(seat):
            answer = self.world.questions.answer(seat.entity, seat.id, question, given)
            if answer:
                self.world.emit(answer)

    def draw(self, seat: Seat, stroke: Draw) -> bool:
        if not (self._takes_moves and self.world.has(seat.entity, Pen)):
            return True
        piece = Piece(seat.id, stroke.stroke, stroke.ink, stroke.width, stroke.points)
        return self.world.add_to_drawing(stroke.sheet, piece)

    def skip(self, sheet: int | None, turn: int | None) -> None:
        world = self.world
        if world.drawing and world.drawing.sheet == sheet:
            world.wipe_drawing()
        if world.hud.turn and world.hud.turn.number == turn:
            world.hud.skipped_turn = turn

    def declare_done(self, seat: Seat) -> None:
        if self.results is None and seat.entity:
            self.world.emit(Done(seat.entity))

    def step(self) -> None:
        world = self.world
        self.inputs.apply(self.meter.lags)
        if self.seats and not self._is_short:
            world.begin_play()
        world.step()
        self._buttons.look()
        self.lives.replace_deleted()
        for seat, killer in self.lives.deaths():
            self._announce_death(seat, killer)
        world.run_timers()
        self.lives.respawn_those_due()
        count_down_lifetimes(world)
        move_loads(world)
        time_is_up = (ends := world.ends) is not None and world.tick >= ends
        if world.round_over or time_is_up:
            self._end_round()
        if world.has_mods or world.tick % TICK_RATE == 0:
            world.repair("a mod")
        if world.tick % TICK_RATE == 1:
            self._inspection.look()
        self.meter.note()

    def standings(self, exact: bool = False) -> tuple[Standing, ...]:
        """The living, best first: the same object until it is redone. Or else the results."""
        if self.results is not None:
            return without_removed(self.results, self.ranked_seats())
        return self._scorer.live_ranking(self.ranked_seats(), self.lives.changes, exact)

    def team_standings(self) -> tuple[TeamStanding, ...]:
        if self.results is not None or not self.mode.teams:
            return self.team_results
        return teams.team_standings(self.ranked_seats(), self.mode, self._scorer.team_scores())

    def show_anew(self, seat: Seat) -> None:
        self.lives.show_name(seat)
        self.standings(exact=True)

    def show_presence(self, seat: Seat) -> None:
        self.inputs.release(seat)
        self.lives.show_presence(seat)

    def show_style(self, seat: Seat) -> None:
        self.lives.show_style(seat)

    def end_round(self) -> None:
        self.world.end_round()

    def set_slowed(self, slowed: bool) -> None:
        self.inputs.at_once = slowed

    def reload(self) -> None:
        mode = self.context.mode()
        self.mode = self._scorer.mode = self.lives.mode = mode
        self.world.limit_time(self.setup.seconds or mode.round_seconds)
        self.meter.extrapolate(mode.extrapolated)
        teams.deal(self.seats.values(), mode.teams)
        self.world.install(self.context.ruleset(self.endless))
        self._buttons = self._find_buttons()
        for seat in self.seats.values():
            self.lives.equip(seat)
        self._even_out()

    def close(self) -> None:
        for seat in self.seats.values():
            seat.entity, seat.death = 0, None
        self.world.close()

    @property
    def _is_short(self) -> bool:
        """Whether play waits for more players. A room or an event has seen to that before."""
        return False

    @property
    def _takes_moves(self) -> bool:
        return self.results is None and not self.context.paused

    def _find_buttons(self) -> Buttons:
        controls = self.context.catalog.controls(self.mode.name, self.world.ruleset.off)
        return Buttons(self.world, controls.buttons)

    def _begin_round(self) -> None:
        self.world.begin_round(len(self.seats))
        for seat in self.seats.values():
            self.lives.spawn(seat)

    def _welcome(self, seat: Seat) -> None:
        self.lives.spawn(seat)
        self.world.emit(Join(seat.entity))

    def _even_out(self) -> None:
        if self.results is None and (self.mode.teams or self.mode.fill):
            spare = teams.stand_ins_wanted(self.seats.values(), self.mode)
            for seat in [each for each in self.seats.values() if each.stand_in]:
                spare[seat.team] -= 1
                if spare[seat.team] < 0:
                    self.exit(seat)
            for seat in self._add_stand_ins():
                self._welcome(seat)

    def _add_stand_ins(self) -> list[Seat]:
        wanted = teams.stand_ins_wanted(self.seats.values(), self.mode)
        wanted -= Counter(seat.team for seat in self.seats.values() if seat.stand_in)
        added = []
        for team in wanted.elements():
            id_ = next(id_ for id_ in itertools.count(FIRST_STAND_IN) if id_ not in self.seats)
            name = bot_name({seat.name for seat in self.seats.values()}, self.mode.bot_names)
            self.seats[id_] = Seat(id_, name, bot=True, team=team, stand_in=True)
            added.append(self.seats[id_])
        return added

    def _notice(self, event: object) -> None:
        if isinstance(event, Hit):
            self.lives.hits.append(event)
        elif isinstance(event, Timed) and (seat := self.lives.seat_of(event.entity)):
            self.best_times[seat.id] = min(event.seconds, self.best_times.get(seat.id, math.inf))
            self.context.record_time(seat, event)
        elif isinstance(event, ReplaysWanted) and (seat := self.lives.seat_of(event.entity)):
            self.context.find_replays(seat, event)

    def _announce_death(self, seat: Seat, killer: int | None) -> None:
        living = self._scorer.last_ranking  # To rank anew here would put off the next ranking.
        place = _place_in(living, seat.id) if seat.occupant and self.endless else None
        best = self._end_life(seat)
        seat.death = death = Died(self.world.tick, killer, int(seat.last_score), *best, place)
        self.world.emit(Death(seat.entity))
        if seat.occupant:
            seat.occupant.tell(death)

    def _end_life(self, seat: Seat) -> Best:
        """Scores it, and enters it in the records where those are kept."""
        (seat.last_score,) = self._scorer.scores([seat])
        return Best()

    def _note_departure(self, seat: Seat) -> None:
        return

    @abstractmethod
    def _end_round(self) -> None: ...


def _place_in(living: tuple[Standing, ...], id_: int) -> tuple[int, int]:
    """Someone who dies comes after all who had as much, since those play on."""
    own = next((row.place for row in living if row.id == id_), None)
    if own is None:  # They have only just come.
        return len(living) + 1, len(living) + 1
    return sum(row.place <= own for row in living), len(living)
