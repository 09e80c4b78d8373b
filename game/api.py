"""All that a mod imports, beside `game.components`. docs/mod-api.md is the reference."""

from game.engine.canvas import Canvas
from game.engine.component import Component
from game.engine.events import Death, Done, Hit, Join, Leave, RoundEnd, RoundStart, Spawn, Tap
from game.engine.mod import Mod
from game.engine.rules import Settings
from game.engine.world import World, world
from game.modes.race.track import add_track
from game.palette import player_emblem
from game.systems.ageing import Ageing
from game.systems.collision import Collision, touching
from game.systems.movement import Movement, Steering, Walls
from game.systems.spawning import BulletStorm, Spawning
from netcode.basics import TICK_RATE
from netcode.protocol.display import (
    Alert,
    Backdrop,
    Controls,
    Decor,
    Gauge,
    Path,
    Standing,
    Stopwatch,
    Stroke,
    clock_text,
)

__all__ = [
    "TICK_RATE",
    "Ageing",
    "Alert",
    "Backdrop",
    "BulletStorm",
    "Canvas",
    "Collision",
    "Component",
    "Controls",
    "Death",
    "Decor",
    "Done",
    "Gauge",
    "Hit",
    "Join",
    "Leave",
    "Mod",
    "Movement",
    "Path",
    "RoundEnd",
    "RoundStart",
    "Settings",
    "Spawn",
    "Spawning",
    "Standing",
    "Steering",
    "Stopwatch",
    "Stroke",
    "Tap",
    "Walls",
    "World",
    "add_track",
    "clock_text",
    "player_emblem",
    "touching",
    "world",
]
