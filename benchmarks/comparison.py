"""Plays loads on our server, and in turn on that of another checkout."""

import asyncio
import functools
import json
import statistics
from collections.abc import Callable, Coroutine, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.serving import OURS, Server

AGAINST = "against_"  # begins the keys of the other checkout's figures


class Scene(NamedTuple):
    load: Callable[[Server, int], Coroutine[None, None, dict[str, float]]]  # takes the seed
    settings: str = ""

    def play(self, checkout: Path, seed: int) -> dict[str, float]:
        """On a fresh server."""
        with Server(f"seed = {seed}\n{self.settings}", checkout) as server:
            return asyncio.run(self.load(server, seed))


class Plan(NamedTuple):
    seed: int = 1
    against: Path | None = None
    runs: int = 1


def medians(runs: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """Of each key. A load has held only if it held in every run."""
    found = {key: [each[key] for each in runs] for key in runs[0]}
    return {k: min(v) if k.endswith("held") else statistics.median_low(v) for k, v in found.items()}


def in_turn(
    plan: Plan, measure: Callable[[Path], dict[str, float]], prefix: str
) -> dict[str, float]:
    sides = [("", OURS), (AGAINST, plan.against)] if plan.against else [("", OURS)]
    runs: list[dict[str, float]] = []
    for _ in range(plan.runs):
        runs.append({})
        for side, checkout in sides:
            played = {side + prefix + key: value for key, value in measure(checkout).items()}
            print(json.dumps(played), flush=True)
            runs[-1] |= played
        sides.reverse()  # so that neither always goes first
    return medians(runs)


def play_scenes(scenes: Mapping[str, Scene], plan: Plan) -> dict[str, float]:
    """Each key begins with its scene's name. A ratio of cores is ours over the other's, and says
    little unless both held."""
    figures: dict[str, float] = {}
    with Server() as server:  # This one fills the cache of machine code.
        server.wait_until_quiet()
    for name, scene in scenes.items():
        figures |= in_turn(plan, functools.partial(scene.play, seed=plan.seed), f"{name}_")
        if plan.against:
            key = f"{name}_server_cores"
            figures[f"{name}_cores_ratio"] = round(figures[key] / figures[AGAINST + key], 2)
    return figures
