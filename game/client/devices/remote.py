"""An external controller, such as a Kinect bridge, that sends words over a WebSocket."""

import asyncio
import contextlib
import logging
from collections import deque

import aiohttp

from game.client.devices.actions import Reading, reading_of
from game.client.net.network import in_background

log = logging.getLogger(__name__)
ACTIONS = {"left": "left", "right": "right", "turbo": "button1"}
RETRY_SECONDS, HEARTBEAT_SECONDS = 1, 2
LONGEST_MESSAGE = 1024


class Remote:
    def __init__(self, url: str) -> None:
        self._words: deque[str | None] = deque(maxlen=256)  # None: the connection ended
        self._held: set[str] = set()
        self._throttle = False
        self._task = in_background(self._listen(url))

    def read(self) -> Reading:
        tapped = set()
        while self._words:
            match (self._words.popleft() or "").split("_"):
                case ["kinect", "mode"]:
                    self._throttle = True
                case ["continue"]:
                    self._held -= {"left", "right"}
                case [name, "start"] if name in ACTIONS:
                    self._held.add(ACTIONS[name])
                    tapped.add(ACTIONS[name])
                case [name, "stop"] if name in ACTIONS:
                    self._held.discard(ACTIONS[name])
                case [""]:
                    self._held, self._throttle = set(), False
        return reading_of(self._held | tapped)._replace(pedal=self._throttle)

    def close(self) -> None:
        self._task.cancel()

    async def _listen(self, url: str) -> None:
        log.info("Waiting for the controller at %s", url)
        async with aiohttp.ClientSession() as http:
            while True:
                with contextlib.suppress(OSError, aiohttp.ClientError):
                    async with http.ws_connect(
                        url, heartbeat=HEARTBEAT_SECONDS, max_msg_size=LONGEST_MESSAGE
                    ) as socket:
                        log.info("The controller is connected")
                        async for message in socket:
                            if isinstance(message.data, str):
                                self._words += message.data.lower().split()
                    log.info("The controller has gone")
                self._words.append(None)
                await asyncio.sleep(RETRY_SECONDS)
