"""The Sandbox with its insides on show, for Eraser's own tests and benchmarks. Internal."""

import copy
from collections.abc import Iterable
from typing import Any, cast

import msgspec

from game.client.net.channel import Channel
from game.client.net.session import Session
from game.engine.mods.loader import Loader
from netcode.basics import TICK_SECONDS
from netcode.protocol import patches
from netcode.protocol.display import Standing
from netcode.transport.conditioner import Conditions
from server.core import GameServer
from server.matches.match import Match
from server.matches.seat import Seat
from server.people import session as sessions
from server.rooms.room import Room
from server.storage.store import Store
from server.testing.sandbox import Client, ModSpec, Sandbox, SilentPeer
from server.transport.memory import MemoryChannel, NativeMemoryChannel


def place_after(place: Any, notice: dict[str, Any]) -> Any:
    """For a client that reads the protocol as plain JSON: its place, once it has had a notice."""
    if notice["command"] == "change":
        return patches.applied(place, msgspec.convert(notice["patch"], list[patches.Step]))
    return notice if notice["command"] == "place" else place


class HarnessClient(Client):
    @property
    def session(self) -> Session:
        return self._session

    @property
    def channel(self) -> MemoryChannel:
        return self._channel

    @property
    def loader(self) -> Loader:
        return self._loader

    @property
    def room(self) -> Room:
        return self._room

    @property
    def seat(self) -> Seat:
        return self._seat


class Harness(Sandbox):
    _client_kind = HarnessClient

    @property
    def server(self) -> GameServer:
        return self._server

    @property
    def room(self) -> Room:
        return self._room

    @property
    def match(self) -> Match:
        return self._match

    @property
    def password(self) -> str:
        return self._password

    @property
    def store(self) -> Store:
        return self._store

    @property
    def ticks(self) -> int:
        """Of the clock that the server and every client share."""
        return self._ticks

    def crash(self, mods: Iterable[ModSpec] = ()) -> None:
        """Starts another server on what this one has stored. No connection lives through it."""
        old, self._clients = self._server, []
        self._store = copy.deepcopy(self._store)
        old.close()
        self._server = self._start_server(self._load(mods))
        self._room = self._server.arena

    def records_of(self, room: Room) -> tuple[Standing, ...]:
        return self._server.services.records.scores.standings(room.board())

    def set_frame_ticks(self, ticks: int) -> None:
        """From one frame of a client to its next."""
        self._frame_ticks = ticks

    def connect(
        self,
        name: str,
        conditions: Conditions,
        mods: Iterable[ModSpec] = (),
        classic: bool = False,
        joins: bool = True,
    ) -> HarnessClient:
        """Unlike `join`, it does not run the clock."""
        return cast(HarnessClient, self._connect(name, conditions, mods, classic, joins))

    def open_channel(self, conditions: Conditions) -> Channel:
        """For a native client of one's own making."""
        port = next(self._ports)
        wire = NativeMemoryChannel(self._server, ("127.0.0.1", port))
        return self._condition(wire, conditions)

    def seat_dummy(self, name: str = "Player") -> Seat:
        """A person with no client, for when a crowd of real ones would be too slow."""
        session = sessions.Session(name, SilentPeer())
        session.person.name = name
        self._server.placement.join_room(session, self._room, name)
        assert session.seat
        return session.seat

    def change_port(self, client: HarnessClient, port: int) -> None:
        """As a router does when it forgets a mapping."""
        client.channel.address = client.channel.address[0], port
        self._by_address[client.channel.address] = client.channel

    def freeze(self, client: Client) -> None:
        """The client gets no more frames, as when its machine sleeps."""
        self._clients.remove(client)

    def thaw(self, client: Client) -> None:
        self._clients.append(client)

    def stall_server(self, ticks: int) -> None:
        """Time passes for the clients alone."""
        for _ in range(ticks):
            self._ticks += 1
            for client in self._clients:
                client._session.update(self._ticks * TICK_SECONDS, client._stick)
