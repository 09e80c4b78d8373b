"""Where things are that players carry. The server and the desktop both use it."""

import cmath
from collections.abc import Iterator

from game.components import Carried, Heading, Player, Position
from game.engine.world.simulation import Simulation


def loads(here: Simulation) -> Iterator[tuple[int, int, complex]]:
    """Each thing whose carrier is here, that carrier, and where the thing belongs."""
    for thing in here.store.holders(Carried):
        held, rows = here.get(thing, Carried), here.rows(Player, Position)
        for carrier in here.entities(rows[here.columns(Player).id[rows] == held.by]):
            angle = here.get(carrier, Heading).angle if here.has(carrier, Heading) else 0
            way = complex(held.x, held.y) * cmath.rect(1, angle)
            if here.has(thing, Position):
                yield thing, carrier, complex(*here.get(carrier, Position)) + way


def move_loads(here: Simulation) -> None:
    for thing, _, place in loads(here):
        put(here, thing, place)


def put(here: Simulation, thing: int, place: complex) -> None:
    position = here.get(thing, Position)
    position.x, position.y = place.real, place.imag
