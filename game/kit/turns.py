"""What a script can wait for, and whose turn it is."""

import contextlib
import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import TypeVar, cast

from game.components import Away, Player
from game.engine.advice import check_takes
from game.engine.ecs.esper_context import FIRST_ENTITY
from game.engine.world.world import World, world
from game.kit.players import name_of
from game.kit.scripts import Interruption, Wait, running_script
from netcode.basics import TICK_RATE
from netcode.protocol.display import WhoseTurn

Event = TypeVar("Event")
_numbers = itertools.count(1)


@dataclass
class Turn:
    """How a turn went. It is `finished` if its block ran to the end, and `skipped` if the host
    ended it. If it is neither, its time ran out or its player has gone."""

    finished: bool = False
    skipped: bool = False


async def wait(seconds: float, until: Callable[[], object] | None = None) -> bool:
    """For so long, or until a function returns something true. Returns whether it has."""
    if until is not None:
        check_takes(until, 0, "until takes a function. Write until=is_over, without ()")
    return bool(await Wait(tick_after(seconds), until).result())


async def wait_for(
    event: type[Event], player: int | None = None, seconds: float | None = None
) -> Event | None:
    """The next event of that class, or with a `player` the next about them. None if the time runs
    out first, or that player goes."""
    if not isinstance(event, type):
        raise TypeError("wait_for takes an event's class, as in wait_for(Tap). To pause, use wait")

    if player is not None:
        check_player(player, "the second is a player. For a time, write wait_for(Tap, seconds=10)")

    def is_the_one(each: object) -> bool:
        return isinstance(each, event) and player in (None, getattr(each, "entity", None))

    def has_gone() -> bool:
        return player is not None and not is_present(player)

    outcome = await Wait(tick_after(seconds), has_gone, is_the_one).result()
    return None if isinstance(outcome, bool) else cast(Event, outcome)


@contextlib.contextmanager
def turn_of(player: int, seconds: float = 30) -> Iterator[Turn]:
    """Shows everyone whose turn it is. The block under it is left early when the time is up, when
    the player has gone, or when the host skips them."""
    here, script, turn = world(), running_script(), Turn()
    shown = WhoseTurn(next(_numbers), here.get(player, Player).id, name_of(player))
    due, over = tick_after(seconds), Interruption()

    def interruption() -> Interruption | None:
        turn.skipped = here._hud.skipped_turn == shown.number
        return over if turn.skipped or here.tick >= due or not is_present(player) else None

    script.interrupters.append(interruption)
    outer, here._hud.turn = here._hud.turn, shown
    try:
        with showing_time(here, due):
            yield turn
        turn.finished = not over.was_put_off
    except Interruption as raised:
        if raised is not over:
            raise
    finally:
        script.interrupters.remove(interruption)
        here._hud.turn = outer


@contextlib.contextmanager
def showing_time(here: World, due: float) -> Iterator[None]:
    outer = here._hud.due
    soonest = min(due, outer or math.inf)
    here._hud.due = int(soonest) if soonest < 2**32 else None
    try:
        yield
    finally:
        here._hud.due = outer


def tick_after(seconds: float | None) -> float:
    return math.inf if seconds is None else world().tick + seconds * TICK_RATE


def check_player(player: object, advice: str) -> None:
    if not (isinstance(player, Integral) and int(player) >= FIRST_ENTITY):
        raise TypeError(advice)


def is_present(player: int) -> bool:
    """They have neither left nor lost their connection."""
    return world().has(player, Player) and not world().has(player, Away)
