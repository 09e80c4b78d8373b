"""What touches what, as the player who acts saw it. docs/prediction.md has the method.

A player sees themselves in the present, and others some ticks behind. So for each pair, this asks
whose screen counts, and puts back whatever that screen showed in the past.
"""

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from game.components import (
    Body,
    Carried,
    Heading,
    Line,
    Look,
    Player,
    Position,
    Rectangle,
    State,
    Status,
)
from game.engine.ecs.store import Store
from game.engine.world.history import TICKS, History
from game.engine.world.world import World, world
from game.systems.grid import FURTHEST, Circles, find, search
from netcode.basics import FASTEST_STEP, Array
from netcode.compiled.kernel import Flags, Floats, Ints, as_views, kernel

FIRST, SECOND, EITHER = range(3)  # who acts, when both are players
_DEAD, _NOBODY = State.DEAD.value, -1


class Terms(NamedTuple):
    reach: float
    actor: int
    as_bodies: int  # Rectangles, Lines and the push of two Bodies count, and the dead do not.


class _Shapes(NamedTuple):
    entities: Ints
    bounds: Floats  # a radius that takes in the whole shape, wherever it is seen
    has_position: Flags
    x: Floats
    y: Floats
    has_look: Flags
    size: Floats
    has_box: Flags
    width: Floats
    height: Floats
    has_line: Flags
    from_x: Floats
    from_y: Floats
    to_x: Floats
    to_y: Floats
    thickness: Floats
    has_heading: Flags
    angle: Floats
    has_status: Flags
    state: Ints
    is_player: Flags
    id: Ints
    is_carried: Flags
    carrier: Ints
    is_solid: Flags


_FIELDS = {
    Position: "x y",
    Look: "size",
    Rectangle: "width height",
    Line: "x y to_x to_y width",
    Heading: "angle",
    Status: "state",
    Player: "id",
    Carried: "by",
    Body: "",
}


class _Bound(NamedTuple):
    layout: int
    history: History
    given: tuple[_Shapes, Circles, History]


_bound: WeakKeyDictionary[Store, _Bound] = WeakKeyDictionary()


def touching(rows: Array, others: Array, reach: float = 0.0) -> tuple[Array, Array]:
    """Pairs of one of `rows` and one of `others` whose circles are at most `reach` apart, as two
    arrays of rows. Both need Position and Look. Nothing touches itself."""
    pairs = contacts(world(), rows, others, Terms(float(reach), FIRST, False))
    return pairs[:, 0], pairs[:, 1]


def contacts(here: World, rows: Array, others: Array, terms: Terms) -> Array:
    """A line of two rows for each pair."""
    store = here._store
    bound = _bound.get(store)
    if not (bound and bound.layout == store.layout and bound.history is here._history):
        columns = [store.entity_at, np.zeros(len(store.entity_at))]
        for kind, fields in _FIELDS.items():
            columns += map(store.columns_or_zeros(kind).__getitem__, ("", *fields.split()))
        shapes = as_views(_Shapes(*columns))
        given = shapes, Circles(shapes.x, shapes.y, shapes.bounds), as_views(here._history)
        bound = _bound[store] = _Bound(store.layout, here._history, given)
    return search(_find_contacts, (*bound.given, terms, store.tick), rows, others)


@kernel
def _find_contacts(
    shapes: _Shapes,
    circles: Circles,
    history: History,
    terms: Terms,
    tick: int,
    rows: Ints,
    others: Ints,
    chains: Ints,
    pairs: Ints,
) -> int:
    for n in range(len(rows)):
        shapes.bounds[rows[n]] = _bounds(shapes, history, terms, rows[n])
    for n in range(len(others)):
        shapes.bounds[others[n]] = _bounds(shapes, history, terms, others[n])
    near, count = find(circles, terms.reach, rows, others, chains, pairs), 0
    if near > len(pairs):
        return near
    for n in range(near):
        a, b = pairs[n, 0], pairs[n, 1]
        if terms.actor == EITHER and shapes.entities[a] > shapes.entities[b]:
            continue
        actor = _actor(shapes, history, terms, a, b)
        can_push = terms.as_bodies and shapes.is_solid[a] and shapes.is_solid[b]
        for turn in range(3):
            viewer = actor if turn == 0 else a + b - actor if turn == 1 else _NOBODY
            counts = turn == 0 or (terms.actor == EITHER if turn == 1 else can_push)
            if counts and _meet(shapes, history, terms, a, b, viewer, tick):
                pairs[count, 0], pairs[count, 1] = a, b
                count += 1
                break
    return count


