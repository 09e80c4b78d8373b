"""What a hall of phones costs, in events and in the arena. Each scene has a fresh server."""

import asyncio
import json
import time
from functools import partial

from benchmarks.comparison import Plan, Scene, play_scenes
from benchmarks.load import WARM_UP_SECONDS
from benchmarks.phone_crowd import PhoneCrowd
from benchmarks.serving import OURS, Server

SECONDS = 10
JOINS_A_SECOND = 20  # much faster, and the server would merge news that a real hall gets apart
DEFAULT_EVENT, DEFAULT_RACES = "pipeline-of-richer-pay", 4
LARGE_EVENT, LARGE_RACES = "large", 14
# As it was first released, so that it shows what the engine gains, and not what the mod does.
SHOOTER = json.dumps(str(OURS / "tests/released/fe1e069/programs/examples/mods/shooter"))
LARGE_PLAN = {
    "code": LARGE_EVENT,
    "name": "Large",
    "max_players": 200,
    "rounds": [{"mode": "race", "groups": LARGE_RACES}],
}


async def gather(crowd: PhoneCrowd, phones: int, code: str) -> dict[str, float]:
    """One by one, since each newcomer to an event is news for all who are there."""
    began = time.monotonic()
    for joined in range(1, phones + 1):
        await crowd.add(code)
        await asyncio.sleep(began + joined / JOINS_A_SECOND - time.monotonic())
    await asyncio.sleep(1)
    return {"joining_mb": round(crowd.count_bytes() / 1e6, 2)}


async def play(crowd: PhoneCrowd, matches: int, seed: int) -> dict[str, float]:
    await asyncio.sleep(WARM_UP_SECONDS)
    async with asyncio.timeout(60):  # a server that lags takes longer over a countdown
        while any(phone.counting_down for phone in crowd.players):
            await asyncio.sleep(0.1)
    shown = {phone.match for phone in crowd.players}
    refusals = {key for phone in crowd.players for key in phone.refusals}
    if refusals or None in shown or len(shown) != matches:
        raise RuntimeError(f"not all play in {matches} matches: {shown}, refused: {refusals}")
    received, began = crowd.count_bytes(), time.monotonic()
    figures = await crowd.measure(SECONDS, seed)
    rate = (crowd.count_bytes() - received) / (time.monotonic() - began)
    return figures | {"kb_per_phone_s": round(rate / len(crowd.players) / 1000, 1)}


async def arena(phones: int, server: Server, seed: int) -> dict[str, float]:
    async with PhoneCrowd(server) as crowd:
        joining = await gather(crowd, phones, "ARENA")
        return await play(crowd, 1, seed) | joining


async def event(phones: int, code: str, races: int, server: Server, seed: int) -> dict[str, float]:
    async with PhoneCrowd(server) as crowd:
        admin = await crowd.connect()
        await admin.say("set-admin", password=server.password)
        if code == LARGE_EVENT:
            await admin.say("create-event", plan=LARGE_PLAN)
        await admin.say("follow-event", code=code)
        joining = await gather(crowd, phones, code)
        await admin.say("game-start", code=code)
        figures = await play(crowd, races, seed)
        await admin.close()
    return figures | joining


SCENES = {
    "event_60": Scene(partial(event, 60, DEFAULT_EVENT, DEFAULT_RACES)),
    "event_200": Scene(partial(event, 200, LARGE_EVENT, LARGE_RACES)),
    "arena_150": Scene(partial(arena, 150)),
    "arena_1": Scene(partial(arena, 1)),
    "shooter": Scene(partial(arena, 12), f'mode = "shooter"\nbots = 8\nmods = [{SHOOTER}]'),
}


def run(plan: Plan) -> dict[str, float]:
    return play_scenes(SCENES, plan)
