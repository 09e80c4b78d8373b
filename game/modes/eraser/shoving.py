"""Shoving for Eraser: a dash, which sends whoever it meets flying."""

import math

import esper

from game.api import (
    TICK_RATE,
    Component,
    Death,
    Gauge,
    Mod,
    Spawn,
    Vector,
    is_alive,
    name_of,
    on_touch,
    world,
)
from game.components import Bot, Input, Look, Position, State, Status, Velocity

DASH_SPEED, DASH_TICKS, COOLDOWN_TICKS = 900.0, TICK_RATE // 6, 2 * TICK_RATE
SHOVE_SPEED, SHOVE_FADE = 1000.0, 5.0  # for a ball of USUAL_SIZE; the share that goes in a second
USUAL_SIZE = 10.0
BLAME_TICKS, GAUGE_TICKS = TICK_RATE, TICK_RATE // 10
BOT_SIGHT, BOT_THINK_TICKS, BOT_NERVE = 90.0, 18, 0.4


class Dasher(Component, replicated="owner"):
    """The way that it last went, the tick of its last dash, and the speed that a shove gave it."""

    way_x: float = 1.0
    way_y: float = 0.0
    dashed_at: int = -COOLDOWN_TICKS
    shove_x: float = 0.0
    shove_y: float = 0.0


class Dashing(Component):
    """Marks a ball for as long as its dash lasts."""


class Shoved(Component):
    by: int = 0
    name: str = ""
    tick: int = 0


def give_dash(spawn: Spawn) -> None:
    world().add(spawn.entity, Dasher())


def dash_and_slide(ball: Dasher, stick: Input, velocity: Velocity, dt: float) -> None:
    """A rule, which runs after Steering."""
    since, push = world().tick - ball.dashed_at, math.hypot(stick.x, stick.y)
    if since >= DASH_TICKS and push > 0.1:
        ball.way_x, ball.way_y = stick.x / push, stick.y / push
    if since >= COOLDOWN_TICKS and stick.buttons & 1:
        ball.dashed_at, since = world().tick, 0
    if since < DASH_TICKS:
        velocity.x, velocity.y = ball.way_x * DASH_SPEED, ball.way_y * DASH_SPEED
    velocity.x += ball.shove_x
    velocity.y += ball.shove_y
    kept = 1 - SHOVE_FADE * dt if math.hypot(ball.shove_x, ball.shove_y) > 20 else 0
    ball.shove_x *= kept
    ball.shove_y *= kept


def mark_dashes(dt: float) -> None:
    for ball, dasher in esper.get_component(Dasher):
        since = world().tick - dasher.dashed_at
        if since == 0:
            world().add(ball, Dashing())
        elif since == DASH_TICKS:
            world().remove(ball, Dashing)
        if world().tick % GAUGE_TICKS == 1:
            world().set_hud("hud.dash", Gauge(since / COOLDOWN_TICKS), ball)


def neighbours(ball: int, reach: float) -> list[int]:
    """The living balls whose edge is this near to that of the given one."""
    place, size = world().get(ball, Position), world().get(ball, Look).size
    found = []
    for other, (_, position, look) in esper.get_components(Dasher, Position, Look):
        is_near = place.distance_to(position) <= size + look.size + reach
        if is_near and other != ball and is_alive(other):
            found.append(other)
    return found


def shove(pusher: int, victim: int) -> None:
    here = world()
    dash, ball = here.get(pusher, Dasher), here.get(victim, Dasher)
    last = here.get(victim, Shoved) if here.has(victim, Shoved) else None
    if last and last.by == pusher and last.tick >= dash.dashed_at:  # this dash has hit already
        return
    speed = SHOVE_SPEED * 2 * USUAL_SIZE / (USUAL_SIZE + here.get(victim, Look).size)
    ball.shove_x, ball.shove_y = Vector(dash.way_x, dash.way_y) * speed
    here.add(victim, Shoved(pusher, name_of(pusher), here.tick))
    for each in pusher, victim:
        here.play_sound("bump", each)


def let_bots_dash(dt: float) -> None:
    for bot, (_, dasher, stick) in esper.get_components(Bot, Dasher, Input):
        stick.buttons = 0
        is_ready = world().tick - dasher.dashed_at >= COOLDOWN_TICKS
        if is_ready and world().tick % BOT_THINK_TICKS == 0 and world().random.random() < BOT_NERVE:
            dash_at_a_neighbour(bot, stick)


def dash_at_a_neighbour(bot: int, stick: Input) -> None:
    for prey in neighbours(bot, BOT_SIGHT):
        if world().get(prey, Status).state == State.NORMAL:
            stick.set(world().get(bot, Position).direction_to(world().get(prey, Position)))
            stick.buttons = 1


def blame_pusher(death: Death) -> None:
    here = world()
    if here.has(death.entity, Shoved):
        last, victim = here.get(death.entity, Shoved), name_of(death.entity)
        if here.tick - last.tick <= BLAME_TICKS:
            here.announce("shoving.pushed", pusher=last.name, victim=victim)


def setup(mod: Mod) -> None:
    mod.make_optional()
    mod.add_button("hud.dash", mode="eraser")
    mod.on(Spawn, give_dash, mode="eraser")
    mod.on(Death, blame_pusher, mode="eraser")
    mod.add_system(let_bots_dash, mode="eraser", phase="input")
    mod.add_rule(dash_and_slide, mode="eraser", phase="control")
    mod.add_system(mark_dashes, mode="eraser", phase="rules")
    on_touch(mod, Dashing, Dasher, shove, mode="eraser")
