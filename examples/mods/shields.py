"""Collect diamonds: each one stops a bullet. Clients that have this mod also draw the shields."""

import esper

from game.api import Component, Hit, Mod, Settings, on_touch, world
from game.components import Look, Player, Position, Shape

CYAN = 0x5CF2FF


class ShieldSettings(Settings):
    pickups: int = 60
    most_charges: int = 3


class Pickup(Component):
    """Only the server needs this. Clients draw the entity from its Look."""


class Shield(Component, replicated=True):
    charges: int = 0


def charges_of(player: int) -> int:
    return world().get(player, Shield).charges if world().has(player, Shield) else 0


def set_charges(player: int, charges: int) -> None:
    world().add(player, Shield(charges))
    world().set_hud("shields.charges", charges or None, player)


def scatter(dt: float) -> None:
    missing = world().settings(ShieldSettings).pickups - len(esper.get_component(Pickup))
    for _ in range(missing):
        x = world().random.uniform(0, world().backdrop.width)
        y = world().random.uniform(0, world().backdrop.height)
        world().spawn(Pickup(), Position(x, y), Look(Shape.DIAMOND, 12, CYAN))


def collect(player: int, pickup: int) -> None:
    if charges_of(player) < world().settings(ShieldSettings).most_charges:
        world().despawn(pickup)
        set_charges(player, charges_of(player) + 1)


def absorb(hit: Hit) -> None:
    if not hit.cancelled and (charges := charges_of(hit.entity)):
        hit.cancelled = True
        world().despawn(hit.by)
        set_charges(hit.entity, charges - 1)


def draw_halos(dt: float) -> None:
    for _, (shield, position, look) in esper.get_components(Shield, Position, Look):
        for layer in range(1, shield.charges + 1):
            world().canvas.ring(position.x, position.y, look.size + 5 * layer, CYAN, 0.8)


def setup(mod: Mod) -> None:
    mod.add_settings(ShieldSettings)
    mod.add_system(scatter, mode="eraser")
    on_touch(mod, Player, Pickup, collect, mode="eraser")
    mod.add_system(draw_halos, mode="eraser", side="client")
    mod.on(Hit, absorb, mode="eraser")
    mod.add_translations("en", {"shields.charges": "Shields"})
    mod.add_translations("zh-TW", {"shields.charges": "護盾"})
