"""When two players reach one thing, the earlier by their own screens has it first.

A player on a slower link learns later that a coin has appeared or that a ball has been kicked. So
a touch waits until a slower rival who is near has had as long to get there.
"""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from game.components import Look, Player, Position
from game.engine.ecs.component import Component
from game.engine.world.history import TICKS
from game.engine.world.world import World
from netcode.basics import TICK_RATE

NEWS_TICKS = 2 * TICK_RATE  # A thing that has lain still for longer is known to all alike.
SPURT = 2.0  # px a tick that a rival may yet gain in speed


class _Course(NamedTuple):
    place: complex
    step: complex

    def after(self, ticks: int) -> complex:
        return self.place + self.step * ticks


@dataclass
class _Contest:
    began: int
    ends: float
    is_behind: bool  # Then its history says where each player sees it.
    course: _Course  # Otherwise rivals see it keep to this, as if nobody had touched it.
    rivals: dict[int, _Course] = field(default_factory=dict)  # who may yet reach it there
    arrived: set[int] = field(default_factory=set)  # those of them who have reached nothing else
    touches: list[int] = field(default_factory=list)  # by whom
    seen_at: dict[int, float] = field(default_factory=dict)  # the tick on each player's screen


class Contests:
    def __init__(self, kind: type[Component]) -> None:
        """Between the players who have this component."""
        self._kind = kind
        self.open: dict[int, _Contest] = {}  # by thing

    def claim(self, here: World, player: int, thing: int) -> None:
        is_news = here.tick - _moved_at(here, thing) < NEWS_TICKS
        lag = _lag_of(here, player) if is_news else 0
        if thing not in self.open:
            self.open[thing] = self._begin(here, thing, lag)
        contest = self.open[thing]
        if player not in contest.arrived:
            contest.touches.append(player)
        if contest.is_behind or here.tick == contest.began:
            contest.seen_at.setdefault(player, here.tick - lag)
        if not lag:  # A bot waits for nobody.
            contest.ends = here.tick

    def settle(self, here: World) -> list[tuple[int, int]]:
        """Call it on each tick. Returns each player and thing whose turn has come, in order."""
        due = []
        for thing, contest in list(self.open.items()):
            row = row_in_history(here, thing)
            if row is None or here._history.since[row] > contest.began:  # It has gone from there.
                del self.open[thing]
                continue
            _follow_rivals(here, contest, thing)
            if here.tick >= contest.ends:
                del self.open[thing]
                if len(set(contest.touches)) > 1:  # or the same player would win every dead heat
                    here.random.shuffle(contest.touches)
                contest.touches.sort(key=lambda player: contest.seen_at.get(player, math.inf))
                due += [(player, thing) for player in contest.touches]
        return due

    def _begin(self, here: World, thing: int, lag: float) -> _Contest:
        course = _course_of(here, thing)
        is_behind = bool(here._history.behind[here._store.row_of[thing]])
        contest = _Contest(here.tick, here.tick, is_behind, course)
        if not lag:
            return contest
        history, rows = here._history, here.rows(self._kind, Player, Position, Look)
        rows = rows[rows < len(history.lag)]
        for row in rows[history.lag[rows] > lag + 1].tolist():
            rival, wait = int(history.entities[row]), history.lag[row] - lag
            closing = history.fastest[:, row].max() + SPURT + abs(course.step)
            sway, theirs = abs(course.step) * history.lag[row] * is_behind, _course_of(here, rival)
            if (
                abs(theirs.place - course.place)
                <= _reach(here, rival, thing) + closing * wait + sway
            ):
                contest.ends = max(contest.ends, here.tick + wait)
                contest.rivals[rival] = theirs
        return contest


def _follow_rivals(here: World, contest: _Contest, thing: int) -> None:
    """The first player, or the thing, may knock a rival aside. Their screen does not yet show that,
    so it also counts if their own course gets there."""
    ticks = here.tick - contest.began
    for rival, course in () if contest.is_behind else contest.rivals.items():
        if rival in contest.seen_at or not here.has(rival, Position):
            continue
        places = complex(*here.get(rival, Position)), course.after(ticks)
        nearest = min(abs(each - contest.course.after(ticks)) for each in places)
        if nearest <= _reach(here, rival, thing):
            contest.seen_at[rival] = here.tick - _lag_of(here, rival)
            if rival not in contest.touches:
                contest.touches.append(rival)
                contest.arrived.add(rival)


def row_in_history(here: World, entity: int) -> int | None:
    """None for one that has gone, or is new in this tick."""
    row, entities = here._store.row_of.get(entity), here._history.entities
    return row if row is not None and row < len(entities) and entities[row] == entity else None


def _lag_of(here: World, player: int) -> float:
    row = row_in_history(here, player)
    return 0.0 if row is None else float(here._history.lag[row])


def _moved_at(here: World, thing: int) -> float:
    row = row_in_history(here, thing)
    return -math.inf if row is None else float(here._history.moved_at[row])


def _course_of(here: World, entity: int) -> _Course:
    """From before this tick, in which it may have been knocked."""
    row, history = row_in_history(here, entity), here._history
    if row is None or history.since[row] >= here.tick - 1:
        return _Course(complex(*here.get(entity, Position)), 0j)
    ticks = (here.tick - 1) % TICKS, (here.tick - 2) % TICKS
    last, before = (complex(history.x[tick, row], history.y[tick, row]) for tick in ticks)
    return _Course(last + (last - before), last - before)


def _reach(here: World, player: int, thing: int) -> float:
    if not (here.has(player, Look) and here.has(thing, Look)):
        return -math.inf
    return here.get(player, Look).size + here.get(thing, Look).size
