"""Tag, a whole mode: score for each second that you are not it. Run it with `--mode tag`."""

import esper

from game import api
from game.api import Backdrop, Component, Mod, RoundStart, Spawn, touching, world
from game.components import Bot, Input, Look, Player, Position, Shape, Speed, Velocity

WIDTH, HEIGHT, ROUND_SECONDS, HEAD_START = 1200, 900, 60, 1.5
EN = {"tag.it": "It", "hint.tag": "Run from the triangle!"}
ZH = {"tag.it": "鬼", "hint.tag": "快躲開三角形！"}


class Score(Component):
    seconds: float = 0.0


class It(Component):
    since: float = 0.0


def free_seconds(player: int) -> float:
    return world().get(player, Score).seconds


def open_field(_: RoundStart) -> None:
    world().backdrop = Backdrop(WIDTH, HEIGHT, colour=0x10281C)


def begin_life(spawn: Spawn) -> None:
    x, y = world().random.random(2) * (WIDTH, HEIGHT)
    world().add(spawn.entity, Position(x, y), Velocity(), Speed(), Score())


class Tagging(esper.Processor):
    def process(self, dt: float) -> None:
        here = world()
        runners = here.rows(Score)
        if len(runners) and not len(here.rows(It)):  # a new round, or they left
            here.add(here.random.choice(here.entities(runners)), It(here.time))
        for entity, it in esper.get_component(It):
            _, caught = touching(here.rows(It), runners)
            if len(caught) and here.time > it.since + HEAD_START:
                here.remove(entity, It)
                here.add(here.entities(caught)[0], It(here.time))
        for entity, (score, look, speed) in esper.get_components(Score, Look, Speed):
            if here.has(entity, It):
                waits = here.time < here.get(entity, It).since + HEAD_START
                look.shape, look.size, speed.top = Shape.TRIANGLE, 24, 0 if waits else 340
                here.set_hud("tag.it", look.label)
            else:
                look.shape, look.size, speed.top = Shape.BALL, 14, 300
                score.seconds += dt


class Chasing(esper.Processor):
    def process(self, dt: float) -> None:
        place = {e: complex(p.x, p.y) for e, (p, _) in esper.get_components(Position, Player)}
        for it, _ in esper.get_component(It):
            ways = [there - place[it] for entity, there in place.items() if entity != it]
            for bot, (stick, _) in esper.get_components(Input, Bot):
                away, inward = place[bot] - place[it], complex(WIDTH, HEIGHT) / 2 - place[bot]
                flee = 300 * away / (abs(away) ** 2 + 1) + inward / 400 + 1j ** (bot * 1.6) / 3
                way = min(ways, key=abs, default=0j) if bot == it else flee
                stick.x, stick.y = way.real / max(1, abs(way)), way.imag / max(1, abs(way))


def setup(mod: Mod) -> None:
    mod.add_mode("tag", score=free_seconds, bot=Chasing, round_seconds=ROUND_SECONDS)
    mod.on(RoundStart, open_field, mode="tag")
    mod.on(Spawn, begin_life, mode="tag")
    mod.add_system(api.Steering, mode="tag", phase="control", side="predicted")
    mod.add_system(api.Movement, mode="tag", phase="movement", side="predicted")
    mod.add_system(api.Walls, mode="tag", phase="collision", side="predicted")
    mod.add_system(Tagging, mode="tag", phase="rules")
    mod.add_translations("en", EN)
    mod.add_translations("zh-TW", ZH)
