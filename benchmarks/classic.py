"""What classic players cost in the arena, with real sockets. Each step has a fresh server."""

import asyncio
from functools import partial

from benchmarks.classic_crowd import ClassicCrowd
from benchmarks.comparison import Plan, Scene, play_scenes
from benchmarks.load import WARM_UP_SECONDS
from benchmarks.serving import Server

SECONDS = 10
JOINING_AT_ONCE = 20


async def arena(players: int, server: Server, seed: int) -> dict[str, float]:
    async with ClassicCrowd(server) as crowd:
        while missing := players - len(crowd.players):
            await asyncio.gather(*(crowd.add() for _ in range(min(missing, JOINING_AT_ONCE))))
        await asyncio.sleep(WARM_UP_SECONDS)
        return await crowd.measure(SECONDS, seed)


SCENES = {
    "players_100": Scene(partial(arena, 100)),
    "players_500": Scene(partial(arena, 500)),
    "players_1000": Scene(partial(arena, 1000)),
    "bullets_5000": Scene(partial(arena, 100), "[eraser]\nbullets = 5000"),
}


def run(plan: Plan) -> dict[str, float]:
    return play_scenes(SCENES, plan)
