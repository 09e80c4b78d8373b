"""The whole server, less its sockets and its clock, which `serve` adds."""

from pathlib import Path

import numpy as np

from game.common.files import SettingsError
from game.engine.mods.loader import Loader
from game.modes.paint import board as paint_board
from game.modes.race import telemetry
from netcode.basics import TICK_RATE
from netcode.compiled import kernel, machine_code
from netcode.legacy import classic
from netcode.protocol.notices import Refusal
from server.cluster.interface import Cluster
from server.commands.console import ConsoleCommands
from server.commands.rooms import RoomCommands
from server.commands.router import Router
from server.commands.tournaments import TournamentCommands
from server.gateways.ballgame import BallGameGateway
from server.gateways.boomcar.gateway import BoomCarGateway
from server.gateways.eraser import ClassicGateway
from server.gateways.native.gateway import NativeGateway
from server.gateways.studio import StudioGateway
from server.host.controls import HostControls
from server.host.network import Network
from server.host.password import Password
from server.host.preferences import HostFile
from server.people.admission import Admission
from server.people.arrivals import Arrivals
from server.people.census import Census
from server.people.gathering import Gathering
from server.people.guessing import Guessing
from server.people.moderation import Moderation
from server.people.placement import Placement
from server.people.sessions import SessionRegistry
from server.people.visibility import Visibility
from server.person_registry import People
from server.record_book import RecordBook
from server.rooms.arena import Arena
from server.rooms.modes import ModeRegistry
from server.rooms.registry import RoomRegistry
from server.rooms.services import Services
from server.settings import Configuration
from server.sharing import UNDONE_SECONDS, Sharing
from server.storage.memories import memories_in
from server.storage.store import Store
from server.tournaments.registry import TournamentRegistry
from server.transport.ports import Address, Datagrams

CONTROL_SIZE = classic.CONTROL.size


class GameServer:
    def __init__(
        self,
        configuration: Configuration,
        loader: Loader,
        store: Store,
        host_file: HostFile,
        udp: Datagrams,
        password: str,
        cluster: Cluster,
        patience: float | None = None,
        solo: bool = False,
    ) -> None:
        """It waits `patience` seconds at most for its machine code, and is slow without it."""
        settings = configuration.server
        if settings.bots > settings.max_players:
            raise SettingsError(f"bots: {settings.bots} is more than max_players")
        modes = ModeRegistry(configuration, loader)
        kernel.compile_all_soon()
        machine_code.finish(patience)
        people = People(store, UNDONE_SECONDS if cluster.url else 0)
        records, random = RecordBook(store, people, solo), np.random.default_rng(settings.seed)
        self.services = services = Services(
            modes, people, records, memories_in(store), random, cluster
        )
        timers, services.scheduler.is_shared = services.timers, not solo

        self.placement = placement = Placement()
        self.sessions = sessions = SessionRegistry(placement, services, settings.max_players)
        self.arena = Arena(services, settings.mode, settings.max_players)
        for _ in range(settings.bots):
            self.arena.add_bot()
        self.tournaments = tournaments = TournamentRegistry(services, store, placement)
        self.rooms = rooms = RoomRegistry(services, self.arena, settings.max_rooms, tournaments.get)
        self.census = census = Census(sessions, placement, rooms, tournaments, records)

        self.controls = controls = HostControls(host_file, timers)
        controls.changed = census.refresh_all
        self.password = admin_password = Password(password, host_file, timers)
        self.network = network = Network(controls, udp.port)
        admission = Admission(controls, people, sessions, placement)
        moderation, gathering = Moderation(census, people), Gathering(census, admission)
        self.guessing = guessing = Guessing(census, admission, timers)
        self.sharing = Sharing(services, controls, admin_password, moderation)

        room_commands = RoomCommands(services, census, admission, moderation, guessing)
        router = Router(
            services,
            room_commands,
            TournamentCommands(census, admission, moderation, gathering, admin_password, cluster),
            ConsoleCommands(
                services, census, moderation, controls, admin_password, network, host_file.folder
            ),
            admission,
            guessing,
        )

        self.snapshot_ticks = period = TICK_RATE // settings.snapshot_rate
        arrivals = Arrivals(census, admission, gathering, services)
        self.visibility = visibility = Visibility(admission, placement, modes)
        self.classic = ClassicGateway(sessions, room_commands, self.arena, services, udp)
        self.native = NativeGateway(
            arrivals, visibility, admin_password, router, services, udp, period
        )
        self.studio = StudioGateway(services, census, admission, period)
        self.ball_game = BallGameGateway(sessions, router, room_commands, services, paint_board)
        self.boom_car = BoomCarGateway(sessions, router, tournaments, timers, telemetry)
        tournaments.open(map(Path, settings.events))

    def receive(self, datagrams: list[tuple[bytes, Address]]) -> None:
        controls = [each for each in datagrams if len(each[0]) == CONTROL_SIZE]
        if controls:
            self.classic.steer(controls)
        if len(controls) < len(datagrams):
            self.native.receive_datagrams([d for d in datagrams if len(d[0]) != CONTROL_SIZE])

    def tick(self) -> None:
        contain = self.services.faults.contain
        contain(self.services.timers.advance)
        if not self.services.scheduler.paused:
            contain(self.services.time_limits.advance)
        turn = self.services.timers.tick % self.snapshot_ticks
        if turn == 1 % self.snapshot_ticks:
            self.services.scheduler.plan()
        self.services.scheduler.step()
        for gateway in (self.native, self.ball_game, self.boom_car):
            contain(gateway.after_tick)
        if turn == 0:
            self.native.send_snapshots()
            self.studio.send_orders()
            contain(self.classic.send_snapshots)

    @property
    def is_mid_round(self) -> bool:
        return any(room.match and not room.match.endless for room in self.census.rooms_and_heats())

    def reload_mods(self) -> None:
        modes = self.services.modes
        if not modes.reload():
            return
        for room in self.census.rooms_and_heats():
            if room.setup.mode not in modes:
                room.lose_mode()
            elif room.match:
                room.match.reload()
        self.census.refresh_all()

    def close(self) -> None:
        """Tournaments stay stored as they are, and all who follow them keep trying to come back."""
        waiting = {session for session in self.sessions if session.tournament and session.has_lobby}
        for tournament in self.tournaments.every():
            tournament.suspend()
        for session in self.sessions:
            if session not in waiting:
                session.tell(Refusal("ERR_SERVER_STOPPED", final=True))
            self.sessions.dismiss(session)
        for room in self.rooms:
            self.rooms.remove(room)
