"""The real server and real clients in one process, on a clock that a test steps."""

import itertools
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from game.client.net.channel import Channel, ConditionedChannel
from game.client.net.classic_session import ClassicSession
from game.client.net.native_session import NativeSession
from game.client.net.session import Session, Stick
from game.engine.mods.loader import Loader
from game.engine.world.world import Part, World
from game.loading import load_mods
from netcode.basics import TICK_RATE, TICK_SECONDS
from netcode.protocol import commands
from netcode.protocol.display import HudValue, Standing
from netcode.protocol.notices import Notice
from netcode.transport.conditioner import Conditions
from server import settings as server_settings
from server.cluster.interface import Cluster
from server.core import GameServer
from server.host.password import make_password
from server.host.preferences import HostFile
from server.matches.match import Match
from server.matches.seat import Seat
from server.people import session as sessions
from server.rooms.lobby import LobbyRoom
from server.rooms.room import Room
from server.storage.store import Store
from server.transport.memory import ClassicMemoryChannel, MemoryChannel, NativeMemoryChannel
from server.transport.ports import Address, Datagrams

ModSpec = str | Path | ModuleType
JOIN_SECONDS = 10


class SilentPeer:
    """Someone who is connected, and has no client."""

    has_lobby = True

    def tell(self, notice: Notice) -> None:
        pass

    def refresh(self) -> None:
        pass


class Client:
    """One player. `world` is what their screen shows; `entity` and `get` are the server's."""

    def __init__(
        self, server: GameServer, session: Session, channel: MemoryChannel, loader: Loader
    ) -> None:
        self._server, self._session, self._channel, self._loader = server, session, channel, loader
        self._stick = Stick()

    @property
    def _seat(self) -> Seat:
        return self._room.seats[self._session.player_id]

    @property
    def _room(self) -> Room:
        room = self._session.place.room
        return self._server.rooms.find(room.code) if room else self._server.arena

    @property
    def entity(self) -> int:
        """Their present life, in the server's world."""
        return self._seat.entity

    @property
    def alive(self) -> bool:
        return self._seat.death is None

    @property
    def world(self) -> World:
        self._session.shown.world.store.activate()
        return self._session.shown.world

    @property
    def hud(self) -> dict[str, HudValue]:
        return self._session.shown.hud.values

    @property
    def question(self) -> str | None:
        return self._session.shown.hud.question.text if self._session.shown.hud.question else None

    @property
    def choices(self) -> tuple[str, ...]:
        """The labels of that question's buttons."""
        question = self._session.shown.hud.question
        return question.answers if question else ()

    @property
    def whose_turn(self) -> str | None:
        turn = self._session.shown.hud.turn
        return turn.name if turn else None

    @property
    def strokes(self) -> list[list[tuple[int, int]]]:
        """The points of each, in the drawing that they see."""
        return [stroke.points for stroke in self._session.shown.sketch.strokes]

    @property
    def sounds(self) -> list[str]:
        """The last that they were told to play."""
        return list(self._session.shown.sounds)

    @property
    def music(self) -> str | None:
        return self._session.shown.hud.music

    @property
    def ranking(self) -> tuple[Standing, ...]:
        return self._session.shown.board.rows

    @property
    def mispredictions(self) -> int:
        return self._session.link_report().mispredictions or 0

    def get(self, kind: type[Part]) -> Part:
        """A component of their entity on the server. Change it to set up a test."""
        return _match_in(self._room).world.get(self.entity, kind)

    def steer(self, x: float, y: float, buttons: int = 0) -> None:
        """Holds the stick and the buttons until the next call."""
        self._stick = Stick(x, y, buttons, self._stick.aim)

    def aim(self, angle: float) -> None:
        self._stick = self._stick._replace(aim=angle)

    def answer(self, index: int | str) -> None:
        """Presses a question's button, by its index or its label, or types a text."""
        self._session.answer(self.choices.index(index) if index in self.choices else index)

    def tap(self, x: float, y: float) -> None:
        self._session.command(commands.Tap(x, y))

    def draw(self, *points: tuple[int, int]) -> None:
        """One stroke, through these places on the map."""
        sketch = self._session.shown.sketch
        sketch.press(self._session.player_id, ink=0, width=0)
        for point in points:
            sketch.move(point)
        sketch.lift()

    def restart(self) -> None:
        self._session.restart()


