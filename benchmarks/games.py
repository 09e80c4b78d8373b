"""What each built-in game and each example costs, with 12 phones that steer and press."""

import asyncio
import json

from benchmarks.comparison import Plan, Scene, play_scenes
from benchmarks.phone_crowd import PhoneCrowd
from benchmarks.serving import OURS, Server

PHONES, WARM_UP_SECONDS, SECONDS = 12, 6, 5
BUILT_IN = "eraser", "paint", "race", "football", "doodle"
EXAMPLES = "four_in_a_row", "impostor", "platformer", "quiz", "shooter", "tag.py", "waves"


async def play(server: Server, seed: int) -> dict[str, float]:
    async with PhoneCrowd(server, presses=True) as crowd:
        for _ in range(PHONES):
            await crowd.add("ARENA")
        await asyncio.sleep(WARM_UP_SECONDS)
        server.wait_until_quiet()
        figures = await crowd.measure(SECONDS, seed)
    return {"server_cores": figures["server_cores"]}


def run(plan: Plan) -> dict[str, float]:
    scenes = {mode: Scene(play, f'mode = "{mode}"') for mode in BUILT_IN}
    for file in EXAMPLES:
        mode, path = file.removesuffix(".py"), json.dumps(str(OURS / "examples" / "mods" / file))
        scenes[mode] = Scene(play, f'mode = "{mode}"\nmods = [{path}]')
    return play_scenes(scenes, plan)
