"""What running races cost, and what waiting rooms add to an idle server."""

import asyncio

from benchmarks.crowd import Crowd
from benchmarks.load import WARM_UP_SECONDS
from benchmarks.serving import Server, cores

RACES, CARS, WAITING = 16, 8, 1000
SECONDS = 10  # the period of a WebSocket's heartbeat


async def races(server: Server, people: int, seed: int) -> dict[str, float]:
    """The other cars are bots."""
    crowd = Crowd(server)
    owners = []
    for _ in range(RACES):
        owners.append(owner := await crowd.add())
        await owner.say("create-room", mode="race")
        code = (await owner.room())["code"]
        for _ in range(people - 1):
            await (player := await crowd.add()).say("join-room", code=code)
            await player.room()
        for _ in range(CARS - people):
            await owner.say("add-bot")
    for player in crowd.players:
        player.driving = True
    for owner in owners:
        await owner.say("start-round")
    await asyncio.sleep(2)
    figures = await crowd.measure(SECONDS - 2, seed)
    rooms = [owner.place["room"] for owner in owners]
    assert all(room["phase"] == "playing" and len(room["members"]) == CARS for room in rooms)
    await crowd.close()
    return figures


async def waiting(server: Server) -> tuple[float, float]:
    async def idle_cores(seconds: float) -> float:
        before = await asyncio.to_thread(server.measure)
        await asyncio.sleep(seconds)
        return cores(before, await asyncio.to_thread(server.measure))

    crowd = Crowd(server)
    await asyncio.sleep(WARM_UP_SECONDS)  # it compiles at first
    empty = await idle_cores(4)
    for _ in range(WAITING):
        await (owner := await crowd.add()).say("create-room", mode="race")
    await owner.room()
    full = await idle_cores(SECONDS + 1)
    assert server.measure()["eraser_rooms"] == WAITING + 1
    await crowd.close()
    return empty, full


def run(seed: int) -> dict[str, float]:
    settings = f"seed = {seed}\n[race]\ncountdown_seconds = 0"
    with Server(settings) as server:
        people = asyncio.run(races(server, CARS, seed))
    with Server(settings) as server:
        bots = asyncio.run(races(server, 1, seed))
    with Server(settings) as server:
        empty, full = asyncio.run(waiting(server))
    shown = "held", "tick_hz", "gap_p99_ms", "server_cores"
    return {
        "races": RACES,
        "cars": CARS,
        **{f"{name}_with_1_person_7_bots": bots[name] for name in shown},
        **{f"{name}_with_8_people": people[name] for name in shown},
        "waiting_rooms": WAITING,
        "idle_cores": empty,
        "waiting_rooms_core_percent": round(100 * (full - empty), 1),
    }
