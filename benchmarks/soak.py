"""Ten minutes of joins, leaves, rooms, rounds and events on all four protocols.

Memory, descriptors and worlds are read each minute. The first three are the warm-up, in which the
seats of dropped players and the lingering rooms build up to their steady number.
"""

import asyncio
import json
import random
import socket
from collections.abc import Awaitable, Callable

from benchmarks.crowd import Crowd
from benchmarks.serving import Server

MINUTES, WARM_UP_MINUTES = 10, 3
SETTINGS = "bots = 5\n[paint]\nround_seconds = 1\n[race]\nround_seconds = 3\ncountdown_seconds = 0"


class Visitors:
    def __init__(self, server: Server, seed: int) -> None:
        self.crowd, self.visits = Crowd(server), 0
        self._server, self._random = server, random.Random(seed)

    async def repeat(self, visit: Callable[[], Awaitable[None]]) -> None:
        while True:
            await visit()
            self.visits += 1

    async def arena(self) -> None:
        await (player := await self.crowd.add()).say("join-room", code="arena")
        await self._linger()
        if self._random.random() < 0.5:
            await player.say("leave")
        await self.crowd.remove(player)

    async def room(self) -> None:
        owner, friend = await self.crowd.add(), await self.crowd.add()
        await owner.say("create-room", mode=self._random.choice(["eraser", "paint", "race"]))
        await friend.say("join-room", code=(await owner.room())["code"])
        for command in ("add-bot", "start-round", "start-round", "leave"):
            await owner.say(command)
            await self._linger()
        await friend.say("leave")
        for player in (owner, friend):
            await self.crowd.remove(player)

    async def classic(self) -> None:
        _, writer = await asyncio.open_connection("127.0.0.1", self._server.port)
        with socket.socket(type=socket.SOCK_DGRAM) as udp:
            udp.bind(("127.0.0.1", 0))
            name = f"classic{self._random.randrange(10**6)}"
            writer.write(f"{name}\t{udp.getsockname()[1]}\nfull\n".encode())
            await self._linger()
        writer.close()

    async def ball_game(self) -> None:
        async with self.crowd.http.ws_connect(self._server.url) as page:
            await page.receive_json()
            await page.send_json({"method": "create"})
            await page.send_json(
                {"method": "join", "gameId": (await page.receive_json())["game"]["id"]}
            )
            await page.send_json({"method": "play", "ballId": 1})
            await self._linger()

    async def event(self) -> None:
        host = await self.crowd.add()
        await host.say("set-admin", password=self._server.password)
        plan = {"code": "soak", "name": "Soak", "rounds": [{"mode": "race", "seconds": 1}] * 2}
        await host.say("create-event", plan=plan)
        await host.say("fill-event", players=6)
        url = f"{self._server.url}/socket.io/?EIO=4&transport=websocket"
        async with self.crowd.http.ws_connect(url) as car:
            await car.send_str("40")
            await car.send_str('42["command",{"data":{"command":"join-event","code":"soak"}}]')
            for command in ("list-events", "game-start", "game-rise", "close-event", "leave"):
                await host.say(command)
                await asyncio.sleep(3 if command.startswith("game") else 0.2)
        await self.crowd.remove(host)

    async def _linger(self) -> None:
        await asyncio.sleep(self._random.uniform(0.1, 3))


async def soak(server: Server, seed: int) -> dict[str, float]:
    def read() -> dict[str, float]:
        figures = server.measure()
        return {
            "mb": round(figures["process_resident_memory_bytes"] / 1e6, 1),
            "fds": figures["process_open_fds"],
            "worlds": figures["eraser_worlds"],
        }

    idle, visitors, readings = read(), Visitors(server, seed), []
    visits = [visitors.arena, visitors.room, visitors.classic] * 6 + [visitors.ball_game] * 2
    tasks = [asyncio.create_task(visitors.repeat(visit)) for visit in (*visits, visitors.event)]
    for minute in range(1, MINUTES + 1):
        for failed in (await asyncio.wait(tasks, timeout=60, return_when="FIRST_EXCEPTION"))[0]:
            failed.result()
        readings.append(await asyncio.to_thread(read))
        print(json.dumps({"minute": minute, **readings[-1]}), flush=True)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    await visitors.crowd.close()
    await asyncio.sleep(62)  # until the last seats have been given up
    moments = {
        "idle": idle,
        "warm": readings[WARM_UP_MINUTES - 1],
        "last": readings[-1],
        "after": read(),
    }
    figures = {f"{name}_{when}": at[name] for name in idle for when, at in moments.items()}
    return {"minutes": MINUTES, "visits": visitors.visits, **figures}


def run(seed: int) -> dict[str, float]:
    with Server(f"seed = {seed}\n{SETTINGS}") as server:
        return asyncio.run(soak(server, seed))
