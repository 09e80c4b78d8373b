"""Hold out together. Swing at the ghosts, or tap one to freeze it."""

import esper

from game.api import Component, Controls, Mod, Press, RoundStart, Spawn, Tap, TileKind, Vector
from game.api import add_bot, add_physics, add_script, add_urges, chase, flee, freeze, make_bot
from game.api import on_touch, players, respawn, wait, wander, world
from game.components import Animation, Bar, Body, Facing, Input, Lifetime, Look, Picture, Player
from game.components import Position, Ring, Score, Speed, Velocity

GARDEN = """
    ########################
    #m....................m#
    #......................#
    #....##..........##....#
    #....##..........##....#
    #......................#
    #......................#
    #......................#
    #m....................m#
    #......................#
    #......................#
    #......................#
    #....##..........##....#
    #....##..........##....#
    #......................#
    #m....................m#
    ########################
"""
LEGEND = {
    "#": TileKind("stone", solid=True),
    ".": TileKind("lawn"),
    "m": TileKind("sand"),  # Monsters come in here.
}
MIDDLE = Vector(480, 340)
SWORD_REACH, SWING_SECONDS = 80, 0.4
BITE = 0.25  # of the health bar
WAVE_SECONDS = 40


class Monster(Component):
    pass


class Sword(Component):
    ready_at: float = 0.0


def build_garden(start: RoundStart) -> None:
    world().load_level(GARDEN, LEGEND)


def start_life(spawn: Spawn) -> None:
    place = MIDDLE + Vector.from_angle(world().random.uniform(0, 7), 60)
    world().add(spawn.entity, Position(*place), Velocity(), Speed(220), Body(), Bar(), Sword())
    world().add(spawn.entity, Picture("knight"), Facing())
    world().get(spawn.entity, Look).size = 18


async def play() -> None:
    wave = 0
    while players():
        wave += 1
        world().set_hud("Wave", wave)
        world().set_hud("Best", world().recall("best wave", 0))
        world().announce("Wave {number}", number=wave)
        await wait(2)
        for _ in range(wave * (2 + len(players()))):
            add_monster(speed=60 + 12 * wave)
            await wait(0.2)
        is_beaten = await wait(WAVE_SECONDS, until=lambda: not monsters() or not players())
        if is_beaten and players() and wave > world().recall("best wave", 0):
            world().remember("best wave", wave)


def monsters() -> list[int]:
    return [entity for entity, _ in esper.get_component(Monster)]


def add_monster(speed: float) -> None:
    gates = world().level.find("m")
    gate = gates[world().random.integers(len(gates))]
    monster = world().spawn(Monster(), Position(*gate.centre), Velocity(), Speed(speed), Body())
    world().add(monster, Look(size=16), Picture("ghost"), Animation(rate=4), Facing())


def swing(press: Press) -> None:
    sword, place = world().get(press.entity, Sword), world().get(press.entity, Position)
    if world().time < sword.ready_at:
        return
    sword.ready_at = world().time + SWING_SECONDS
    world().spawn(Position(*place), Ring(SWORD_REACH, 0xFFFFFF), Lifetime(0.12))
    for monster in monsters():
        if place.distance_to(world().get(monster, Position)) < SWORD_REACH:
            world().get(press.entity, Score).points += 1
            explode(monster)


def explode(monster: int) -> None:
    place = Position(*world().get(monster, Position))
    world().spawn(place, Look(size=26), Picture("explosion"), Animation(rate=10), Lifetime(0.4))
    world().despawn(monster)


def use_magic(tap: Tap) -> None:
    if tap.target and world().has(tap.target, Monster):
        freeze(tap.target, seconds=1.5)


def bite(player: int, monster: int) -> None:
    explode(monster)
    world().play_sound("hit", player)
    health = world().get(player, Bar)
    health.share -= BITE
    if health.share <= 0:
        respawn(player, after=10)


def guard_the_middle(bot: int) -> Vector:
    """A bot's own function returns the way to push its stick. This one never stops swinging."""
    world().get(bot, Input).buttons = int(world().tick % 60 < 30)
    return (MIDDLE - world().get(bot, Position)) / 100


def setup(mod: Mod) -> None:
    bot = make_bot(chase(Monster, press_within=SWORD_REACH), wander(0.3))
    controls = Controls(buttons=("Swing",), taps=True)
    mod.add_mode("waves", controls=controls, bot=bot, fill=2, seats=8)
    add_bot(mod, "Sir Stay", guard_the_middle)
    mod.on(RoundStart, build_garden)
    mod.on(Spawn, start_life)
    mod.on(Press, swing)
    mod.on(Tap, use_magic)
    add_physics(mod)
    add_urges(mod, Monster, chase(Player), flee(Monster, 0.5, within=60), wander(0.5))
    add_script(mod, play)
    on_touch(mod, Player, Monster, bite)
