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
    players,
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
    here.play_music("paint")
    settings = here.settings(PaintSettings)
    crowd = start.players if start.players > settings.seats else 0  # as in an event's group
    count = max(settings.buttons, min(crowd * BUTTONS_EACH, 400))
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
    for button, (_, position) in esper.get_components(Button, Position):
        if abs(position.x - tap.x) < CELL / 2 and abs(position.y - tap.y) < CELL / 2:
            give(button, here.get(tap.entity, Player).id, here.get(tap.entity, Look).colour)
    for player in players():
        here.set_hud("hud.buttons", buttons_held(player), player)


def wipe(leave: Leave) -> None:
    """Or whoever takes the seat next would inherit its buttons."""
    for entity, button in esper.get_component(Button):
        if button.owner == world().get(leave.entity, Player).id:
            give(entity, 0, BARE)


def buttons_held(entity: int) -> int:
    """By columns, since a hall of 200 asks this of 400 buttons after every tap."""
    here = world()
    return int((here.columns(Button).owner[here.rows(Button)] == here.get(entity, Player).id).sum())


class Tapping(esper.Processor):
    def process(self, dt: float) -> None:
        for bot, _ in esper.get_component(Bot):
            if world().round_time >= 0 and world().random.random() < BOT_TAPS_A_SECOND * dt:
                tap_a_button(bot)


def tap_a_button(bot: int) -> None:
    """A bot takes bare buttons first, and then steals."""
    own_id = world().get(bot, Player).id
    buttons = esper.get_component(Button)
    bare = [entity for entity, button in buttons if not button.owner]
    others = [entity for entity, button in buttons if button.owner != own_id]
    if wanted := bare or others:
        position = world().get(world().random.choice(wanted), Position)
        world().emit(Tap(bot, position.x, position.y))


def give(entity: int, owner: int, colour: int) -> None:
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
    mod.on(RoundStart, lay_out)
    mod.on(Spawn, take_seat)
    mod.on(Tap, paint)
    mod.on(Leave, wipe)
