"""One stay on a server: reaching it, the session there, and leaving nothing behind."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from game.client.net import network
from game.client.net.address import Address
from game.client.net.channel import Channel, ConditionedChannel
from game.client.net.classic_session import ClassicSession
from game.client.net.downloads import Downloads
from game.client.net.native_session import NativeSession
from game.client.net.session import Session, Stick
from game.client.problem import Problem
from game.client.solo import SoloServer
from game.common.names import usable_name
from game.engine.mods.catalog import Catalog
from game.engine.mods.loader import Loader
from game.engine.mods.problems import ModProblems
from netcode.protocol.commands import (
    ARENA,
    AddBot,
    Command,
    CreateRoom,
    JoinRoom,
    SetAdmin,
    SetControls,
)
from netcode.protocol.display import Style
from netcode.transport.conditioner import Conditions

ARENA_BOTS, ROOM_BOTS = 20, 5


@dataclass(frozen=True)
class Options:
    loader: Loader
    conditions: Conditions | None = None
    classic_only: bool = False
    controller: str | None = None  # its WebSocket's address
    problems: ModProblems = field(default_factory=ModProblems)  # of this client's own mods
    admin_password: str = ""  # for the Host button, if the host has chosen one


def solo_games(catalog: Catalog) -> list[str]:
    modes = (catalog.mode(name, {}) for name in catalog.playable())
    return [mode.name for mode in modes if mode.bots or mode.min_players == 1]


class Connection:
    def __init__(
        self,
        address: Address,
        options: Options,
        commands: Sequence[Command] | None = None,
        solo: SoloServer | None = None,
    ) -> None:
        """`commands` are sent first. Without any, it leads to the address's room or the
        arena. With a `solo` server, only the address's name is used."""
        self.session: Session | None = None
        self.address, self.solo = address, solo
        self.token: str | None = None  # of a seat from an earlier connection
        self.style: Style | None = None
        self.downloads = Downloads()
        self._options = options
        self._commands = [JoinRoom(address.code or ARENA)] if commands is None else commands
        self._dialling = network.in_background(self._dial())
        self._is_paused = False

    @classmethod
    def alone(cls, name: str, options: Options, mode: str = "") -> "Connection":
        """A game that has something to choose begins in a lobby, and any other at once."""
        first = options.loader.catalog.playable()[0]
        catalog, address = options.loader.catalog, Address(name, "127.0.0.1", 0)
        if (mode := mode.strip().lower() or first) not in catalog.playable():
            raise Problem("solo.no_mode", mode=mode, modes=", ".join(catalog.playable()))
        rules = catalog.mode(mode, catalog.configure({}))
        if mode not in solo_games(catalog):
            raise Problem("solo.too_few", count=rules.min_players)
        places = rules.players_taken(rules.seats)
        rivals = min(places - 1, ARENA_BOTS) * (rules.bots and not rules.fill)
        built_in_options = catalog.optional.keys() - catalog.versions.keys()
        if not catalog.choices_of(mode).keys() - built_in_options:
            return cls(address, options, None, SoloServer(mode, options.loader.paths, rivals))
        commands: list[Command] = [CreateRoom(mode, usable_name(name, ()))]
        commands += [AddBot()] * min(rivals, ROOM_BOTS)
        return cls(address, options, commands, SoloServer(first, options.loader.paths, ARENA_BOTS))

    def wait_for_answer(self) -> None:
        """Raises Problem if the server cannot be reached."""
        self._dialling.result()

    def update(self, now: float, stick: Stick) -> None:
        """Raises Problem when the connection is over."""
        if self.session is None:
            if not self._dialling.done():
                return
            dialled = self._dialling.result()
            channel: Channel = dialled
            if self._options.conditions:
                channel = ConditionedChannel(channel, self._options.conditions)
            kind = ClassicSession if isinstance(dialled, network.ClassicChannel) else NativeSession
            catalog = self._options.loader.catalog
            self.session = kind(channel, self.address.name, self.address.place, catalog)
            self.session.token, self.session.password = self.token, self.address.password
            for command in self._commands:
                self.session.command(command)
        self.session.style = self.style
        if self.solo and not self.solo.running:
            raise Problem("solo.failed")
        self.session.update(now, stick)
        self.downloads.want(self.session.lobby.files, self.address)

    def pause_if_alone(self, paused: bool) -> None:
        """The player is the host of a solo server, and so may stop its play."""
        if self.solo and self.session and paused != self._is_paused:
            self._is_paused = paused
            self.session.command(SetAdmin(self.solo.login.password))
            self.session.command(SetControls(paused=paused))

    def close(self) -> None:
        self.downloads.close()
        if self.session:
            self.session.close()
        elif not self._dialling.cancel() and not self._dialling.exception():
            self._dialling.result().close()
        if self.solo:
            self.solo.stop()

    async def _dial(self) -> network.ClassicChannel | network.NativeChannel:
        if self.solo:
            self.address = self.address._replace(port=await asyncio.to_thread(self.solo.read_port))
        return await network.dial(self.address, self._options.classic_only)
