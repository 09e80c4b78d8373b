"""Stand-ins for pupils' tabs. Each runs the worker's own code, in this Python."""

import asyncio
import json
import tempfile
from multiprocessing.queues import Queue
from pathlib import Path
from typing import Any

import aiohttp

from netcode.compiled import kernel, machine_code
from server.worker.compiling import RemoteCompiler
from server.worker.runner import Runner


async def ask(http: aiohttp.ClientSession, url: str, token: str, method: str, body: object) -> Any:
    headers = {"Authorization": f"Bearer {token}"}
    async with http.request(method, url, json=body, headers=headers) as response:
        response.raise_for_status()
        return await response.json()


def run_tabs(url: str, tokens: list[str], starter: str, ready: "Queue[str]") -> None:
    """Until the server stops. Each token is put in `ready` once its room takes guests."""

    async def run_all() -> None:
        async with aiohttp.ClientSession() as http:
            await asyncio.gather(*(_run_tab(http, url, token, starter, ready) for token in tokens))

    kernel.compile_all_soon()
    machine_code.finish()
    asyncio.run(run_all())


async def _run_tab(
    http: aiohttp.ClientSession, url: str, token: str, starter: str, ready: "Queue[str]"
) -> None:
    projects = f"{url}/studio/api/projects"
    project = (await ask(http, projects, token, "POST", {"starter": starter, "title": "A"}))["id"]
    content = (await ask(http, f"{projects}/{project}", token, "GET", None))["content"]
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(Path(folder), RemoteCompiler(lambda module: None))
        async with http.ws_connect(f"{url}/studio/tab") as socket:
            await socket.send_json({"command": "hello", "token": token})
            await socket.send_json({"command": "run", "project": project, "content": content})
            async for message in socket:
                if isinstance(message.data, bytes):
                    await socket.send_bytes(message.data[:4] + runner.handle(message.data[4:]))
                elif json.loads(message.data)["command"] == "ran":
                    await socket.send_json({"command": "invite"})
                    ready.put(token)
