"""The most native players that one default arena holds, in steps, with real sockets."""

import asyncio
import json

from benchmarks.crowd import Crowd
from benchmarks.serving import Server

STEPS = 300, 350, 400, 450, 550, 700, 1000
WARM_UP_SECONDS, SETTLE_SECONDS, SECONDS = 6, 1, 6  # the warm-up outlasts spawn protection
BUDGET_SECONDS = 44  # no step begins later than this


async def climb(server: Server, seed: int) -> dict[str, float]:
    crowd, clock = Crowd(server), asyncio.get_running_loop().time
    best: dict[str, float] = {}
    deadline = clock() + BUDGET_SECONDS
    for players in STEPS:
        newcomers = (crowd.add() for _ in range(players - len(crowd.players)))
        for player in await asyncio.gather(*newcomers):
            await player.say("join-room", code="arena")
        await asyncio.sleep(SETTLE_SECONDS if best else WARM_UP_SECONDS)
        figures = {"native_players": players, **await crowd.measure(SECONDS, seed)}
        print(json.dumps(figures), flush=True)
        held = (
            figures["held"]
            and figures["server_cores"] <= 1
            and figures["inputs_per_player_s"] >= 58
        )
        if held or not best:
            best = figures
        if not held or clock() > deadline:
            break
    await crowd.close()
    return best


def run(seed: int) -> dict[str, float]:
    with Server(f"seed = {seed}") as server:
        return asyncio.run(climb(server, seed))
