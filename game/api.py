"""All that a mod imports, beside `game.components`. docs/mod-api.md is the reference."""

from game.engine.canvas import Canvas
from game.engine.component import Component
from game.engine.events import Death, Hit, Join, Leave, RoundEnd, RoundStart, Spawn, Tap
from game.engine.mod import Mod
from game.engine.rules import Settings
from game.engine.world import World, world
from game.systems.ageing import Ageing
from game.systems.collision import Collision, touching
from game.systems.movement import Movement, Steering, Walls
from game.systems.spawning import BulletStorm, Spawning
from netcode.basics import TICK_RATE
from netcode.display import Alert, Backdrop, Decor, Gauge, Path, Stopwatch, Stroke
from game.palette import player_emblem
from netcode.display import Controls
from netcode.display import Standing

__all__ = [
    "TICK_RATE",
    "Ageing",
    "Alert", "Decor", "Gauge", "Path", "Stopwatch", "Stroke", "Tap", "player_emblem",
    "Backdrop",
    "BulletStorm",
    "Canvas",
    "Collision",
    "Component",
    "Controls",
    "Death",
    "Hit",
    "Join",
    "Leave",
    "Mod",
    "Movement",
    "RoundEnd",
    "RoundStart",
    "Settings",
    "Spawn",
    "Spawning",
    "Standing",
    "Steering",
    "Walls",
    "World",
    "touching",
    "world",
]
