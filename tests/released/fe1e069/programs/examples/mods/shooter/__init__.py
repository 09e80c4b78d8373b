"""Aim with the mouse or a second thumb. Four hits, and you are back in two seconds."""

import math

import esper

from game import api
from game.api import Component, Mod, RoundStart, Spawn, chase, flee, on_touch, wander, world
from game.components import Aim, Bar, Body, Heading, Input, Lifetime, Look, Picture, Player
from game.components import Position, Rectangle, Score, Shape, Speed, Velocity, Wall


class Shot(Component):
    owner: int = 0


def build_map(start: RoundStart) -> None:
    world().backdrop = api.Backdrop(1200, 1200)
    for x, y in (300, 300), (900, 300), (600, 600), (300, 900), (900, 900):
        world().spawn(Wall(), Position(x, y), Rectangle(200, 60, 0x33406E))


def launch(spawn: Spawn) -> None:
    x, y = world().random.uniform(50, 1150, 2)
    world().add(spawn.entity, Position(x, y), Velocity(), Speed(260), Body(), Heading())
    world().add(spawn.entity, Picture("ship.png"), Bar())
    world().get(spawn.entity, Look).size = 22


class Guns(esper.Processor):
    def process(self, dt: float) -> None:
        for ship, (stick, aim, at, health) in esper.get_components(Input, Aim, Position, Bar):
            world().get(ship, Heading).angle = aim.angle
            if stick.buttons and health.share > 0 and world().tick % 20 == 0:
                flight = Velocity(700 * math.cos(aim.angle), 700 * math.sin(aim.angle))
                world().spawn(Shot(ship), at, flight, Look(Shape.SPARK, 5, 0xFF7A3C), Lifetime(0.7))
                world().play_sound("pew.wav", ship)


def hit(ship: int, shot: int) -> None:
    if (shooter := world().get(shot, Shot).owner) != ship:
        world().despawn(shot)
        world().get(ship, Bar).share -= 0.25
        if world().get(ship, Bar).share <= 0:
            api.respawn(ship, after=2)
            if world().has(shooter, Score):  # they may have left
                world().get(shooter, Score).points += 1


def setup(mod: Mod) -> None:
    bot = api.make_bot(chase(Player, 0.5, press_within=300), flee(Shot), wander(0.6))
    controls = api.Controls(buttons=("Fire",), aim=True)
    mod.add_mode("shooter", bot=bot, controls=controls, round_seconds=90, seats=12, fill=4)
    mod.add_files("ship.png", "pew.wav")
    mod.on(RoundStart, build_map, mode="shooter")
    mod.on(Spawn, launch, mode="shooter")
    mod.add_system(Guns, mode="shooter")
    api.add_physics(mod, "shooter")
    on_touch(mod, Player, Shot, hit, mode="shooter")
    on_touch(mod, Shot, Wall, lambda shot, wall: world().despawn(shot), mode="shooter")
