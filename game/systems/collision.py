"""What bullets hit."""

import esper

from game.components import Bullet, Input, Look, Position, State, Status
from game.engine.world.events import Hit
from game.engine.world.world import World, world
from game.systems.grid import Circles, overlaps
from netcode.basics import Array

_NORMAL = State.NORMAL.value


def on_map(here: World, rows: Array) -> Array:
    """For each row, whether its centre is on the map."""
    x, y = here.columns(Position).x[rows], here.columns(Position).y[rows]
    inside: Array = (x >= 0) & (x <= here.backdrop.width) & (y >= 0) & (y <= here.backdrop.height)
    return inside


class Collision(esper.Processor):
    """Emits Hit when a bullet touches something NORMAL. Only the server kills."""

    def process(self, dt: float) -> None:
        here = world()
        own = () if here.on_server else (Input,)  # on a client, only its own entity has one
        targets = here.rows(Position, Look, Status, *own)
        targets = targets[here.columns(Status).state[targets] == _NORMAL]
        at = here.columns(Position)
        circles = Circles(at.x, at.y, here.columns(Look).size)
        struck, bullets = overlaps(circles, targets, here.rows(Position, Look, Bullet), 0)
        if not len(struck):
            return
        for entity, bullet in zip(here.entities(struck), here.entities(bullets), strict=True):
            # The handlers of an earlier hit may have removed either, or changed the status.
            if _can_be_hit(here, entity) and _can_hit(here, bullet):
                hit = here.emit(Hit(entity, bullet))
                if here.on_server and not hit.cancelled and here.has(entity, Status):
                    here.get(entity, Status).state = State.DEAD


def _can_hit(here: World, bullet: int) -> bool:
    if not (here.has(bullet, Bullet) and here.has(bullet, Position)):
        return False
    at = here.get(bullet, Position)
    return 0 <= at.x <= here.backdrop.width and 0 <= at.y <= here.backdrop.height


def _can_be_hit(here: World, entity: int) -> bool:
    return here.has(entity, Status) and here.get(entity, Status).state == State.NORMAL