def _bounds(shapes: _Shapes, history: History, terms: Terms, row: int) -> float:
    radius: float = shapes.size[row] if shapes.has_look[row] or not terms.as_bodies else -FURTHEST
    if terms.as_bodies:
        if shapes.has_status[row] and shapes.state[row] == _DEAD:
            return -FURTHEST
        if shapes.has_box[row]:
            radius = max(radius, _length(shapes.width[row], shapes.height[row]) / 2)
        if shapes.has_line[row]:
            start = _length(shapes.from_x[row], shapes.from_y[row])
            end = _length(shapes.to_x[row], shapes.to_y[row])
            radius = max(radius, max(start, end) + shapes.thickness[row] / 2)
    if _is_known(shapes, history, row) and history.behind[row]:
        radius += max(history.fastest[0, row], history.fastest[1, row]) * TICKS
    return radius


def _is_known(shapes: _Shapes, history: History, row: int) -> bool:
    is_known: bool = row < len(history.entities) and history.entities[row] == shapes.entities[row]
    return is_known


def _carries(shapes: _Shapes, player: int, thing: int) -> bool:
    is_a_load: bool = shapes.is_player[player] and shapes.is_carried[thing]
    return is_a_load and shapes.carrier[thing] == shapes.id[player]


def _actor(shapes: _Shapes, history: History, terms: Terms, a: int, b: int) -> int:
    """The one of the two whose lag counts: a shot before a player, and a player before a thing."""
    first, second = _rank(shapes, history, a), _rank(shapes, history, b)
    return a if first > second or (first == second and terms.actor != SECOND) else b


def _rank(shapes: _Shapes, history: History, row: int) -> int:
    if _is_known(shapes, history, row) and history.shooter[row]:
        return 2
    return 1 if shapes.is_player[row] else 0


def _meet(
    shapes: _Shapes, history: History, terms: Terms, a: int, b: int, actor: int, tick: int
) -> bool:
    x, y = 0.0, 0.0  # from a to b
    for side in range(2):
        row, sign = b if side else a, 1.0 if side else -1.0
        then = tick - _lag(shapes, history, row, actor)
        if then < tick and (then < history.since[row] or _has_jumped(shapes, history, row, tick)):
            then = tick  # Nobody is hit at a place from which they have been teleported.
        x += sign * _at(history.x, shapes.x[row], row, then, tick)
        y += sign * _at(history.y, shapes.y[row], row, then, tick)
    are_circles = (shapes.has_look[a] and shapes.has_look[b]) or not terms.as_bodies
    if are_circles and _length(x, y) <= shapes.size[a] + terms.reach + shapes.size[b]:
        return True
    if not terms.as_bodies:
        return False
    if shapes.has_look[a] and _distance(shapes, b, -x, -y) <= shapes.size[a] + terms.reach:
        return True
    is_near: bool = _distance(shapes, a, x, y) <= shapes.size[b] + terms.reach
    return is_near if shapes.has_look[b] else False


def _lag(shapes: _Shapes, history: History, row: int, actor: int) -> float:
    """By how many ticks the screen of the actor's player shows this row behind."""
    if actor == _NOBODY or _carries(shapes, actor, row):
        return 0.0
    if not (_is_known(shapes, history, row) and _is_known(shapes, history, actor)):
        return 0.0
    viewer = history.shooter[actor] if history.shooter[actor] else history.entities[actor]
    return history.lag[actor] if history.behind[row] and history.entities[row] != viewer else 0.0


def _has_jumped(shapes: _Shapes, history: History, row: int, tick: int) -> bool:
    """In this very tick."""
    x: float = shapes.x[row] - history.x[tick - 1 & TICKS - 1, row]
    y: float = shapes.y[row] - history.y[tick - 1 & TICKS - 1, row]
    return max(abs(x), abs(y)) > FASTEST_STEP


def _at(ring: Floats, now: float, row: int, then: float, tick: int) -> float:
    if then >= tick:
        return now
    whole = int(then)
    earlier: float = ring[whole & TICKS - 1, row]
    later: float = ring[whole + 1 & TICKS - 1, row] if whole + 1 < tick else now
    return earlier + (later - earlier) * (then - whole)


def _distance(shapes: _Shapes, row: int, x: float, y: float) -> float:
    """To its Rectangle or its Line, from a point that is counted from its Position."""
    if not (shapes.has_box[row] or shapes.has_line[row]):
        return FURTHEST
    if shapes.has_heading[row]:
        cos, sin = math.cos(shapes.angle[row]), math.sin(shapes.angle[row])
        x, y = x * cos + y * sin, y * cos - x * sin
    if shapes.has_box[row]:
        past_end, past_side = abs(x) - shapes.width[row] / 2, abs(y) - shapes.height[row] / 2
        return _length(max(past_end, 0.0), max(past_side, 0.0))
    x, y = x - shapes.from_x[row], y - shapes.from_y[row]
    way_x, way_y = shapes.to_x[row] - shapes.from_x[row], shapes.to_y[row] - shapes.from_y[row]
    share = (x * way_x + y * way_y) / max(way_x * way_x + way_y * way_y, 1e-9)
    share = min(max(share, 0.0), 1.0)
    half_thickness: float = shapes.thickness[row] / 2
    return _length(x - way_x * share, y - way_y * share) - half_thickness


def _length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)
