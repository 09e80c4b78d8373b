"""Paint: tap a button to give it your colour, even another's. Most buttons at the end wins."""

import math
from typing import Annotated

import esper
from msgspec import Meta

from game.api import (
    Backdrop,
    Component,
    Controls,
    Leave,
    Mod,
    RoundStart,
    Settings,
    Spawn,
    Tap,
    player_emblem,
    world,
)
from game.components import Bot, Look, Player, Position, Shape

CELL = 120
BARE, INK = 0x27315A, 0x0B1020
COUNTDOWN_SECONDS = 3
BUTTONS_EACH = 3
SPARE_TAPS = 4  # fingers come in bursts
BOT_TAPS_A_SECOND = 1.6


class PaintSettings(Settings):
    seats: Annotated[int, Meta(ge=1, le=200)] = 3
    buttons: Annotated[int, Meta(ge=1, le=400)] = 20
    round_seconds: Annotated[float, Meta(ge=1, le=3600)] = 30
    taps_per_second: Annotated[float, Meta(gt=0, le=1000)] = 6


class Button(Component):
    """`owner` is a player's id, or 0. `emblem` is the entity that shows their shape."""

    number: int = 0
    owner: int = 0
    emblem: int = 0


class Finger(Component):
    """The time by which the taps so far would have been made at the allowed rate."""

    busy_until: float = 0.0


def lay_out(start: RoundStart) -> None:
    here = world()
    rules = here.settings(PaintSettings)
    crowd = start.players if start.players > rules.seats else 0  # as in an event's group
    count = max(rules.buttons, min(crowd * BUTTONS_EACH, 400))
    columns = math.ceil(math.sqrt(count))
    rows = math.ceil(count / columns)
    here.backdrop = Backdrop(columns * CELL, rows * CELL, grid=0, camera="whole", sends="all")
    for number in range(count):
        x, y = (number % columns + 0.5) * CELL, (number // columns + 0.5) * CELL
        emblem = here.spawn(Position(x, y))
        look = Look(Shape.BLOCK, CELL * 0.45, BARE)
        here.spawn(Button(number + 1, emblem=emblem), Position(x, y), look)
    if not here.endless:
        here.count_down(COUNTDOWN_SECONDS)


def take_seat(spawn: Spawn) -> None:
    world().add(spawn.entity, Finger())
    world().set_hud("hud.buttons", 0, spawn.entity)


def paint(tap: Tap) -> None:
    here = world()
    finger, pause = here.get(tap.entity, Finger), 1 / here.settings(PaintSettings).taps_per_second
    if finger.busy_until > here.time + SPARE_TAPS * pause:
        return
    finger.busy_until = max(finger.busy_until, here.time) + pause
    rows, at = here.rows(Button, Position), here.columns(Position)
    under = (abs(at.x[rows] - tap.x) < CELL / 2) & (abs(at.y[rows] - tap.y) < CELL / 2)
    for button in here.entities(rows[under]):
        _give(button, here.get(tap.entity, Player).id, here.get(tap.entity, Look).colour)
    for player, _ in esper.get_component(Finger):
        here.set_hud("hud.buttons", buttons_held(player), player)


def wipe(leave: Leave) -> None:
    """Or whoever takes the seat next would inherit its buttons."""
    for entity, button in esper.get_component(Button):
        if button.owner == world().get(leave.entity, Player).id:
            _give(entity, 0, BARE)


def buttons_held(entity: int) -> int:
    here = world()
    return int((here.columns(Button).owner[here.rows(Button)] == here.get(entity, Player).id).sum())


class Tapping(esper.Processor):
    """A bot takes bare buttons first, and then steals."""

    def process(self, dt: float) -> None:
        here = world()
        for entity, (_bot, player) in esper.get_components(Bot, Player):
            if here.round_time < 0 or here.random.random() > BOT_TAPS_A_SECOND * dt:
                continue
            rows, at = here.rows(Button, Position), here.columns(Position)
            owners = here.columns(Button).owner[rows]
            if len(wanted := rows[owners == 0] if 0 in owners else rows[owners != player.id]):
                row = here.random.choice(wanted)
                here.emit(Tap(entity, at.x[row], at.y[row]))


def _give(entity: int, owner: int, colour: int) -> None:
    here = world()
    button = here.get(entity, Button)
    button.owner, here.get(entity, Look).colour = owner, colour
    if owner:
        here.add(button.emblem, Look(player_emblem(owner), CELL * 0.22, INK))
    else:
        here.remove(button.emblem, Look)


def setup(mod: Mod) -> None:
    mod.add_mode(
        "paint", score=buttons_held, bot=Tapping, controls=Controls(stick=False, taps=True)
    )
    mod.add_settings(PaintSettings)
    mod.on(RoundStart, lay_out, mode="paint")
    mod.on(Spawn, take_seat, mode="paint")
    mod.on(Tap, paint, mode="paint")
    mod.on(Leave, wipe, mode="paint")