class Sandbox:
    """`mods` are paths, or modules that you have imported. `settings` is what a host would write
    in the TOML file. While `strict`, a mod that fails to load or raises fails the test.
    Unless `endless`, players wait in a room, with these `choices`, until `start` is called."""

    _client_kind = Client

    def __init__(
        self,
        mods: Iterable[ModSpec] = (),
        *,
        mode: str = "eraser",
        settings: Mapping[str, Any] | None = None,
        bots: int = 0,
        seed: int = 1,
        strict: bool = True,
        endless: bool = True,
        choices: Mapping[str, str] | None = None,
    ) -> None:
        self._strict = strict
        self._seed = seed
        self._ticks = 0
        self._frame_ticks = 1  # from one frame of a client to its next
        self._clients: list[Client] = []
        self._ports = itertools.count(1024)
        self._by_address: dict[Address, MemoryChannel] = {}
        chosen = {"mode": mode, "bots": bots, "seed": seed} if endless else {"seed": seed}
        self._configuration = server_settings.configure(chosen, settings or {})
        self._password, self._store, self._host_file = make_password(), Store(), HostFile()
        self._server = self._start_server(self._load(mods))
        self._room: Room = self._server.arena
        if not endless:
            self._room = self._server.rooms.create(
                LobbyRoom, self._server.services.modes.set_up(mode, choices or {}, in_event=True)
            )
            for _ in range(bots):
                self._room.add_bot()
        # Or it would rest, or expire, while it has no players.
        self._server.placement.watch_room(sessions.Session("", SilentPeer()), self._room)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def world(self) -> World:
        """The server's. Asking for it also makes it the one that esper's functions see."""
        self._match.world.store.activate()
        return self._match.world

    @property
    def results(self) -> tuple[Standing, ...]:
        """Of the round that `start` began. Empty until it is over."""
        return self._room.results

    def join(
        self,
        name: str = "Player",
        *,
        mods: Iterable[ModSpec] = (),
        lag: float = 0,
        loss: float = 0,
    ) -> Client:
        """Adds a client, with no mods unless given, and runs until it has settled in. `lag` is the
        round trip in milliseconds, and `loss` a percentage each way."""
        client = self._connect(name, Conditions(lag=lag, loss=loss), mods)
        session = client._session
        self.run_until(lambda: session.refusals or self._has_arrived(client), JOIN_SECONDS)
        if session.refusals:
            raise AssertionError(f"{name} was refused: {session.refusals[0].key}")
        self.run(seconds=0.1 + 2 * lag / 1000)
        return client

    def start(self) -> None:
        """Starts a round, and runs until every client shows it."""
        self._room.start()
        self.run_until(lambda: all(map(self._has_arrived, self._clients)), JOIN_SECONDS)

    def leave(self, client: Client) -> None:
        self._clients.remove(client)
        client._session.close()

    def run(self, seconds: float = 0, *, ticks: int = 0) -> None:
        for _ in range(round(seconds * TICK_RATE) + ticks):
            self._tick()

    def run_until(self, condition: Callable[[], object], seconds: float = 30) -> None:
        """Raises AssertionError if the condition is still false after `seconds` of game time."""
        deadline = self._ticks + seconds * TICK_RATE
        while not condition():
            if self._ticks >= deadline:
                raise AssertionError(f"still not true after {seconds} s")
            self._tick()

    def close(self) -> None:
        for client in list(self._clients):
            self.leave(client)
        self._server.close()

    @property
    def _match(self) -> Match:
        return _match_in(self._room)

    def _start_server(self, loader: Loader) -> GameServer:
        udp = Datagrams(self._send_datagrams, 1)
        return GameServer(
            self._configuration,
            loader,
            self._store,
            self._host_file,
            udp,
            self._password,
            Cluster(),
        )

    def _has_arrived(self, client: Client) -> bool:
        return (
            client._session.shown.playing if self._room.match else bool(client._session.place.room)
        )

    def _tick(self) -> None:
        self._ticks += 1
        self._server.tick()
        if error := self._server.services.faults.first:
            raise error
        for client in self._clients[self._ticks % self._frame_ticks :: self._frame_ticks]:
            client._session.update(self._ticks * TICK_SECONDS, client._stick)
        if self._strict:
            matches = (room.match for room in self._server.census.rooms_and_heats())
            served = (match.world for match in matches if isinstance(match, Match))
            for world in (*served, *(client._session.shown.world for client in self._clients)):
                if world.faults:
                    raise world.faults[0]

    def _connect(
        self,
        name: str,
        conditions: Conditions,
        mods: Iterable[ModSpec] = (),
        classic: bool = False,
        joins: bool = True,
    ) -> Client:
        address = "127.0.0.1", next(self._ports)
        wire: ClassicMemoryChannel | NativeMemoryChannel = (
            ClassicMemoryChannel(self._server, address, name)
            if classic
            else NativeMemoryChannel(self._server, address)
        )
        channel, loader = self._condition(wire, conditions), self._load(mods, on_server=False)
        kind = ClassicSession if classic else NativeSession
        client = self._client_kind(
            self._server, kind(channel, name, "memory", loader.catalog), wire, loader
        )
        if joins:
            client._session.command(commands.JoinRoom(self._room.code))
        self._clients.append(client)
        return client

    def _condition(
        self, wire: ClassicMemoryChannel | NativeMemoryChannel, conditions: Conditions
    ) -> Channel:
        self._by_address[wire.address] = wire
        return ConditionedChannel(wire, conditions, self._seed * 100_000 + 2 * wire.address[1])

    def _send_datagrams(self, datagrams: Iterable[tuple[bytes, Address]]) -> None:
        for datagram, address in datagrams:
            if (wire := self._by_address.get(address)) and wire.address == address:
                wire.receive_datagram(datagram)

    def _load(self, mods: Iterable[ModSpec], on_server: bool = True) -> Loader:
        paths = (Path(str(m.__file__) if isinstance(m, ModuleType) else m) for m in mods)
        games = map(Path, self._configuration.server.games if on_server else ())
        loader = load_mods(paths, installed=False, options_on=True, games=games)
        if self._strict and loader.problems:
            raise AssertionError("\n".join(loader.problems.values()))
        return loader


def _match_in(room: Room) -> Match:
    if not isinstance(room.match, Match):
        raise AssertionError("no round is being played: call start()")
    return room.match
