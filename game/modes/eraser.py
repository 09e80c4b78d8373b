"""Eraser: you are a ball, bullets cross the map, and you grow. Outlive everyone."""

from typing import Annotated

from msgspec import Meta

from game import api
from game.api import TICK_RATE, Backdrop, BulletStorm, Mod, RoundStart, Spawn, world
from game.components import Age, Look, Position, Speed, State, Status, Velocity
from game.modes.eraser_bot import Dodging

Pixels = Annotated[float, Meta(ge=0, le=1000)]
Positive = Annotated[float, Meta(gt=0, le=1000)]
MapSide = Annotated[int, Meta(ge=200, le=30_000)]


class EraserSettings(api.Settings):
    """Speeds are in pixels a second, and sizes are radii."""

    width: MapSide = 3600
    height: MapSide = 3600
    grid: Annotated[int, Meta(ge=0, le=1000)] = 100
    speed: Annotated[float, Meta(gt=0, le=3000)] = 360
    spawn_margin: Pixels = 200
    protection_seconds: Annotated[float, Meta(ge=0, le=3600)] = 5
    ball_size: Positive = 10
    growth: Pixels = 0.5
    bullets: Annotated[int, Meta(ge=0, le=50_000)] = 500
    bullet_size: Positive = 5
    slowest_bullet: Positive = 40
    fastest_bullet: Positive = 200

    def __post_init__(self) -> None:
        if self.slowest_bullet > self.fastest_bullet:
            raise ValueError("slowest_bullet is more than fastest_bullet")


def open_arena(_: RoundStart) -> None:
    rules = world().settings(EraserSettings)
    world().backdrop = Backdrop(rules.width, rules.height, grid=rules.grid)
    world().spawn(
        BulletStorm(rules.bullets, rules.bullet_size, rules.slowest_bullet, rules.fastest_bullet)
    )


def begin_life(spawn: Spawn) -> None:
    here = world()
    rules = here.settings(EraserSettings)
    margin = min(rules.spawn_margin, rules.width / 2, rules.height / 2)
    x, y = (here.random.uniform(margin, side - margin) for side in (rules.width, rules.height))
    here.get(spawn.entity, Look).size = rules.ball_size
    here.add(
        spawn.entity,
        Position(x, y),
        Velocity(),
        Speed(rules.speed),
        Age(born=here.tick, growth=rules.growth),
        Status(State.PROTECTED, until=here.tick + round(rules.protection_seconds * TICK_RATE)),
    )


def seconds_lived(entity: int) -> float:
    return (world().tick - world().get(entity, Age).born) / TICK_RATE


def setup(mod: Mod) -> None:
    mod.add_mode("eraser", score=seconds_lived, bot=Dodging, records=True)
    mod.add_settings(EraserSettings)
    mod.on(RoundStart, open_arena, mode="eraser")
    mod.on(Spawn, begin_life, mode="eraser")
    mod.add_system(api.Ageing, mode="eraser", phase="control", side="predicted")
    mod.add_system(api.Steering, mode="eraser", phase="control", side="predicted")
    mod.add_system(api.Movement, mode="eraser", phase="movement", side="predicted")
    mod.add_system(api.Walls, mode="eraser", phase="collision", side="predicted")
    mod.add_system(api.Collision, mode="eraser", phase="collision", side="predicted")
    mod.add_system(api.Spawning, mode="eraser", phase="rules")
