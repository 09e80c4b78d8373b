"""A handler for when one kind of entity begins to touch another."""

import inspect
from collections.abc import Callable, Iterator

import esper

from game.components import Line, Look, Position, Rectangle
from game.engine.advice import advise, check_takes
from game.engine.ecs.component import Component
from game.engine.mods.mod import Mod
from game.engine.world.world import World, world
from game.kit.outlines import gap, outline_of
from game.kit.players import is_alive
from game.systems.collision import touching

REACH = 0.5  # px, so that a body that a wall has just pushed out still counts
Kind = type[Component]


def on_touch(
    mod: Mod,
    kind: Kind,
    other: Kind,
    handler: Callable[[int, int], object],
    *,
    mode: str | None = None,
) -> None:
    """Calls `handler(entity, other_entity)` when living entities of these kinds begin to touch."""
    if not all(isinstance(each, type) and issubclass(each, Component) for each in (kind, other)):
        raise TypeError("give two component classes, as in on_touch(mod, Player, Coin, collect)")
    check_takes(handler, 2, "the handler takes two entities, as in def collect(player, coin)")
    _check_order(handler, kind, other)

    class Touches(esper.Processor):
        _before: frozenset[tuple[int, int]] = frozenset()

        def process(self, dt: float) -> None:
            here = world()
            pairs = dict.fromkeys(pair for pair in _pairs(here, kind, other) if _count(*pair))
            before, self._before = self._before, frozenset(pairs)
            for pair in pairs:
                if pair not in before and _count(*pair):  # a handler may have removed either
                    handler(*pair)

    def _count(first: int, second: int) -> bool:
        present = world().has(first, kind) and world().has(second, other)
        return (
            present
            and (kind is not other or first < second)
            and all(map(is_alive, (first, second)))
        )

    Touches.__name__ = getattr(handler, "__name__", "Touches")
    Touches.__module__ = getattr(handler, "__module__", "")
    mod.add_system(Touches, mode=mode, phase="rules")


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
