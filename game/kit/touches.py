"""A handler for when one kind of entity begins to touch another, or a kind of tile."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

import esper

from game.components import Look, Player, Position
from game.engine.advice import advise, check_takes
from game.engine.ecs.component import Component
from game.engine.mods.mod import Mod
from game.engine.world.world import World, world
from game.kit.contests import Contests, row_in_history
from game.kit.players import is_alive
from game.kit.tiles import tiles_under
from game.systems.contact import EITHER, FIRST, SECOND, Terms, contacts

REACH = 0.5  # px, so that a body that a wall has just pushed out still counts
Kind = type[Component]


def on_touch(
    mod: Mod,
    kind: Kind,
    other: Kind | str,
    handler: Callable[[int, Any], object],
    *,
    mode: str | None = None,
    repeat: bool = False,
) -> None:
    """Calls `handler(entity, other_entity)` when living entities of these kinds begin to touch, or
    with `repeat` on every tick of it. If `other` is letters of a level, it calls
    `handler(entity, tile)`."""
    if not (_is_a_kind(kind) and (_is_a_kind(other) or isinstance(other, str))):
        raise TypeError("give two component classes, as in on_touch(mod, Player, Coin, collect)")
    check_takes(handler, 2, "the handler takes two entities, as in def collect(player, coin)")
    if not isinstance(other, str):
        _check_order(handler, kind, other)

    # A mark such as It or Dashing picks out who acts, on whichever side it is written.
    actor = EITHER if kind is other else SECOND if kind is Player else FIRST
    terms = Terms(REACH, actor, True)

    class Touches(esper.Processor):
        def __init__(self) -> None:
            self._before: list[Any] = []
            self._contests = Contests(kind), Contests(kind if isinstance(other, str) else other)

        def process(self, dt: float) -> None:
            here = world()
            if isinstance(other, str):
                pairs: list[Any] = [each for each in _on_tiles(here, kind, other) if _counts(*each)]
            else:
                pairs = _pairs(here, kind, other, terms)
            before, self._before = self._before, pairs
            if pairs and (repeat or pairs != before):
                known = set() if repeat else set(before)
                for pair in pairs:
                    if pair not in known:
                        self._begin(here, *pair)
            for player, thing in self._contests[0].settle(here) if self._contests[0].open else ():
                _call(player, thing)
            for player, thing in self._contests[1].settle(here) if self._contests[1].open else ():
                _call(thing, player)

        def _begin(self, here: World, first: int, second: Any) -> None:
            if isinstance(other, str):
                _call(first, second)
            elif _can_be_won(here, first, second):
                self._contests[0].claim(here, first, second)
            elif _can_be_won(here, second, first):
                self._contests[1].claim(here, second, first)
            else:
                _call(first, second)

    def _call(first: int, second: Any) -> None:
        if _counts(first, second):  # An earlier handler may have removed either.
            handler(first, second)

    def _counts(first: int, second: Any) -> bool:
        if not (world().has(first, kind) and is_alive(first)):
            return False
        if isinstance(other, str):
            return second.letter in other
        return world().has(second, other) and is_alive(second)

    Touches.__name__ = getattr(handler, "__name__", "Touches")
    Touches.__module__ = getattr(handler, "__module__", "")
    mod.add_system(Touches, mode=mode, phase="rules")


def _is_a_kind(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Component)


def _check_order(handler: Callable[..., object], kind: Kind, other: Kind) -> None:
    if not inspect.isfunction(handler) or kind is other:
        return
    first, second, *_ = *inspect.signature(handler).parameters, "", ""
    if first == other.__name__.lower() or second == kind.__name__.lower():
        advise(
            f"{handler.__name__} is given the {kind.__name__} first, and calls it {first}. "
            f"Write on_touch(mod, {other.__name__}, {kind.__name__}, {handler.__name__})"
        )


def _pairs(here: World, kind: Kind, other: Kind, terms: Terms) -> list[tuple[int, ...]]:
    rows, others = here.rows(kind, Position), here.rows(other, Position)
    if not (len(rows) and len(others) and len(found := contacts(here, rows, others, terms))):
        return []
    return list(map(tuple, here._store.entity_at[found].tolist()))


def _can_be_won(here: World, player: int, thing: int) -> bool:
    """Whether rivals could race for it. They do not for a player, nor for a shot."""
    row = row_in_history(here, thing)
    if row is None or here._history.shooter[row]:
        return False
    return here.has(player, Player) and not here.has(thing, Player) and here.has(thing, Position)


def _on_tiles(here: World, kind: Kind, letters: str) -> Iterator[tuple[int, object]]:
    if level := here._level:
        for letter in set(letters).difference(level._code_of):
            here._warn(f"on_touch waits for a tile {letter!r}, which the level's legend lacks")
        rows, at = here.rows(kind, Position, Look), here.columns(Position)
        circles = at.x[rows], at.y[rows], here.columns(Look).size[rows] + REACH
        for entity, *circle in zip(
            here.entities(rows), *(c.tolist() for c in circles), strict=True
        ):
            yield from ((entity, tile) for tile in tiles_under(level, letters, *circle))
