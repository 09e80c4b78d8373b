"""Relay: boom car clients run a game of their own. They are ranked as they say they have ended."""

import esper

from game.api import Backdrop, Component, Controls, Done, Mod, RoundStart, world
from game.components import Away, Bot, Player

FIRST = 1000  # the score of the first to end


class Arrived(Component):
    order: int = 0


def clear_the_screen(_: RoundStart) -> None:
    world().backdrop = Backdrop(400, 300, grid=0, camera="whole")


def arrive(done: Done) -> None:
    here = world()
    if not here.has(done.entity, Arrived):
        orders = here.columns(Arrived).order[here.rows(Arrived)]
        here.add(done.entity, Arrived(orders.max(initial=-1) + 1))


def earliness(entity: int) -> float:
    return FIRST - world().get(entity, Arrived).order if world().has(entity, Arrived) else 0


def show_order(score: float) -> str:
    return f"#{FIRST - score + 1:.0f}" if score else "–"


class AllArrived(esper.Processor):
    def process(self, dt: float) -> None:
        here = world()
        awaited = set(here.rows(Player).tolist())
        for mark in (Arrived, Away, Bot):
            awaited.difference_update(here.rows(mark).tolist())
        if len(here.rows(Arrived)) and not awaited:
            here.end_round()


def setup(mod: Mod) -> None:
    nothing = Controls(stick=False)
    mod.add_mode("relay", score=earliness, show=show_order, controls=nothing, listed=False)
    mod.on(RoundStart, clear_the_screen, mode="relay")
    mod.on(Done, arrive, mode="relay")
    mod.add_system(AllArrived, mode="relay", phase="rules")
