"""Collect diamonds: each one stops a bullet. Clients that have this mod also draw the shields."""

import esper

from game.api import Component, Hit, Mod, Settings, touching, world
from game.components import Look, Player, Position, Shape, State, Status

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


class Scatter(esper.Processor):
    def process(self, dt: float) -> None:
        here = world()
        for _ in range(here.settings(ShieldSettings).pickups - len(here.rows(Pickup))):
            x, y = here.random.random(2) * (here.backdrop.width, here.backdrop.height)
            here.spawn(Pickup(), Position(x, y), Look(Shape.DIAMOND, 12, CYAN))


class Collect(esper.Processor):
    def process(self, dt: float) -> None:
        here = world()
        players, pickups = touching(here.rows(Player, Position, Look), here.rows(Pickup))
        for player, pickup in zip(here.entities(players), here.entities(pickups), strict=True):
            alive = here.get(player, Status).state != State.DEAD
            has_room = charges_of(player) < here.settings(ShieldSettings).most_charges
            if alive and has_room and here.has(pickup, Pickup):  # two may touch it at once
                here.despawn(pickup)
                set_charges(player, charges_of(player) + 1)


def absorb(hit: Hit) -> None:
    if not hit.cancelled and (charges := charges_of(hit.entity)):
        hit.cancelled = True
        world().despawn(hit.by)
        set_charges(hit.entity, charges - 1)


class Halo(esper.Processor):
    def process(self, dt: float) -> None:
        for _, (shield, position, look) in esper.get_components(Shield, Position, Look):
            for layer in range(1, shield.charges + 1):
                world().canvas.ring(position.x, position.y, look.size + 5 * layer, CYAN, 0.8)


def setup(mod: Mod) -> None:
    mod.add_settings(ShieldSettings)
    mod.add_system(Scatter, mode="eraser")
    mod.add_system(Collect, mode="eraser")
    mod.add_system(Halo, mode="eraser", side="client")
    mod.on(Hit, absorb, mode="eraser")
    mod.add_translations("en", {"shields.charges": "Shields"})
    mod.add_translations("zh-TW", {"shields.charges": "護盾"})
