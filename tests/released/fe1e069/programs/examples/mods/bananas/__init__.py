"""Banana peels for Race. A room's owner switches them on. The leader gets them in the way."""

from game.api import Component, Mod, RoundStart, on_touch, world
from game.components import Heading, Lifetime, Look, Motor, Picture, Shape
from game.race import boost, progress, track_point


class Peel(Component):
    pass


def begin(start: RoundStart) -> None:
    world().every(2, drop_a_peel)


def drop_a_peel() -> None:
    here = world()
    if cars := here.entities(here.rows(Motor)):
        ahead = max(map(progress, cars)) + here.random.uniform(0.08, 0.2)
        place = track_point(ahead, across=here.random.uniform(-0.8, 0.8))
        look = Look(Shape.STAR, size=20, colour=0xF4E45C)
        turn = Heading(here.random.uniform(0, 6))
        here.spawn(Peel(), place, look, turn, Picture("peel.png"), Lifetime(30))


def slip(car: int, peel: int) -> None:
    world().despawn(peel)
    boost(car, 0.3, seconds=1.2)
    world().play_sound("pop", car)


def setup(mod: Mod) -> None:
    mod.make_optional()
    mod.add_files("peel.png")
    mod.on(RoundStart, begin, mode="race")
    on_touch(mod, Motor, Peel, slip, mode="race")
