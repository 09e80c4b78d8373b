"""When two players race for one thing, the earlier by their own screens has it first.

A player on a slower link learns later that a coin has appeared or that a ball has been kicked. So
a touch waits until a slower rival who is near has had as long to get there.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from game.components import Carried, Lifetime, Look, Player, Position
from game.engine.ecs.component import Component
from game.engine.world.history import TICKS
from game.engine.world.world import World
from netcode.basics import TICK_RATE

REACH = 0.5  # px within which two touch, so that a body that has just been pushed out still counts
NEWS_TICKS = 2 * TICK_RATE  # A thing that has lain there for longer is known to all alike.
SPURT = 2.0  # px a tick that a rival may yet gain in speed


class _Course(NamedTuple):
    place: complex
    step: complex


@dataclass
class _Contest:
    began: int
    ends: float
    place: complex  # of the thing, when it was first touched
    rivals: dict[int, _Course] = field(default_factory=dict)  # who may yet get there in time
    arrived: set[int] = field(default_factory=set)  # those of them who have, but found it gone
    touches: list[int] = field(default_factory=list)  # by whom
    seen_at: dict[int, float] = field(default_factory=dict)  # the tick on each player's screen


class Contests:
    def __init__(self, kind: type[Component]) -> None:
        """Between the players who have this component."""
        self._kind = kind
        self.open: dict[int, _Contest] = {}  # by thing

    def claim(self, here: World, player: int, thing: int) -> bool:
        """False if this touch is no part of a race."""
        row, parts = row_in_history(here, thing), here._store.components_of(thing)
        if row is None or here._history.shooter[row] or Player in parts or Carried in parts:
            return False
        if not here.has(player, Player):
            return False
        lag = lag_of(here, player) if here.tick - here._history.news_at[row] < NEWS_TICKS else 0
        if thing not in self.open:
            self.open[thing] = self._begin(here, thing, lag)
        contest = self.open[thing]
        if player not in contest.arrived:
            contest.touches.append(player)
        if here.tick == contest.began:
            contest.seen_at.setdefault(player, here.tick - lag)
        if not lag_of(here, player):  # A bot waits for nobody.
            contest.ends = here.tick
        return True

    def settle(self, here: World) -> Iterator[tuple[int, int]]:
        """Call it on each tick. Gives each player and thing whose turn has come, in order."""
        for thing, contest in list(self.open.items()):
            row = row_in_history(here, thing)
            if row is None or here._history.since[row] > contest.began:  # It has gone from there.
                del self.open[thing]
                continue
            _follow_rivals(here, contest, thing)
            if here.tick < contest.ends:
                continue
            del self.open[thing]
            if len(set(contest.touches)) > 1:  # or the same player would win every dead heat
                here.random.shuffle(contest.touches)
            lay = _where_it_lies(here, thing)
            for player in sorted(contest.touches, key=lambda p: contest.seen_at.get(p, math.inf)):
                if _where_it_lies(here, thing) == lay:  # or else an earlier player has taken it
                    yield player, thing

    def _begin(self, here: World, thing: int, lag: float) -> _Contest:
        contest, history = _Contest(here.tick, here.tick, 0j), here._history
        if not (lag and here.has(thing, Position)):
            return contest
        contest.place = _course_of(here, thing).place
        rows = here.rows(self._kind, Player, Position, Look)
        rows = rows[rows < len(history.lag)]
        for row in rows[history.lag[rows] > lag + 1].tolist():
            rival, wait = int(history.entities[row]), history.lag[row] - lag
            run, course = (history.fastest[:, row].max() + SPURT) * wait, _course_of(here, rival)
            if abs(course.place - contest.place) <= _reach(here, rival, thing) + run:
                contest.ends = max(contest.ends, here.tick + wait)
                contest.rivals[rival] = course
        if here.has(thing, Lifetime):
            left = here.get(thing, Lifetime).seconds * TICK_RATE
            contest.ends = min(contest.ends, here.tick + left - 2)
        return contest


def row_in_history(here: World, entity: int) -> int | None:
    """None for one that has gone, or is new in this tick."""
    row, entities = here._store.row_of.get(entity), here._history.entities
    return row if row is not None and row < len(entities) and entities[row] == entity else None


def lag_of(here: World, entity: int) -> float:
    row = row_in_history(here, entity)
    return 0.0 if row is None else float(here._history.lag[row])


def _follow_rivals(here: World, contest: _Contest, thing: int) -> None:
    """The first player, or the thing, may knock a rival aside. Their screen does not yet show that,
    so it also counts if their own course gets there."""
    for rival, course in contest.rivals.items():
        if rival in contest.seen_at or not here.has(rival, Position):
            continue
        onward = course.place + course.step * (here.tick - contest.began)
        nearest = min(
            abs(at - contest.place) for at in (complex(*here.get(rival, Position)), onward)
        )
        if nearest <= _reach(here, rival, thing):
            contest.seen_at[rival] = here.tick - lag_of(here, rival)
            if rival not in contest.touches:
                contest.touches.append(rival)
                contest.arrived.add(rival)


def _where_it_lies(here: World, thing: int) -> tuple[float, float] | None:
    parts = here._store.components_of(thing)
    return (
        None
        if Carried in parts or Position not in parts
        else (parts[Position].x, parts[Position].y)
    )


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
    return here.get(player, Look).size + here.get(thing, Look).size + REACH
