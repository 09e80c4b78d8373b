"""What a mod for Race imports, beside `game.api`."""

from game.modes.race.for_mods import boost, is_racing, progress, track_point

__all__ = ["boost", "is_racing", "progress", "track_point"]
