"""Shoving for Eraser: a dash, which sends whoever it meets flying."""

import math

import esper

from game.api import TICK_RATE, Component, Death, Gauge, Mod, Spawn, touching, world
from game.components import Bot, Input, Look, Position, State, Status, Velocity

DASH_SPEED, DASH_TICKS, COOLDOWN_TICKS = 900.0, TICK_RATE // 6, 2 * TICK_RATE
SHOVE_SPEED, SHOVE_FADE = 1000.0, 5.0  # for a ball of USUAL_SIZE; the share that goes in a second
USUAL_SIZE = 10.0
REACH = 8.0  # px, since a player sees the others a moment late
BLAME_TICKS = TICK_RATE
BOT_SIGHT, BOT_THINK_TICKS, BOT_NERVE = 90.0, 18, 0.4
TEXTS = {
    "choice.shoving": ("Shoving", "推擠"),
    "hud.dash": ("Dash", "衝刺"),
    "shoving.pushed": (
        "{pusher} pushed {victim} into a bullet!",
        "{pusher} 把 {victim} 推向了子彈！",
    ),
}


class Dasher(Component, replicated="owner"):
    """The way that it last went, the tick of its last dash, and the speed that a shove gave it."""

    way_x: float = 1.0
    way_y: float = 0.0
    dashed_at: int = -COOLDOWN_TICKS
    shove_x: float = 0.0
    shove_y: float = 0.0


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


class DashImpacts(esper.Processor):
    def process(self, dt: float) -> None:
        here = world()
        rows = here.rows(Dasher, Position, Look, Status)
        rows = rows[here.columns(Status).state[rows] != State.DEAD.value]
        since = here.tick - here.columns(Dasher).dashed_at[rows]
        pairs = touching(rows[since < DASH_TICKS], rows, REACH)
        for pusher, victim in zip(*map(here.entities, pairs), strict=True):
            self._shove(pusher, victim)
        if here.tick % (TICK_RATE // 10) == 1:
            for ball, ticks in zip(here.entities(rows), since.tolist(), strict=True):
                here.set_hud("hud.dash", Gauge(ticks / COOLDOWN_TICKS), ball)

    def _shove(self, pusher: int, victim: int) -> None:
        here = world()
        dash, ball = here.get(pusher, Dasher), here.get(victim, Dasher)
        last = here.get(victim, Shoved) if here.has(victim, Shoved) else None
        if last and last.by == pusher and last.tick >= dash.dashed_at:
            return
        speed = SHOVE_SPEED * 2 * USUAL_SIZE / (USUAL_SIZE + here.get(victim, Look).size)
        ball.shove_x, ball.shove_y = dash.way_x * speed, dash.way_y * speed
        here.add(victim, Shoved(pusher, here.get(pusher, Look).label, here.tick))
        for each in pusher, victim:
            here.play_sound("bump", each)


class DashingBots(esper.Processor):
    """One that is ready may go for a neighbour who can be hurt."""

    def process(self, dt: float) -> None:
        here = world()
        bots, stick, at = (
            here.rows(Bot, Dasher, Position),
            here.columns(Input),
            here.columns(Position),
        )
        stick.buttons[bots] = 0
        if here.tick % BOT_THINK_TICKS:
            return
        ready = here.tick - here.columns(Dasher).dashed_at[bots] >= COOLDOWN_TICKS
        bots = bots[ready & (here.random.random(len(bots)) < BOT_NERVE)]
        balls = here.rows(Dasher, Position, Look, Status)
        bot, prey = touching(
            bots, balls[here.columns(Status).state[balls] == State.NORMAL], BOT_SIGHT
        )
        way = at.x[prey] - at.x[bot] + 1j * (at.y[prey] - at.y[bot])
        way /= abs(way) + 1e-9
        stick.x[bot], stick.y[bot], stick.buttons[bot] = way.real, way.imag, 1


def blame_pusher(death: Death) -> None:
    here = world()
    if here.has(death.entity, Shoved):
        shove, victim = here.get(death.entity, Shoved), here.get(death.entity, Look).label
        if here.tick - shove.tick <= BLAME_TICKS:
            here.announce("shoving.pushed", pusher=shove.name, victim=victim)


def setup(mod: Mod) -> None:
    mod.make_optional()
    mod.add_button("hud.dash", mode="eraser")
    for column, language in enumerate(("en", "zh-TW")):
        mod.add_translations(language, {key: texts[column] for key, texts in TEXTS.items()})
    mod.on(Spawn, give_dash, mode="eraser")
    mod.on(Death, blame_pusher, mode="eraser")
    mod.add_system(DashingBots, mode="eraser", phase="input")
    mod.add_rule(dash_and_slide, mode="eraser", phase="control")
    mod.add_system(DashImpacts, mode="eraser", phase="rules")
