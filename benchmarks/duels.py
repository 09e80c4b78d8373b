"""Two players who tackle, shove and shoot at each other, or race for a ball. Each acts only on
what their own screen shows. The server's world only sets the stage, and says what counted."""

import cmath
import math
import random
from typing import Any, ClassVar, NamedTuple

from benchmarks.pilot import Hand
from benchmarks.screens import Screen
from game.components import Bar, Body, Bot, Look, Picture, Position, Shot, Velocity
from game.modes.eraser.shoving import COOLDOWN_TICKS, DASH_TICKS, Dasher, Shoved
from game.modes.football import pitch
from game.modes.football.ball import Ball, give, set_free
from game.modes.football.possession import SAFE_TICKS
from game.modes.football.running import LUNGE_PAUSE, LUNGE_TICKS, Footballer
from netcode.basics import TICK_RATE, TICK_SECONDS
from server.testing.harness import Harness

NEVER = 2**31 - 1


class Attempt(NamedTuple):
    actor: Screen
    victim: Screen
    tools: tuple[int, ...]  # the ids under which the actor's body or shot is drawn
    target: int
    reach: float  # the two radii
    first: int
    last: int
    counted: bool  # at the last tick


class Duel:
    options: ClassVar[dict[str, Any]]  # of its Harness

    def __init__(self, game: Harness, screens: list[Screen], seed: int) -> None:
        self.attempts: list[Attempt] = []
        self.game, self.world, self.screens = game, game.match.world, screens
        self.random = random.Random(seed)
        self._hands = {each: Hand(seed * 10 + n, False) for n, each in enumerate(screens)}

    def act(self, screen: Screen) -> None:
        """After each of its frames."""

    def judge(self) -> None:
        """After each tick."""

    def rival_of(self, screen: Screen) -> Screen:
        return self.screens[1 - self.screens.index(screen)]

    def size_of(self, *entities: int) -> float:
        return sum(self.world.get(each, Look).size for each in entities)

    def wander(self, screen: Screen, radius: float) -> complex:
        """As in the other benchmarks, with a new way several times a second."""
        place, backdrop = screen.place_of(screen.seat.row), self.world.backdrop
        inward = (complex(backdrop.width, backdrop.height) / 2 - place) / radius
        way = self._hands[screen].stick(self.game.ticks * TICK_SECONDS, place, backdrop)
        return way + inward * abs(inward) ** 3

    def way_to(self, screen: Screen, row: int, speed: float) -> complex:
        """To where that will be, for something that goes there at this speed."""
        way = screen.place_of(row) - screen.place_of(screen.seat.row)
        return way + screen.step_of(row) * min(abs(way) / speed, 0.5) * TICK_RATE


class OnThePitch(Duel):
    options = {"mode": "football", "settings": {"football": {"round_seconds": 3600}}}

    def __init__(self, game: Harness, screens: list[Screen], seed: int) -> None:
        super().__init__(game, screens, seed)
        (self.ball,) = self.world.store.holders(Ball)
        self.row = self.world.store.row_of[self.ball]
        for n, bot in enumerate(self.world.store.holders(Bot)):  # They watch from the side.
            self.world.get(bot, Footballer).waits_until = NEVER
            self.world.add(bot, Position(22, 300 + 50 * n))

    def call(self, function: Any, *arguments: object) -> None:
        self.world.call(function, "benchmark", function, *arguments)


class Tackles(OnThePitch):
    """An attempt begins when the carrier is no longer safe, and ends with a lunge or a tackle."""

    _carrier = _first = 0

    def act(self, screen: Screen) -> None:
        if screen.seat.entity == self._carrier:
            screen.steer(self.wander(screen, 200))
            return
        way = self.way_to(screen, self.row, 470) * cmath.rect(1, self.random.gauss(0, 0.3))
        if screen.tick < self._first:
            screen.steer(way * (abs(way) - 110) / 1000)
        else:
            screen.steer(way, abs(way) < 100 and self.random.random() < 0.3)

    def judge(self) -> None:
        tick, ball = self.world.tick, self.world.get(self.ball, Ball)
        if not ball.carrier:
            self.call(give, self.ball, self.screens[0].seat.entity)
        elif self._carrier and tick >= self._first:
            actor = next(each for each in self.screens if each.seat.entity != self._carrier)
            counted, lunge = (
                ball.carrier != self._carrier,
                self.world.get(actor.seat.entity, Footballer),
            )
            if counted or tick == lunge.lunged_at + LUNGE_TICKS:
                shapes = (actor.seat.row,), self.row, self.size_of(actor.seat.entity, self.ball)
                victim = self.rival_of(actor)
                self.attempts.append(Attempt(actor, victim, *shapes, self._first, tick, counted))
                self._first, lunge.lunged_at = tick + 1, tick - LUNGE_PAUSE + LUNGE_TICKS * 2
        if ball.carrier != self._carrier:
            self._carrier, self._first = ball.carrier, ball.changed_hands_at + SAFE_TICKS + 1


