"""The whole server, less its sockets and its clock: sessions, rooms, mods and gateways."""

import logging

import numpy as np

from game.engine.mods.loader import Loader
from game.files import SettingsError
from netcode.basics import TICK_RATE
from netcode.legacy import classic
from netcode.protocol.notices import Refusal
from server.cluster.interface import Cluster
from server.commands.password import Password
from server.commands.router import Router
from server.commands.tournaments import TournamentCommands
from server.gateways.ballgame import BallGameGateway
from server.gateways.boomcar.gateway import BoomCarGateway
from server.gateways.eraser import ClassicGateway
from server.gateways.native.gateway import NativeGateway
from server.rooms.arena import Arena
from server.rooms.lobby import LobbyRoom
from server.rooms.modes import ModeRegistry
from server.rooms.registry import RoomRegistry
from server.rooms.services import Services
from server.sessions.registry import SessionRegistry
from server.settings import Configuration
from server.storage.records import Records
from server.timers import Timers
from server.tournaments.registry import Store, TournamentRegistry
from server.transport.ports import Address, Datagrams

log = logging.getLogger(__name__)
CONTROL_SIZE = classic.CONTROL.size


class GameServer:
    def __init__(
        self,
        configuration: Configuration,
        loader: Loader,
        records: Records,
        udp: Datagrams,
        password: str,
        store: Store,
        cluster: Cluster,
    ) -> None:
        settings = configuration.server
        if settings.bots > settings.max_players:
            raise SettingsError(f"bots: {settings.bots} is more than max_players")
        modes, random = ModeRegistry(configuration, loader), np.random.default_rng(settings.seed)
        services = self.services = Services(modes, records, Timers(), random, cluster)
        self.sessions = SessionRegistry(services.timers, settings.max_players, cluster.url)
        self.arena = Arena(services, settings.mode, settings.max_players)
        for _ in range(settings.bots):
            self.arena.add_bot()
        self.tournaments = TournamentRegistry(services, self.sessions, store)
        self.rooms = RoomRegistry(services, self.arena, settings.max_rooms, self.tournaments.get)
        guard = Password(password, services.timers)
        steward = TournamentCommands(self.tournaments, self.rooms, self.sessions, guard, cluster)
        router = Router(services, self.rooms, self.tournaments, steward)
        period = TICK_RATE // settings.snapshot_rate
        self.classic = ClassicGateway(self.sessions, self.arena, records, udp, period)
        self.native = NativeGateway(self.sessions, router, services, udp, period)
        self.ball_game = BallGameGateway(self.sessions, router, self.rooms, services)
        self.boom_car = BoomCarGateway(self.sessions, router, self.tournaments, services.timers)

    def receive(self, datagrams: list[tuple[bytes, Address]]) -> None:
        controls = [each for each in datagrams if len(each[0]) == CONTROL_SIZE]
        if controls:
            self.classic.steer(controls)
        if len(controls) < len(datagrams):
            self.native.receive_datagrams([d for d in datagrams if len(d[0]) != CONTROL_SIZE])

    def tick(self) -> None:
        contain = self.services.faults.contain
        for work in (self.services.timers.advance, self.native.before_tick):
            contain(work)
        for room in list(self.services.playing):
            contain(room.step)
        for gateway in (self.classic, self.native, self.ball_game, self.boom_car):
            contain(gateway.after_tick)

    @property
    def is_mid_round(self) -> bool:
        return any(not room.setup.endless for room in self.services.playing)

    def reload_mods(self) -> None:
        modes = self.services.modes
        if not modes.reload():
            return
        for room in {*self.rooms, *self.services.playing}:
            if room.setup.mode in modes.catalog.modes:
                if room.match:
                    room.match.follow(modes)
            elif isinstance(room, LobbyRoom):
                room.setup = modes.set_up("eraser")
                room.stop()
            else:
                log.error("No mod has the mode %s any more: its rules stay", room.setup.mode)
        for session in self.sessions:
            session.tell(modes.games)

    def close(self) -> None:
        """Events stay stored as they are, and all who follow them keep trying to come back."""
        waiting = {session for session in self.sessions if session.event and session.has_lobby}
        for event in self.tournaments.every():
            event.suspend()
        for session in self.sessions:
            if session not in waiting:
                session.tell(Refusal("ERR_SERVER_STOPPED", final=True))
            self.sessions.dismiss(session)
        for room in self.rooms:
            self.rooms.remove(room)
