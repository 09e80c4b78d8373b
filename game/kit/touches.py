"""A handler for when one kind of entity begins to touch another, or a kind of tile."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

import esper

from game.components import Look, Player, Position
from game.engine.advice import advise, check_takes
from game.engine.ecs.component import Component
from game.engine.mods.mod import Mod
from game.engine.world.history import TICKS
from game.engine.world.level import Tile
from game.engine.world.world import World, world
from game.kit.contests import REACH, Contests, lag_of, row_in_history
from game.kit.players import is_alive
from game.kit.tiles import TileFinder
from game.systems.contact import EITHER, FIRST, SECOND, Terms, contacts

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

    watcher = _TileWatcher if isinstance(other, str) else _Watcher
    name, module = getattr(handler, "__name__", "Touches"), getattr(handler, "__module__", "")
    watch = _Watch(kind, other, handler, repeat)
    mod.add_system(
        type(name, (watcher,), {"watch": watch, "__module__": module}), mode=mode, phase="rules"
    )


class _Watch(NamedTuple):
    kind: Kind
    other: Any
    handler: Callable[[int, Any], object]
    repeat: bool


class _Watcher(esper.Processor):
    watch: _Watch

    def __init__(self) -> None:
        kind, other = self.watch[:2]
        # A mark such as It or Dashing picks out who acts, on whichever side it is written.
        actor = EITHER if kind is other else SECOND if kind is Player else FIRST
        self._terms, self._kinds = Terms(REACH, actor, True), ((kind, Position), (other, Position))
        self._pairs: list[tuple[int, int]] = []
        self._parted_at: dict[tuple[int, int], int] = {}
        self._firsts, self._seconds = Contests(kind), Contests(other)

    def process(self, dt: float) -> None:
        here, pairs, self._was_idle = world(), [], True
        store = here._store
        rows, others = store.rows(self._kinds[0]), store.rows(self._kinds[1])
        if len(rows) and len(others) and len(found := contacts(here, rows, others, self._terms)):
            pairs = [(a, b) for a, b in store.entity_at[found].tolist()]
        if pairs != self._pairs or (pairs and self.watch.repeat):
            for first, second in self._new_among(here, pairs):
                is_raced_for = self._firsts.claim(here, first, second)
                if not (is_raced_for or self._seconds.claim(here, second, first)):
                    self._call(here, first, second)
        if self._firsts.open:
            for player, thing in self._firsts.settle(here):
                self._call(here, player, thing)
        if self._seconds.open:
            for player, thing in self._seconds.settle(here):
                self._call(here, thing, player)

    def _new_among(self, here: World, pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
        before, self._pairs = set(self._pairs), pairs
        if self.watch.repeat:
            return pairs
        tick, parted = here.tick, self._parted_at
        while parted and next(iter(parted.values())) < tick - TICKS:
            del parted[next(iter(parted))]
        for pair in before.difference(pairs):
            parted.pop(pair, None)
            parted[pair] = tick
        return [each for each in pairs if each not in before and not self._is_an_echo(here, each)]

    def _is_an_echo(self, here: World, pair: tuple[int, int]) -> bool:
        """A screen that shows one of them in the past is only now showing their last meeting."""
        if pair not in self._parted_at:
            return False
        since = here.tick - self._parted_at[pair]
        for viewer, seen in pair, pair[::-1]:
            row = row_in_history(here, seen)
            if row is not None and here._history.behind[row] and since < lag_of(here, viewer):
                return True
        return False

    def _call(self, here: World, first: int, second: int) -> None:
        """An earlier handler may have removed either."""
        kind, other, handler, _ = self.watch
        if (
            here.has(first, kind)
            and here.has(second, other)
            and is_alive(first)
            and is_alive(second)
        ):
            self._was_idle = False
            handler(first, second)


class _TileWatcher(esper.Processor):
    watch: _Watch
    _before: frozenset[tuple[int, Tile]] = frozenset()
    _finder: TileFinder | None = None

    def process(self, dt: float) -> None:
        here, (kind, letters, handler, repeat) = world(), self.watch
        if not (level := here._level):
            return
        if not (self._finder and self._finder.level is level):
            self._finder = TileFinder(level, letters, REACH)
            for letter in set(letters).difference(level._code_of):
                here._warn(f"on_touch waits for a tile {letter!r}, which the level's legend lacks")
        found = self._finder.touched_by(here, here.rows(kind, Position, Look))
        self._was_idle = not found
        if not (found or self._before):
            return
        pairs = [each for each in found if is_alive(each[0])]
        before, self._before = self._before, frozenset(pairs)
        for entity, tile in pairs:
            is_new = repeat or (entity, tile) not in before
            # An earlier handler may have changed either.
            if is_new and here.has(entity, kind) and is_alive(entity) and tile.letter in letters:
                handler(entity, tile)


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
