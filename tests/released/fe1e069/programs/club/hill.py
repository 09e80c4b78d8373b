import math

from game.api import Backdrop, Component, Controls, RoundStart, Spawn, world
from game.api import add_physics, chase, make_bot, wander
from game.components import Bar, Body, Input, Look, Position, Ring, Score, Text, Velocity


class Hill(Component):
    pass


def start_round(start):
    world().backdrop = Backdrop(700, 700, camera="whole")
    world().spawn(Hill(), Position(350, 350), Ring(80, "gold"), Text("Stay here", y=-110))
    world().every(1, give_points)


def start_life(spawn):
    x = world().random.uniform(50, 650)
    world().add(spawn.entity, Position(x, 650), Velocity(), Body(bounce=1, drag=1), Bar())
    world().get(spawn.entity, Look).size = 28


def slide(stick: Input, velocity: Velocity, dt):
    velocity.x += stick.x * 600 * dt
    velocity.y += stick.y * 600 * dt


def give_points():
    for player in world().entities(world().rows(Score)):
        at = world().get(player, Position)
        if math.dist((at.x, at.y), (350, 350)) < 80:
            world().get(player, Score).points += 1


def dash(stick: Input, velocity: Velocity, bar: Bar, dt):
    bar.share = min(1, bar.share + dt / 2)
    if stick.buttons and bar.share == 1:
        bar.share = 0
        velocity.x += stick.x * 700
        velocity.y += stick.y * 700


def setup(mod):
    bot = make_bot(chase(Hill), wander(0.5))
    mod.add_mode("hill", round_seconds=60, fill=4, bot=bot, controls=Controls(buttons=("Dash",)))
    mod.on(RoundStart, start_round, mode="hill")
    mod.on(Spawn, start_life, mode="hill")
    mod.add_rule(slide, mode="hill", phase="control")
    add_physics(mod, "hill")
    mod.add_rule(dash, mode="hill", phase="control")
