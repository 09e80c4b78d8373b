"""Plays loads on our server, and in turn on that of another checkout."""

import asyncio
import json
from collections.abc import Callable, Coroutine, Mapping
from pathlib import Path
from typing import NamedTuple

from benchmarks.serving import OURS, Server

AGAINST = "against_"  # begins the keys of the other checkout's figures


class Scene(NamedTuple):
    load: Callable[[Server, int], Coroutine[None, None, dict[str, float]]]  # takes the seed
    settings: str = ""

    def play(self, checkout: Path, seed: int, prefix: str = "") -> dict[str, float]:
        """On a fresh server."""
        with Server(f"seed = {seed}\n{self.settings}", checkout) as server:
            figures = asyncio.run(self.load(server, seed))
        return {prefix + key: value for key, value in figures.items()}


def play_scenes(scenes: Mapping[str, Scene], seed: int, against: Path | None) -> dict[str, float]:
    """Each key begins with its scene's name. A ratio of cores is ours over the other's, and says
    little unless both held."""
    figures: dict[str, float] = {}
    sides = [("", OURS), (AGAINST, against)] if against else [("", OURS)]
    for name, scene in scenes.items():
        for side, checkout in sides:
            played = scene.play(checkout, seed, f"{side}{name}_")
            print(json.dumps(played), flush=True)
            figures |= played
        sides.reverse()  # so that neither always goes first
        if against:
            key = f"{name}_server_cores"
            figures[f"{name}_cores_ratio"] = round(figures[key] / figures[AGAINST + key], 2)
    return figures
