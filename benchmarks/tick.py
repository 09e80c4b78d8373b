"""The CPU time of a tick, without the network.

With 100 players and 500 bullets, ours is set beside plain esper. Among 5,000 bullets, a mod that
uses esper's own functions is set beside the same mod using `world()`.
"""

import random
import time
from collections.abc import Callable

from benchmarks.mods import sparks
from benchmarks.plain_esper import PlainGame
from server.testing import Sandbox
from server.testing.harness import Harness

PLAYERS, BULLETS = 100, 500
STORM_BOTS, STORM_BULLETS = 10, 5000
BATCHES = 10
Loop = Callable[[int], None]  # runs that many ticks


def milliseconds(ticks: int, *loops: Loop) -> list[float]:
    """For a tick of each. They take turns, so that a change in the machine's speed falls on all."""
    seconds = [0.0] * len(loops)
    for _ in range(BATCHES):
        for index, loop in enumerate(loops):
            began = time.process_time()
            loop(ticks // BATCHES)
            seconds[index] += time.process_time() - began
    return [round(each * 1000 / ticks, 3) for each in seconds]


def beside_plain_esper(seed: int) -> dict[str, float]:
    chance = random.Random(seed).uniform
    rules = {"bullets": BULLETS, "protection_seconds": 0}
    with Harness(seed=seed, settings={"eraser": rules}) as game:
        # Bots would add their thinking and lie dead for long, and clients would add the network.
        match, seats = game.match, [game.seat_dummy() for _ in range(PLAYERS)]

        def play(ticks: int) -> None:
            for _ in range(ticks):
                match.step()
                seat = seats[match.world.tick % PLAYERS]
                match.restart(seat)
                match.inputs.hold(seat.id, chance(-1, 1), chance(-1, 1))

        ours, plain = milliseconds(3000, play, PlainGame(PLAYERS, BULLETS, seed).run)
    return {"tick_ms": ours, "plain_esper_tick_ms": plain}


def storm(seed: int, through_esper: bool) -> Sandbox:
    settings = {"eraser": {"bullets": STORM_BULLETS}, "sparks": {"through_esper": through_esper}}
    return Sandbox([sparks], settings=settings, bots=STORM_BOTS, seed=seed)


def with_a_mod(seed: int) -> dict[str, float]:
    with storm(seed, through_esper=True) as first, storm(seed, through_esper=False) as second:
        loops: list[Loop] = [lambda n: first.run(ticks=n), lambda n: second.run(ticks=n)]
        for loop in loops:
            loop(sparks.ALIGHT // sparks.SPARKS_A_TICK)  # until it deletes as many as it makes
        by_esper, by_world = milliseconds(300, *loops)
    return {
        "esper_mod_tick_ms": by_esper,
        "world_mod_tick_ms": by_world,
        "esper_mod_ratio": round(by_esper / by_world, 2),
    }


def run(seed: int) -> dict[str, float]:
    return beside_plain_esper(seed) | with_a_mod(seed)
