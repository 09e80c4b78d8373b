"""Judges deaths: a ghost is one that the player's own screen did not show coming.

A death's miss is the gap that the screen showed between ball and bullet, or 0 if they touched.
A bullet that the client did not have makes a ghost, but has no gap: such deaths are counted apart,
and are left out of the median and the 95th percentile.

To fit a minute, life is made short: a small map, thick with bullets, and brief protection.
"""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future
from typing import NamedTuple

from benchmarks.gaps import percentile

SHORT_LIVES = {
    "width": 600,
    "height": 600,
    "bullets": 100,
    "spawn_margin": 0,
    "protection_seconds": 0.55,
}
PLAYERS, HUGGERS = 12, 4
SETTLING_TICKS = 240  # a new client sets its clock, which normal spawn protection would cover
GHOST_GAP = 2.0
UNSEEN = math.inf  # the miss of a bullet that the client did not have


class Sighting(NamedTuple):
    """What one frame showed. Places are x + yj."""

    tick: float
    ball: complex
    radius: float
    bullet: complex | None


def miss(sightings: Sequence[Sighting], tick: int, bullet_radius: float) -> float:
    """By the first frame that showed the tick of the death, or else by the last."""
    pairs = itertools.pairwise(sightings)
    before, frame = next((p for p in pairs if p[1].tick >= tick), (sightings[-1], sightings[-1]))
    if frame.bullet is None:
        return UNSEEN
    offset = frame.bullet - frame.ball
    if before.bullet is not None and before.tick < tick <= frame.tick:
        # The tick fell between two frames, and so does what the eye saw.
        earlier = before.bullet - before.ball
        offset += (earlier - offset) * (frame.tick - tick) / (frame.tick - before.tick)
    return max(0.0, abs(offset) - frame.radius - float(bullet_radius))


def figures(runs: Mapping[str, Iterable[Future[list[float]]]]) -> dict[str, float]:
    """Of the misses of some runs, by the prefix of their keys."""
    found: dict[str, float] = {}
    for prefix, parts in runs.items():
        misses = [each for part in parts for each in part.result()]
        seen = [each for each in misses if each != UNSEEN]
        ghosts = sum(each > GHOST_GAP for each in misses)
        found[f"{prefix}deaths"] = len(misses)
        found[f"{prefix}ghost_percent"] = round(100 * ghosts / len(misses), 2)
        found[f"{prefix}miss_median_px"] = round(percentile(seen, 50), 1)
        found[f"{prefix}miss_p95_px"] = round(percentile(seen, 95), 1)
        found[f"{prefix}unseen_deaths"] = len(misses) - len(seen)
    return found
