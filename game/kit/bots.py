"""Bots made of urges, each of which pulls the stick one way."""

import math
from collections.abc import Callable

import esper

from game.components import Aim, Bot, Input, Position, Team, Velocity
from game.engine.ecs.component import Component
from game.engine.vector import Vector
from game.engine.world.world import World, world
from game.kit.players import is_alive
from game.kit.secrets import hidden_from

Urge = Callable[[int], Vector]
THINKING_TICKS = 18  # about a person's reaction
AIM_ERROR = 0.12  # radians


def make_bot(*urges: Urge) -> type[esper.Processor]:
    """A system for `add_mode(bot=...)`, which steers each bot by the sum of these."""
    uncalled: tuple[object, ...] = chase, flee, wander
    if not all(callable(each) and each not in uncalled for each in urges):
        raise TypeError("make_bot takes urges, as in make_bot(chase(Coin), wander())")

    class Urges(esper.Processor):
        def process(self, dt: float) -> None:
            here = world()
            for bot, (_, stick, _) in esper.get_components(Bot, Input, Position):
                if (here.tick + bot) % THINKING_TICKS == 0 and here.round_time >= 0:
                    stick.buttons = 0
                    stick.set(sum((urge(bot) for urge in urges), Vector()).limited(1))

    return Urges


def chase(kind: type[Component], weight: float = 1.0, press_within: float = 0.0) -> Urge:
    """Towards the nearest of a kind. Within that many px, it aims and holds the first button."""
    _check(kind)

    def urge(bot: int) -> Vector:
        here = world()
        way = min(_ways(here, bot, kind).values(), key=lambda way: way.length, default=Vector())
        if 0 < way.length < press_within:
            here.get(bot, Input).buttons |= 1
            if here.has(bot, Aim):
                here.get(bot, Aim).angle = way.angle + here.random.normal(0, AIM_ERROR)
        return way.direction * weight

    return urge


def flee(kind: type[Component], weight: float = 1.0, within: float = 200.0) -> Urge:
    """Away from those of a kind that are this near and not leaving: the nearer, the harder."""
    _check(kind)

    def urge(bot: int) -> Vector:
        here, pull = world(), Vector()
        for entity, way in _ways(here, bot, kind).items():
            going = here.get(entity, Velocity) if here.has(entity, Velocity) else Velocity()
            if 0 < way.length < within and going.dot(way) <= 0:
                pull -= way.direction * 2 * (1 - way.length / within)
        return pull * weight

    return urge


def wander(weight: float = 1.0) -> Urge:
    """In slow curves, each bot in its own."""

    def urge(bot: int) -> Vector:
        time = world().time + bot * 37
        return Vector.from_angle(
            3 * math.sin(time * 0.31) + 2 * math.sin(time * 0.77) + bot, weight
        )

    return urge


def _check(kind: object) -> None:
    if not (isinstance(kind, type) and issubclass(kind, Component)):
        raise TypeError("give a component's class, as in chase(Player)")


def _ways(here: World, bot: int, kind: type[Component]) -> dict[int, Vector]:
    """To each living one that it may see, other than itself and its team."""
    own = here.get(bot, Position)
    skipped = {bot, *hidden_from(here, bot)}
    if here.has(bot, Team):
        mates = here._store.holders(Team)
        skipped |= {each for each in mates if here.get(each, Team) == here.get(bot, Team)}
    found = esper.get_components(kind, Position)
    return {each: at - own for each, (_, at) in found if each not in skipped and is_alive(each)}
