"""What a mod imports, beside `game.components` and `game.race`. See docs/mod-api.md."""

from game.engine.ecs.component import Component
from game.engine.ecs.resources import Resource
from game.engine.ecs.ruleset import Settings
from game.engine.ecs.timers import Timer
from game.engine.mods.mod import Mod
from game.engine.vector import Vector
from game.engine.world.canvas import Canvas
from game.engine.world.events import (
    Answer,
    Death,
    Done,
    Fire,
    Hit,
    Join,
    Leave,
    PlayStart,
    Press,
    Release,
    RoundEnd,
    RoundStart,
    Spawn,
    Tap,
)
from game.engine.world.level import Level, Tile
from game.engine.world.records import Replay
from game.engine.world.world import World, world
from game.kit.asking import ask_everyone, ask_player
from game.kit.bots import add_bot, add_urges, chase, flee, make_bot, wander
from game.kit.emblems import player_emblem
from game.kit.guns import add_guns
from game.kit.lifetimes import respawn
from game.kit.physics import add_physics
from game.kit.players import freeze, is_alive, name_of, players, unfreeze
from game.kit.scripts import add_script
from game.kit.tiles import is_solid
from game.kit.touches import on_touch
from game.kit.turns import Turn, turn_of, wait, wait_for
from game.systems.ageing import Ageing
from game.systems.collision import Collision
from game.systems.contact import touching
from game.systems.movement import Movement, Steering, Walls
from game.systems.spawning import BulletStorm, Spawning
from game.tracks.track import add_track
from netcode.basics import TICK_RATE
from netcode.protocol.display import (
    Alert,
    Backdrop,
    Controls,
    Decor,
    Gauge,
    Path,
    Perspective,
    Solid,
    Standing,
    Stopwatch,
    Stroke,
    clock_text,
)
from netcode.protocol.tiles import TileKind

__all__ = [
    "TICK_RATE",
    "Ageing",
    "Alert",
    "Answer",
    "Backdrop",
    "BulletStorm",
    "Canvas",
    "Collision",
    "Component",
    "Controls",
    "Death",
    "Decor",
    "Done",
    "Fire",
    "Gauge",
    "Hit",
    "Join",
    "Leave",
    "Level",
    "Mod",
    "Movement",
    "Path",
    "Perspective",
    "PlayStart",
    "Press",
    "Release",
    "Replay",
    "Resource",
    "RoundEnd",
    "RoundStart",
    "Settings",
    "Solid",
    "Spawn",
    "Spawning",
    "Standing",
    "Steering",
    "Stopwatch",
    "Stroke",
    "Tap",
    "Tile",
    "TileKind",
    "Timer",
    "Turn",
    "Vector",
    "Walls",
    "World",
    "add_bot",
    "add_guns",
    "add_physics",
    "add_script",
    "add_track",
    "add_urges",
    "ask_everyone",
    "ask_player",
    "chase",
    "clock_text",
    "flee",
    "freeze",
    "is_alive",
    "is_solid",
    "make_bot",
    "name_of",
    "on_touch",
    "player_emblem",
    "players",
    "respawn",
    "touching",
    "turn_of",
    "unfreeze",
    "wait",
    "wait_for",
    "wander",
    "world",
]
