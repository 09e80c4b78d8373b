"""A handler for when one kind of entity begins to touch another, or a kind of tile."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

import esper

from game.components import Line, Look, Position, Rectangle
from game.engine.advice import advise, check_takes
from game.engine.ecs.component import Component
from game.engine.mods.mod import Mod
from game.engine.world.world import World, world
from game.kit.outlines import gap, outline_of
from game.kit.players import is_alive
from game.kit.tiles import tiles_under
from game.systems.collision import touching

REACH = 0.5  # px, so that a body that a wall has just pushed out still counts
Kind = type[Component]


def on_touch(
    mod: Mod,
    kind: Kind,
    other: Kind | str,
    handler: Callable[[int, Any], object],
    *,
    mode: str | None = None,
) -> None:
    """Calls `handler(entity, other_entity)` when living entities of these kinds begin to touch.
    If `other` is letters of a level, it calls `handler(entity, tile)`."""
    if not (_is_a_kind(kind) and (_is_a_kind(other) or isinstance(other, str))):
        raise TypeError("give two component classes, as in on_touch(mod, Player, Coin, collect)")
    check_takes(handler, 2, "the handler takes two entities, as in def collect(player, coin)")
    if not isinstance(other, str):
        _check_order(handler, kind, other)

    class Touches(esper.Processor):
        _before: frozenset[tuple[int, object]] = frozenset()

        def process(self, dt: float) -> None:
            here = world()
            found = (
                _on_tiles(here, kind, other)
                if isinstance(other, str)
                else _pairs(here, kind, other)
            )
            pairs = dict.fromkeys(pair for pair in found if _counts(*pair))
            before, self._before = self._before, frozenset(pairs)
            for pair in pairs:
                if pair not in before and _counts(*pair):  # a handler may have removed either
                    handler(*pair)

    def _counts(first: int, second: Any) -> bool:
        if not (world().has(first, kind) and is_alive(first)):
            return False
        if isinstance(other, str):
            return second.letter in other
        is_there = world().has(second, other) and is_alive(second)
        return is_there and (kind is not other or first < second)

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


def _pairs(here: World, kind: Kind, other: Kind) -> Iterator[tuple[int, int]]:
    """One of each pair is a circle."""
    rows, others = (here.rows(each, Position, Look) for each in (kind, other))
    firsts, seconds = touching(rows, others, REACH)
    yield from zip(here.entities(firsts), here.entities(seconds), strict=True)
    yield from _on_boxes(here, kind, other)
    yield from ((box, circle) for circle, box in _on_boxes(here, other, kind))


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


def _on_boxes(here: World, circles: Kind, boxes: Kind) -> Iterator[tuple[int, int]]:
    store = here._store
    rows, at = here.rows(circles, Position, Look), here.columns(Position)
    shaped = {*store.holders(Rectangle), *store.holders(Line)}
    for box in sorted(each for each in shaped if here.has(each, boxes)):
        if not (outline := outline_of(here, box)):
            continue
        sizes, reach = here.columns(Look).size[rows], sum(outline[4:]) + REACH
        near = abs(at.x[rows] - outline.x + 1j * (at.y[rows] - outline.y)) <= sizes + reach
        for row, size in zip(rows[near].tolist(), sizes[near].tolist(), strict=True):
            if store.row_of[box] != row and gap(outline, at.x[row], at.y[row]) <= size + REACH:
                yield int(store.entity_at[row]), box
