"""Aim with the mouse or a second thumb. Four hits, and you are back in two seconds."""

from game.api import Backdrop, Controls, Fire, Mod, RoundStart, Spawn, world
from game.api import add_guns, add_physics, chase, flee, make_bot, on_touch, respawn, wander
from game.components import Bar, Body, Gun, Heading, Look, Picture, Player
from game.components import Position, Rectangle, Score, Shot, Speed, Velocity, Wall

SIZE = 1200  # of the map, in pixels
WALLS = (300, 300), (900, 300), (600, 600), (300, 900), (900, 900)
SHOT_SPEED = 700  # pixels a second
RELOAD_SECONDS = 1 / 6
DAMAGE = 0.25  # of the health bar


def build_map(start: RoundStart) -> None:
    world().backdrop = Backdrop(SIZE, SIZE)
    for x, y in WALLS:
        world().spawn(Wall(), Position(x, y), Rectangle(200, 60, 0x33406E))


def launch(spawn: Spawn) -> None:
    x, y = world().random.uniform(50, SIZE - 50, 2)
    world().add(spawn.entity, Position(x, y), Velocity(), Speed(260), Body(), Heading())
    world().add(spawn.entity, Picture("ship.png"), Bar())
    world().add(spawn.entity, Gun(speed=SHOT_SPEED, reload=RELOAD_SECONDS, seconds=0.7))
    world().get(spawn.entity, Look).size = 22


def make_a_noise(fire: Fire) -> None:
    world().play_sound("pew.wav", fire.entity)


def hit_a_ship(ship: int, shot: int) -> None:
    shooter = world().get(shot, Shot).owner
    if shooter == ship:
        return
    world().despawn(shot)
    health = world().get(ship, Bar)
    health.share -= DAMAGE
    if health.share <= 0:
        respawn(ship, after=2)
        if world().has(shooter, Score):  # they may have left
            world().get(shooter, Score).points += 1


def hit_a_wall(shot: int, wall: int) -> None:
    world().despawn(shot)


def setup(mod: Mod) -> None:
    bot = make_bot(chase(Player, 0.5, press_within=300), flee(Shot), wander(0.6))
    controls = Controls(buttons=("Fire",), aim=True)
    mod.add_mode("shooter", bot=bot, controls=controls, round_seconds=90, seats=12, fill=4)
    mod.add_files("ship.png", "pew.wav")
    mod.on(RoundStart, build_map)
    mod.on(Spawn, launch)
    mod.on(Fire, make_a_noise)
    add_physics(mod)
    add_guns(mod)
    on_touch(mod, Player, Shot, hit_a_ship)
    on_touch(mod, Shot, Wall, hit_a_wall)
