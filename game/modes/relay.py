"""Relay: boom car clients run a game of their own. They are ranked as they say they have ended."""

import esper

from game.api import Backdrop, Component, Controls, Done, Mod, Resource, RoundStart, players, world
from game.components import Away, Bot

FIRST = 1000  # the score of the first to end


class Arrived(Component):
    order: int = 0


def clear_the_screen(_: RoundStart) -> None:
    world().backdrop = Backdrop(400, 300, grid=0, camera="whole")


class Arrivals(Resource):
    count: int = 0


def arrive(done: Done) -> None:
    if not world().has(done.entity, Arrived):
        arrivals = world().resource(Arrivals)
        world().add(done.entity, Arrived(arrivals.count))
        arrivals.count += 1


def earliness(entity: int) -> float:
    return FIRST - world().get(entity, Arrived).order if world().has(entity, Arrived) else 0


def show_order(score: float) -> str:
    return f"#{FIRST - score + 1:.0f}" if score else "–"


def is_awaited(player: int) -> bool:
    return not any(world().has(player, mark) for mark in (Arrived, Away, Bot))


def end_when_all_have_arrived(dt: float) -> None:
    if esper.get_component(Arrived) and not any(map(is_awaited, players())):
        world().end_round()


def setup(mod: Mod) -> None:
    nothing = Controls(stick=False)
    mod.add_mode("relay", score=earliness, show=show_order, controls=nothing, listed=False)
    mod.on(RoundStart, clear_the_screen)
    mod.on(Done, arrive)
    mod.add_system(end_when_all_have_arrived, phase="rules", name="AllArrived")