class Shoves(Duel):
    """They take turns. An attempt is one dash."""

    options = {
        "settings": {"eraser": {"round_side": 450, "round_bullets": 0, "growth": 0}},
        "choices": {"shoving": "on"},
        "endless": False,
    }
    _turn = _from = 0

    def act(self, screen: Screen) -> None:
        if screen is not self.screens[self._turn] or screen.tick < self._from:
            screen.steer(self.wander(screen, 250))
        else:
            way = self.way_to(screen, self.rival_of(screen).seat.row, 900)
            screen.steer(way * cmath.rect(1, self.random.gauss(0, 0.1)), abs(way) < 130)

    def judge(self) -> None:
        actor, tick = self.screens[self._turn], self.world.tick
        victim, dash = self.rival_of(actor), self.world.get(actor.seat.entity, Dasher)
        hit = self.world.store.components_of(victim.seat.entity).get(Shoved)
        counted = bool(hit and hit.tick == tick)
        if dash.dashed_at > self._from - 2 and (counted or tick == dash.dashed_at + DASH_TICKS - 1):
            reach = self.size_of(actor.seat.entity, victim.seat.entity)
            shapes = (actor.seat.row,), victim.seat.row, reach
            self.attempts.append(Attempt(actor, victim, *shapes, dash.dashed_at, tick, counted))
            self._turn, self._from = 1 - self._turn, tick + TICK_RATE // 2
            self.world.get(victim.seat.entity, Dasher).dashed_at = tick - COOLDOWN_TICKS


class Shots(Duel):
    """In the example shooter, where nobody dies. An attempt is one shot."""

    options = {"mode": "shooter", "mods": ["examples/mods/shooter"]}
    NEAREST = 200  # px, from which each backs away

    def __init__(self, game: Harness, screens: list[Screen], seed: int) -> None:
        super().__init__(game, screens, seed)
        self._flying: dict[int, Attempt] = {}

    def act(self, screen: Screen) -> None:
        if screen.seat.row not in screen.frames[-1].places:  # A bot hit it before the duel began.
            return
        is_in_view = (row := self.rival_of(screen).seat.row) in screen.frames[-1].places
        aim = cmath.phase(self.way_to(screen, row, 700)) if is_in_view else 0
        way = self.wander(screen, 300)
        if is_in_view and abs(self.way_to(screen, row, math.inf)) < self.NEAREST:
            way -= cmath.rect(1, aim)
        screen.steer(way, is_in_view, aim + self.random.gauss(0, 0.05))

    def judge(self) -> None:
        world, by_entity = self.world, {each.seat.entity: each for each in self.screens}
        for bot in world.store.holders(Bot):  # They are out of everyone's way.
            for kind in Position, Look, Picture, Bar, Body:
                world.remove(bot, kind)
        for shot in [each for each in self._flying if each not in world.store.row_of]:
            attempt = self._flying.pop(shot)
            counted = world.get(attempt.victim.seat.entity, Bar).share < 1
            self.attempts.append(attempt._replace(last=world.tick, counted=counted))
        for shot in world.store.holders(Shot):
            if shot not in self._flying and (actor := by_entity.get(world.get(shot, Shot).owner)):
                victim, tools = self.rival_of(actor), (-world.tick, world.store.row_of[shot])
                shapes = tools, victim.seat.row, self.size_of(shot, victim.seat.entity)
                self._flying[shot] = Attempt(actor, victim, *shapes, world.tick, 0, False)
        for player in by_entity:
            world.get(player, Bar).share = 1


class Races(OnThePitch):
    """A ball turns up as far from the one as from the other. They start when they see it. Or, as at
    a kick-off, it has long been there, and they start when their own clocks say so."""

    is_a_kick_off = False

    def __init__(self, game: Harness, screens: list[Screen], seed: int) -> None:
        super().__init__(game, screens, seed)
        self.winners: list[Screen] = []
        self._line_up()

    def reaction_of(self, screen: Screen) -> float:
        return self.random.gauss(0.25, 0.03)  # seconds

    def _line_up(self) -> None:
        self._starts: dict[Screen, float] = {}
        self._whistle = self.world.tick + self.random.randrange(60, 90)
        self._whistle += 2 * TICK_RATE * self.is_a_kick_off
        self.call(set_free, self.ball, pitch.CENTRE if self.is_a_kick_off else pitch.CENTRE / 2)
        self.world.get(self.ball, Ball).last_carrier = 0
        turn = self.random.uniform(0.5, math.pi - 0.5) - math.pi / 4
        for n, screen in enumerate(self.screens):
            place = complex(*pitch.CENTRE) + cmath.rect(150, turn + n * math.pi)
            self.world.add(screen.seat.entity, Position(place.real, place.imag), Velocity())
            self.world.get(screen.seat.entity, Footballer).waits_until = self._whistle - 20

    def act(self, screen: Screen) -> None:
        is_there = abs(screen.place_of(self.row) - complex(*pitch.CENTRE)) < 1
        has_whistled = screen.tick >= self._whistle
        if screen not in self._starts and has_whistled and (is_there or self.is_a_kick_off):
            self._starts[screen] = screen.tick + self.reaction_of(screen) * TICK_RATE
        runs = screen.tick >= self._starts.get(screen, math.inf)
        screen.steer(self.way_to(screen, self.row, math.inf) if runs else 0j)

    def judge(self) -> None:
        if self.world.tick == self._whistle and not self.is_a_kick_off:
            self.call(set_free, self.ball, pitch.CENTRE)
        if carrier := self.world.get(self.ball, Ball).carrier:
            self.winners += [each for each in self.screens if each.seat.entity == carrier]
            self._line_up()


class KickOffs(Races):
    is_a_kick_off = True
