"""Seconds from `python -m server` to a phone's first snapshot."""

import asyncio
import functools
import time
from pathlib import Path

from benchmarks.comparison import Plan, in_turn
from benchmarks.phone_crowd import PhoneCrowd
from benchmarks.serving import Server


async def first_snapshot(server: Server) -> float:
    async with PhoneCrowd(server) as crowd:
        await crowd.add("ARENA")
        await crowd.players[0].playing.wait()
        return time.perf_counter()


def start(checkout: Path, cached: bool) -> dict[str, float]:
    began = time.perf_counter()
    with Server("", checkout, cached) as server:
        seconds = asyncio.run(first_snapshot(server)) - began
        server.wait_until_quiet()
        megabytes = server.measure()["process_resident_memory_bytes"] / 1e6
    return {"seconds": round(seconds, 2), "server_mb": round(megabytes)}


def run(plan: Plan) -> dict[str, float]:
    for checkout in filter(None, [Path(__file__).parents[1], plan.against]):
        start(checkout, cached=True)  # so that its bytecode and its machine code are there
    first = in_turn(plan, functools.partial(start, cached=False), "first_")
    return first | in_turn(plan, functools.partial(start, cached=True), "cached_")
