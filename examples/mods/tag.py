"""Tag, a whole game: score for each second that you are not it. Run it with `--mode tag`."""

import esper

from game.api import (
    Backdrop,
    Component,
    Mod,
    Movement,
    RoundStart,
    Spawn,
    Steering,
    Vector,
    Walls,
    name_of,
    on_touch,
    players,
    world,
)
from game.components import Bot, Input, Look, Position, Shape, Speed, Velocity

WIDTH, HEIGHT = 1200, 900
MIDDLE = Vector(WIDTH / 2, HEIGHT / 2)
ROUND_SECONDS = 60
HEAD_START = 1.5  # seconds for which whoever is newly it must wait
EN = {"tag.it": "It", "hint.tag": "Run from the triangle!"}
ZH = {"tag.it": "鬼", "hint.tag": "快躲開三角形！"}


class Freedom(Component):
    seconds: float = 0.0


class It(Component):
    since: float = 0.0


def free_seconds(player: int) -> float:
    return world().get(player, Freedom).seconds


def open_field(start: RoundStart) -> None:
    world().backdrop = Backdrop(WIDTH, HEIGHT, colour=0x10281C)


def begin_life(spawn: Spawn) -> None:
    x, y = world().random.uniform(0, WIDTH), world().random.uniform(0, HEIGHT)
    world().add(spawn.entity, Position(x, y), Velocity(), Speed(), Freedom())


def who_is_it() -> int | None:
    for player, _ in esper.get_component(It):
        return player
    return None


def make_it(player: int) -> None:
    if old := who_is_it():
        world().remove(old, It)
    world().add(player, It(since=world().time))


def is_waiting(it: int) -> bool:
    return world().time < world().get(it, It).since + HEAD_START


def choose_it(dt: float) -> None:
    if who_is_it() is None and players():  # the round is new, or they have left
        make_it(world().random.choice(players()))


def catch(it: int, player: int) -> None:
    if not is_waiting(it):
        make_it(player)


def dress_and_score(dt: float) -> None:
    for player, (freedom, look, speed) in esper.get_components(Freedom, Look, Speed):
        if world().has(player, It):
            look.shape, look.size = Shape.TRIANGLE, 24
            speed.top = 0 if is_waiting(player) else 340
            world().set_hud("tag.it", name_of(player))
        else:
            look.shape, look.size = Shape.BALL, 14
            speed.top = 300
            freedom.seconds += dt


def way_to_the_nearest(bot: int) -> Vector:
    place = world().get(bot, Position)
    others = [world().get(player, Position) for player in players() if player != bot]
    return min(others, key=place.distance_to, default=place) - place


def way_to_safety(bot: int, it: int) -> Vector:
    """Away from whoever is it, the harder the nearer they are, and not into a corner."""
    place, danger = world().get(bot, Position), world().get(it, Position)
    away = danger.direction_to(place) * 300 / (danger.distance_to(place) + 1)
    inward = (MIDDLE - place) / 400
    whim = Vector.from_angle(bot * 2.5, 0.3)  # so that the bots do not all stand in one spot
    return away + inward + whim


def steer_bots(dt: float) -> None:
    if it := who_is_it():
        for bot, (stick, _) in esper.get_components(Input, Bot):
            way = way_to_the_nearest(bot) if bot == it else way_to_safety(bot, it)
            stick.set(way.limited(1))


def setup(mod: Mod) -> None:
    mod.add_mode("tag", score=free_seconds, bot=steer_bots, round_seconds=ROUND_SECONDS)
    mod.on(RoundStart, open_field)
    mod.on(Spawn, begin_life)
    mod.add_system(Steering, phase="control")
    mod.add_system(Movement, phase="movement")
    mod.add_system(Walls, phase="collision")
    mod.add_system(choose_it, phase="rules")
    on_touch(mod, It, Freedom, catch, repeat=True)
    mod.add_system(dress_and_score, phase="rules")
    mod.add_translations("en", EN)
    mod.add_translations("zh-TW", ZH)
