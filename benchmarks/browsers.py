"""The browser's own netcode in Node, playing on a Harness in virtual time."""

import json
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

from benchmarks.ghosts import Sighting
from game.client.net.channel import Channel, Kind
from game.client.net.session import Stick
from netcode.basics import TICK_SECONDS
from netcode.protocol import commands, messages
from netcode.transport.conditioner import Conditions
from server.matches.seat import Seat
from server.testing.harness import Harness, place_after

FRAME_TICKS = 2  # a 60 Hz screen


class Frame(NamedTuple):
    tick: float = 0.0
    place: complex = 0j  # of the own entity
    hit: bool = False
    corrections: int | None = None  # None while it does not predict
    places: Mapping[int, complex] = {}  # by id, if they are asked for


class Browser:
    def __init__(self, number: int, channel: Channel, game: Harness) -> None:
        self.number, self.channel, self._game = number, channel, game
        self.stick, self.frame = Stick(), Frame()
        self.hidden = False  # a hidden tab hears the server, and draws nothing
        self.predicts = True
        self.place: Any = None

    @property
    def seat(self) -> Seat:
        return self._game.room.seats[self.place["seat"]]


class Browsers:
    def __init__(self, game: Harness, lists_places: bool = False) -> None:
        self._game, self._lists_places = game, lists_places
        self._browsers: list[Browser] = []
        self._node = subprocess.Popen(
            ["node", Path(__file__).with_suffix(".js")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._node.communicate()

    def join(self, name: str, conditions: Conditions, predicts: bool = True) -> Browser:
        browser = Browser(len(self._browsers), self._game.open_channel(conditions), self._game)
        browser.channel.poll(self._game.ticks * TICK_SECONDS)
        browser.predicts = predicts
        hello = commands.Hello(messages.VERSION, name)
        for command in hello, commands.JoinRoom(self._game.room.code):
            browser.channel.send(messages.encode(command))
        self._browsers.append(browser)
        return browser

    def step(self) -> list[Browser]:
        """One tick of the server. Returns those that then drew a frame."""
        self._game.run(ticks=1)
        ticks, now = self._game.ticks, self._game.ticks * TICK_SECONDS
        news = [call for browser in self._browsers for call in self._news(browser, now)]
        due = [
            each for each in self._browsers[ticks % FRAME_TICKS :: FRAME_TICKS] if not each.hidden
        ]
        frames = [
            [each.number, "frame", now, each.stick._asdict(), self._lists_places] for each in due
        ]
        for browser, drawn in zip(due, self._call(news + frames)[len(news) :], strict=True):
            if drawn:
                place = complex(drawn["x"], drawn["y"])
                places = {id_: complex(*at) for id_, at in drawn["drawn"]}
                browser.frame = Frame(
                    drawn["tick"], place, drawn["hit"], drawn["corrections"], places
                )
                if drawn["packet"]:
                    browser.channel.send(bytes.fromhex(drawn["packet"]))
        return due

    def run(self, seconds: float) -> None:
        for _ in range(round(seconds / TICK_SECONDS)):
            self.step()

    def sightings(self, browser: Browser, row: int) -> list[Sighting]:
        (frames,) = self._call([[browser.number, "sightings", row]])
        return [
            Sighting(
                each["tick"],
                complex(each["x"], each["y"]),
                each["radius"],
                complex(*each["place"]) if "place" in each else None,
            )
            for each in frames
        ]

    def _news(self, browser: Browser, now: float) -> list[list[object]]:
        calls: list[list[object]] = []
        for kind, data in browser.channel.poll(now):
            if kind is not Kind.MESSAGE:
                continue
            if isinstance(data, bytes):
                calls.append([browser.number, "snapshot", data.hex(), now])
            elif (notice := json.loads(data)["data"])["command"] == "scene":
                notice["predictable"] &= browser.predicts
                calls.append([browser.number, "scene", notice])
            else:
                browser.place = place_after(browser.place, notice)
        return calls

    def _call(self, calls: list[list[object]]) -> list[Any]:
        assert self._node.stdin and self._node.stdout
        print(json.dumps(calls), file=self._node.stdin, flush=True)
        results: list[Any] = json.loads(self._node.stdout.readline())
        return results
