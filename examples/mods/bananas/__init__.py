"""Banana peels for Race. A room's owner switches them on. The leader gets them in the way."""

from game.api import Component, Mod, RoundStart, on_touch, players, world
from game.components import Heading, Lifetime, Look, Motor, Picture, Shape
from game.race import boost, progress, track_point


class Peel(Component):
    pass


def begin(start: RoundStart) -> None:
    world().every(2, drop_a_peel)


def drop_a_peel() -> None:
    if not players():
        return
    leader = max(progress(car) for car in players())
    ahead, across = world().random.uniform(0.08, 0.2), world().random.uniform(-0.8, 0.8)
    place = track_point(leader + ahead, across)
    look = Look(Shape.STAR, size=20, colour=0xF4E45C)
    turn = Heading(world().random.uniform(0, 6))
    world().spawn(Peel(), place, look, turn, Picture("peel.png"), Lifetime(30))


def slip(car: int, peel: int) -> None:
    world().despawn(peel)
    boost(car, 0.3, seconds=1.2)
    world().play_sound("pop", car)


def setup(mod: Mod) -> None:
    mod.make_optional()
    mod.add_files("peel.png")
    mod.on(RoundStart, begin, mode="race")
    on_touch(mod, Motor, Peel, slip, mode="race")
