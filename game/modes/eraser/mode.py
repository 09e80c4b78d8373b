"""Eraser: you are a ball, bullets cross the map, and you grow. Outlive everyone."""

from typing import Annotated

import esper
from msgspec import Meta

from game import api
from game.api import TICK_RATE, Backdrop, BulletStorm, Mod, RoundStart, Spawn, world
from game.components import Age, Look, Player, Position, Respawning, Speed, State, Status, Velocity
from game.modes.eraser.bot import Dodging

Pixels = Annotated[float, Meta(ge=0, le=1000)]
Positive = Annotated[float, Meta(gt=0, le=1000)]
MapSide = Annotated[int, Meta(ge=200, le=30_000)]
MOST_DOUBLINGS = 4  # by then a growing ball has no gap left to fit in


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
    # A room's round is on a square map with this much area for each player, and never under four.
    round_side: MapSide = 450
    round_bullets: Annotated[int, Meta(ge=0, le=1000)] = 8  # for each such area, at first
    doubling_seconds: Positive = 20
    seats: Annotated[int, Meta(ge=1, le=200)] = 60

    def __post_init__(self) -> None:
        if self.slowest_bullet > self.fastest_bullet:
            raise ValueError("slowest_bullet is more than fastest_bullet")


def open_arena(start: RoundStart) -> None:
    here = world()
    here.play_music("eraser")
    settings = here.settings(EraserSettings)
    width, height, bullets = settings.width, settings.height, settings.bullets
    if not here.endless:
        areas = min(max(4, start.players), 25)
        width = height = min(30_000, round(settings.round_side * areas**0.5))
        bullets = settings.round_bullets * areas
    here.backdrop = Backdrop(width, height, grid=settings.grid)
    here.spawn(
        BulletStorm(bullets, settings.bullet_size, settings.slowest_bullet, settings.fastest_bullet)
    )


def begin_life(spawn: Spawn) -> None:
    here = world()
    settings = here.settings(EraserSettings)
    sides = here.backdrop.width, here.backdrop.height
    margin = min(settings.spawn_margin, min(sides) / 2)
    x, y = (here.random.uniform(margin, side - margin) for side in sides)
    here.get(spawn.entity, Look).size = settings.ball_size
    here.add(
        spawn.entity,
        Position(x, y),
        Velocity(),
        Speed(settings.speed),
        Age(born=here.tick, growth=settings.growth),
        Status(State.PROTECTED, until=here.tick + round(settings.protection_seconds * TICK_RATE)),
    )


class Round(api.Resource):
    most_players: int = 0
    first_bullets: int = 0


def thicken_until_one_is_left(dt: float) -> None:
    """A room's round goes on until one player is left, or a lone player is hit."""
    here = world()
    if here.endless:
        return
    this_round = here.resource(Round)
    this_round.most_players = max(this_round.most_players, len(here.rows(Player, Status)))
    if count_the_living() < min(2, this_round.most_players):
        here.after(0, end_unless_some_return)  # a handler of Death may yet respawn them
    doublings = min(
        here.round_time / here.settings(EraserSettings).doubling_seconds, MOST_DOUBLINGS
    )
    for _, storm in esper.get_component(BulletStorm):
        this_round.first_bullets = this_round.first_bullets or storm.count
        storm.count = round(this_round.first_bullets * 2**doublings)


def count_the_living() -> int:
    """By columns, since it looks at up to 200 players on every tick."""
    states = world().columns(Status).state[world().rows(Player, Status)]
    return int((states != State.DEAD.value).sum())


def end_unless_some_return() -> None:
    returning = len(esper.get_component(Respawning))
    if count_the_living() + returning < min(2, world().resource(Round).most_players):
        world().end_round()


def mark_death(death: api.Death) -> None:
    """The death that leaves one player decides the round, so it is shown again."""
    if not world().endless:
        left, name = count_the_living(), api.name_of(death.entity)
        interest = 3 if left <= 1 else 2 if left <= 3 else 0
        world().highlight(
            "eraser.out", death.entity, interest=interest, replay=left == 1, name=name, n=left
        )


def seconds_lived(entity: int) -> float:
    here = world()
    return (here.tick - here.get(entity, Age).born) / TICK_RATE if here.has(entity, Age) else 0


def setup(mod: Mod) -> None:
    mod.add_mode(
        "eraser",
        score=seconds_lived,
        bot=Dodging,
        records=True,
        readouts={"hud.age": "Age.seconds"},
    )
    mod.add_settings(EraserSettings)
    mod.on(RoundStart, open_arena)
    mod.on(Spawn, begin_life)
    mod.on(api.Death, mark_death)
    mod.add_system(api.Ageing, phase="control")
    mod.add_system(api.Steering, phase="control")
    mod.add_system(api.Movement, phase="movement")
    mod.add_system(api.Walls, phase="collision")
    mod.add_system(api.Collision, phase="collision", side="predicted")
    mod.add_system(api.Spawning, phase="rules")
    mod.add_system(thicken_until_one_is_left, phase="rules", name="LastOneAlive")
