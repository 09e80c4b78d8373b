"""Bullets that come near a player turn pink and curve after them."""

from game.api import Mod, Settings, touching, world
from game.components import Bullet, Look, Player, Position, State, Status, Velocity

PINK = 0xFF3D8B


class HomingSettings(Settings):
    sight: float = 160.0  # pixels
    turn: float = 0.9  # radians a second


def bullets_near_players(sight: float) -> dict[int, list[int]]:
    """The players that each bullet can see. There are 500 bullets, so this uses rows for speed."""
    bullets = world().rows(Bullet, Position, Look, Velocity)
    players = world().rows(Player, Position, Look, Status)
    bullets, players = touching(bullets, players, sight)
    seen: dict[int, list[int]] = {}
    for bullet, player in zip(world().entities(bullets), world().entities(players), strict=True):
        if world().get(player, Status).state == State.NORMAL:
            seen.setdefault(bullet, []).append(player)
    return seen


def home_in(dt: float) -> None:
    settings = world().settings(HomingSettings)
    for bullet, players in bullets_near_players(settings.sight).items():
        position, velocity = world().get(bullet, Position), world().get(bullet, Velocity)
        places = [world().get(player, Position) for player in players]
        target = min(places, key=position.distance_to)
        off_course = velocity.angle_to(target - position)
        most = settings.turn * dt
        velocity.set(velocity.rotated(min(max(off_course, -most), most)))
        world().get(bullet, Look).colour = PINK


def setup(mod: Mod) -> None:
    mod.add_settings(HomingSettings)
    mod.add_system(home_in, mode="eraser")
