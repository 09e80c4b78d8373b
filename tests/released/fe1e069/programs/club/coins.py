from game.api import respawn
from game.components import Picture, Rectangle, Team, Wall
from game.components import Lifetime
"""Collect the most coins before the time is up."""

from game.api import Backdrop, Component, RoundStart, Spawn, world
from game.api import add_physics, chase, make_bot, on_touch, wander
from game.components import Body, Look, Player, Position, Score, Shape, Speed, Velocity

SIZE = 800  # of the map, in pixels


class Coin(Component):
    pass


def somewhere():
    x, y = world().random.uniform(30, SIZE - 30, 2)
    return Position(x, y)


def drop_a_coin():
    if len(world().rows(Coin)) < 10:
        world().spawn(Coin(), Lifetime(3), somewhere(), Look(Shape.STAR, size=30, colour="hotpink"))


def start_round(start):
    world().backdrop = Backdrop(SIZE, SIZE, camera="whole")
    world().every(0.3, drop_a_coin)


def start_life(spawn):
    world().add(spawn.entity, somewhere(), Velocity(), Speed(450), Body())
    world().get(spawn.entity, Look).size = 20


def collect(player, coin):
    world().despawn(coin)
    world().team_scores[world().get(player, Team).name] += 1
    world().get(player, Score).points += 5
    world().play_sound("pop", player)


class Monster(Component):
    pass


def build(start):
    world().spawn(Wall(), Position(400, 400), Rectangle(300, 40, "slateblue"))
    look = Look(Shape.CROSS, size=35, colour="red")
    world().spawn(Monster(), Picture("monster.png"), Position(100, 100), Velocity(220, 160), Body(50, bounce=1), look)


def catch(player, monster):
    respawn(player, after=2)


def setup(mod):
    bot = make_bot(chase(Coin, weight=0.5), wander(weight=0.2))
    mod.add_mode("coins", round_seconds=45, fill=4, teams={"Foxes": "orange", "Frogs": "lime"}, bot=bot)
    mod.on(RoundStart, start_round, mode="coins")
    mod.on(Spawn, start_life, mode="coins")
    add_physics(mod, "coins")
    on_touch(mod, Player, Coin, collect, mode="coins")
    mod.on(RoundStart, build, mode="coins")
    on_touch(mod, Player, Monster, catch, mode="coins")
    mod.add_files("monster.png")
