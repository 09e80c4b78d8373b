"""Guns. The trigger is a rule, so a player's own screen turns and fires without waiting."""

import math

import esper

from game.components import (
    Aim,
    Frozen,
    Gun,
    Heading,
    Input,
    Lifetime,
    Look,
    Position,
    Shape,
    Shot,
    State,
    Status,
    Velocity,
)
from game.engine.mods.mod import Mod
from game.engine.world.events import Fire
from game.engine.world.world import world
from netcode.basics import TICK_RATE


def pull_trigger(
    gun: Gun,
    stick: Input,
    aim: Aim | None,
    heading: Heading | None,
    status: Status | None,
    frozen: Frozen | None,
) -> None:
    tick = world().tick
    if (status and status.state == State.DEAD) or (frozen and tick < frozen.until):
        return
    if aim and heading:
        heading.angle = aim.angle
    is_loaded = gun.fired_at == 0 or tick - gun.fired_at >= gun.reload * TICK_RATE - 0.5
    if stick.buttons & 1 and is_loaded and world().round_time >= 0:
        gun.fired_at = tick
        if aim:
            gun.angle = aim.angle
        elif heading:
            gun.angle = heading.angle


class Firing(esper.Processor):
    """It runs after all that moves a player, since their own screen starts the shot from there."""

    def process(self, dt: float) -> None:
        here = world()
        rows = here.rows(Gun, Position)
        for owner in here.entities(rows[here.columns(Gun).fired_at[rows] == here.tick]):
            if not (here.has(owner, Gun) and here.has(owner, Position)):  # A handler took it.
                continue
            gun, at = here.get(owner, Gun), here.get(owner, Position)
            flight = Velocity(math.cos(gun.angle) * gun.speed, math.sin(gun.angle) * gun.speed)
            look = Look(Shape.SPARK, gun.size, gun.colour)
            parts = Position(at.x, at.y), flight, look, Lifetime(gun.seconds)
            here.emit(Fire(owner, here.spawn(Shot(owner), *parts)))


def add_guns(mod: Mod, mode: str | None = None) -> None:
    """Whoever has a Gun then fires it with the first button, along their Aim or their Heading."""
    if "Firing" not in mod._system_names(mode or mod._one_mode(None)):
        mod.add_rule(pull_trigger, mode=mode, phase="control", name="Trigger")
        mod.add_system(Firing, mode=mode, phase="rules")
