"""Bots and monsters made of urges, each of which pulls the stick one way."""

import math
from collections.abc import Callable, Iterator

import esper
import numpy as np

from game.common.labels import bot_label, printable
from game.components import Aim, Bot, Input, Look, Position, Speed, Team, Velocity
from game.engine.advice import check_takes
from game.engine.ecs.component import Component
from game.engine.mods.mod import Mod
from game.engine.vector import Pair, Vector
from game.engine.world.world import World, world
from game.kit.players import is_alive
from game.kit.secrets import hidden_from

Urge = Callable[[int], Vector]
THINKING_TICKS = 18  # about a person's reaction
AIM_ERROR = 0.12  # radians
USUAL_SPEED = 120  # px a second
LONGEST_NAME = 14  # so that a bot's whole name is no longer than a person's


def make_bot(*urges: Urge) -> type[esper.Processor]:
    """A system for `add_mode(bot=...)`, which steers each bot by the sum of these."""
    _check_urges(urges)

    class Urges(esper.Processor):
        def process(self, dt: float) -> None:
            _steer(Bot, urges)

    return Urges


def add_urges(mod: Mod, kind: type[Component], *urges: Urge, mode: str | None = None) -> None:
    """Steers each entity of that kind as a bot is steered, at its Speed."""
    _check(kind)
    _check_urges(urges)

    def urge_on(dt: float) -> None:
        here = world()
        for entity in here.entities(here._store.rows((kind, Position), without=Input)):
            needed = Input(), Velocity(), Speed(USUAL_SPEED)
            here.add(entity, *(each for each in needed if not here.has(entity, type(each))))
        _steer(kind, urges)

    mod.add_system(urge_on, mode=mode, phase="input", name=f"{kind.__name__}Urges")


def add_bot(
    mod: Mod, name: str, think: Callable[[int], Pair | None], *, mode: str | None = None
) -> None:
    """A bot with a name, which is among the first to join. `think(bot)` returns the way to push the
    stick, or sets the Input itself. If it raises an error, only this bot stops."""
    mode, name = mod._one_mode(mode), printable(str(name))
    check_takes(think, 1, "a bot's function takes its entity, as in def think(bot):")
    if not 0 < len(name) <= LONGEST_NAME or (mode, name) in mod._catalog.bot_names:
        raise ValueError(f"give each bot a name of its own, with 1 to {LONGEST_NAME} letters")
    mod._catalog.bot_names.append((mode, name))

    class Thinking(esper.Processor):
        priority = -1  # after the game's own bot, so as to have the last word

        def process(self, dt: float) -> None:
            for bot, (_, look, stick) in esper.get_components(Bot, Look, Input):
                if look.label == bot_label(name) and is_alive(bot):
                    stick.x = stick.y = stick.buttons = 0
                    if (way := think(bot)) is not None:
                        stick.set(Vector(*way).limited(1))

    Thinking.__name__, Thinking.__module__ = name, getattr(think, "__module__", "")
    mod.add_system(Thinking, mode=mode, phase="input")


def _steer(kind: type[Component], urges: tuple[Urge, ...]) -> None:
    here = world()
    if here.round_time >= 0:
        turn = -here.tick % THINKING_TICKS
        entities = here.entities(here.rows(kind, Input, Position))
        for entity in [each for each in entities if each % THINKING_TICKS == turn]:
            stick = here.get(entity, Input)
            stick.buttons = 0
            stick.set(sum((urge(entity) for urge in urges), Vector()).limited(1))


def _check_urges(urges: tuple[object, ...]) -> None:
    if not all(callable(each) and each not in (chase, flee, wander) for each in urges):
        raise TypeError("give urges, with their brackets, as in chase(Coin), wander()")


def chase(kind: type[Component], weight: float = 1.0, press_within: float = 0.0) -> Urge:
    """Towards the nearest of a kind. Within that many px, it aims and holds the first button."""
    _check(kind)

    def urge(bot: int) -> Vector:
        here = world()
        _, way = next(_ways(here, bot, kind), (0, Vector()))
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
        for entity, way in _ways(here, bot, kind, within):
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


def _ways(
    here: World, bot: int, kind: type[Component], within: float = math.inf
) -> Iterator[tuple[int, Vector]]:
    """To each living one that it may see, other than itself and its team: the nearest first."""
    own = here.get(bot, Position)
    skipped = {bot, *hidden_from(here, bot)}
    if here.has(bot, Team):
        mates = here._store.holders(Team)
        skipped |= {each for each in mates if here.get(each, Team) == here.get(bot, Team)}
    rows, at = here.rows(kind, Position), here.columns(Position)
    distances = np.hypot(at.x[rows] - own.x, at.y[rows] - own.y)
    nearest = distances.argsort()[: np.count_nonzero(distances < within)]
    for entity in here.entities(rows[nearest]):
        if entity not in skipped and is_alive(entity):
            yield entity, here.get(entity, Position) - own
