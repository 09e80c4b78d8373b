"""The most native players that one default arena holds, in steps, with real sockets."""

import asyncio
import json

from benchmarks.comparison import Plan, Scene, in_turn, play_scenes
from benchmarks.crowd import Crowd
from benchmarks.load import WARM_UP_SECONDS
from benchmarks.serving import Server

STEPS = 300, 350, 400, 450, 550, 700, 1000
SETTLE_SECONDS, SECONDS = 1, 6
BUDGET_SECONDS = 44  # no step begins later than this
EASY_PLAYERS, EASY_SECONDS = 150, 10  # a load that both of two servers hold, to compare their cost


async def fill(crowd: Crowd, players: int) -> None:
    newcomers = (crowd.add() for _ in range(players - len(crowd.players)))
    for player in await asyncio.gather(*newcomers):
        await player.say("join-room", code="arena")


async def climb(server: Server, seed: int) -> dict[str, float]:
    crowd, clock = Crowd(server), asyncio.get_running_loop().time
    best: dict[str, float] = {}
    deadline = clock() + BUDGET_SECONDS
    for players in STEPS:
        await fill(crowd, players)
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


async def easy_load(server: Server, seed: int) -> dict[str, float]:
    async with Crowd(server) as crowd:
        await fill(crowd, EASY_PLAYERS)
        await asyncio.sleep(WARM_UP_SECONDS)
        return await crowd.measure(EASY_SECONDS, seed)


def run(plan: Plan) -> dict[str, float]:
    # The best steps may differ in players, so their cores have no ratio.
    figures = in_turn(plan, lambda checkout: Scene(climb).play(checkout, plan.seed), "")
    if plan.against:
        figures |= play_scenes({f"players_{EASY_PLAYERS}": Scene(easy_load)}, plan)
    return figures
