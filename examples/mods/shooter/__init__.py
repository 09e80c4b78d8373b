"""Aim with the mouse or a second thumb. Four hits, and you are back in two seconds."""

import esper

from game.api import Backdrop, Component, Controls, Mod, RoundStart, Spawn, Vector, world
from game.api import add_physics, chase, flee, is_alive, make_bot, on_touch, respawn, wander
from game.components import Aim, Bar, Body, Heading, Input, Lifetime, Look, Picture, Player
from game.components import Position, Rectangle, Score, Shape, Speed, Velocity, Wall

SIZE = 1200  # of the map, in pixels
WALLS = (300, 300), (900, 300), (600, 600), (300, 900), (900, 900)
SHOT_SPEED = 700  # pixels a second
RELOAD_SECONDS = 1 / 6
DAMAGE = 0.25  # of the health bar


class Gun(Component):
    ready_at: float = 0.0


class Shot(Component):
    owner: int = 0


def build_map(start: RoundStart) -> None:
    world().backdrop = Backdrop(SIZE, SIZE)
    for x, y in WALLS:
        world().spawn(Wall(), Position(x, y), Rectangle(200, 60, 0x33406E))


def launch(spawn: Spawn) -> None:
    x, y = world().random.uniform(50, SIZE - 50, 2)
    world().add(spawn.entity, Position(x, y), Velocity(), Speed(260), Body(), Heading())
    world().add(spawn.entity, Picture("ship.png"), Bar(), Gun())
    world().get(spawn.entity, Look).size = 22


def aim_and_fire(dt: float) -> None:
    for ship, (stick, aim, heading, gun) in esper.get_components(Input, Aim, Heading, Gun):
        heading.angle = aim.angle
        if stick.buttons and is_alive(ship) and world().time >= gun.ready_at:
            gun.ready_at = world().time + RELOAD_SECONDS
            fire(ship, aim.angle)


def fire(ship: int, angle: float) -> None:
    start = world().get(ship, Position)
    flight = Vector.from_angle(angle, SHOT_SPEED)
    look = Look(Shape.SPARK, size=5, colour=0xFF7A3C)
    world().spawn(Shot(owner=ship), Position(*start), Velocity(*flight), look, Lifetime(0.7))
    world().play_sound("pew.wav", ship)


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
    mod.add_system(aim_and_fire)
    add_physics(mod)
    on_touch(mod, Player, Shot, hit_a_ship)
    on_touch(mod, Shot, Wall, hit_a_wall)
