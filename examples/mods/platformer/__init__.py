"""Run, jump, collect coins, and reach the flag. The map is in level.txt."""

from pathlib import Path

import esper

from game.api import Backdrop, Component, Controls, Mod, RoundStart, Spawn, Tile, TileKind, world
from game.api import Vector, add_physics, is_solid, name_of, on_touch, respawn
from game.components import Animation, Facing, Gravity, Jump, Layer, Look, Picture, Player
from game.components import Position, Score, Speed, Velocity

LEVEL = Path(__file__).with_name("level.txt")
LEGEND = {
    "g": TileKind("grass", solid=True),
    "d": TileKind("dirt", solid=True),
    "B": TileKind("brick", solid=True),
    "~": TileKind("lava"),
    "^": TileKind("spikes"),
    "J": TileKind("spring"),
    "c": TileKind("coin"),
    "F": TileKind("flag"),
    "S": TileKind(),  # Players start here.
    "m": TileKind(),  # A slime starts here.
}
STANDING, WALKING, JUMPING = 0, 1, 3  # the first frames of these, in the hero's picture
SPRING_SPEED, BOUNCE_SPEED, SLIME_SPEED = 1350, 500, 60  # pixels a second
FLAG_POINTS = 10


class Slime(Component):
    home: Vector = Vector()


def build_level(start: RoundStart) -> None:
    world().backdrop = Backdrop(colour=0x6DB8F0)
    level = world().load_level(LEVEL.read_text("utf-8-sig"), LEGEND)
    for tile in level.find("m"):
        add_slime(tile.centre)
    for x in range(200, world().backdrop.width, 350):
        y = world().random.uniform(80, 400)
        world().spawn(Position(x, y), Look(size=60), Picture("cloud"), Layer(-1))
    world().play_music("tune.ogg")


def add_slime(home: Vector) -> None:
    slime = world().spawn(Slime(home), Position(*home), Velocity(), Gravity())
    world().add(slime, Look(size=16), Picture("slime"), Animation(rate=4), Facing())


def start_life(spawn: Spawn) -> None:
    start = world().level.find("S")[0].centre
    world().add(spawn.entity, Position(*start), Velocity(), Speed(260), Gravity(), Jump(135))
    world().add(spawn.entity, Picture("hero"), Animation(), Facing())
    world().get(spawn.entity, Look).size = 18


def pick_frames(animation: Animation, velocity: Velocity, gravity: Gravity, _: Player) -> None:
    """A rule, so a player's own legs move at once."""
    if not gravity.on_ground:
        animation.first = animation.last = JUMPING
    elif velocity.x:
        animation.first = WALKING
        animation.last = WALKING + 1
    else:
        animation.first = animation.last = STANDING


def collect(player: int, coin: Tile) -> None:
    world().get(player, Score).points += 1
    world().play_sound("pop", player)
    coin.letter = "."
    world().after(8, lambda: grow_back(coin))


def grow_back(coin: Tile) -> None:
    coin.letter = "c"


def spring(player: int, tile: Tile) -> None:
    world().get(player, Velocity).y = -SPRING_SPEED


def hurt(player: int, tile: Tile) -> None:
    respawn(player, after=1)


def meet_slime(player: int, slime: int) -> None:
    if world().get(player, Velocity).y > 0:
        world().get(player, Velocity).y = -BOUNCE_SPEED
        world().get(player, Score).points += 2
        home = world().get(slime, Slime).home
        world().despawn(slime)
        world().after(8, lambda: add_slime(home))
    else:
        respawn(player, after=1)


def turn_back_at_edges(dt: float) -> None:
    """A slime walks until there is a wall in front of it, or no ground."""
    for _, (_, place, velocity, facing) in esper.get_components(Slime, Position, Velocity, Facing):
        way = -1 if facing.left else 1
        ahead = place.x + way * 20
        if is_solid(ahead, place.y) or not is_solid(ahead, place.y + 30):
            way = -way
        velocity.x = way * SLIME_SPEED


def finish(player: int, flag: Tile) -> None:
    world().get(player, Score).points += FLAG_POINTS
    world().announce("{name} has reached the flag!", name=name_of(player))
    world().play_sound("cheer")
    respawn(player, after=1)


def setup(mod: Mod) -> None:
    mod.add_mode("platformer", controls=Controls(buttons=("Jump",)), round_seconds=120, seats=12)
    mod.add_files("tune.ogg")
    mod.on(RoundStart, build_level)
    mod.on(Spawn, start_life)
    add_physics(mod)
    mod.add_rule(pick_frames, phase="rules")
    mod.add_system(turn_back_at_edges, phase="input")
    on_touch(mod, Player, "c", collect)
    on_touch(mod, Player, "J", spring)
    on_touch(mod, Player, "^~", hurt)
    on_touch(mod, Player, "F", finish)
    on_touch(mod, Player, Slime, meet_slime)
