"""The whole server, less its sockets and its clock: guests, rooms, mods and gateways."""

import logging

import numpy as np

from game.engine.mods.loader import Loader
from game.files import SettingsError
from netcode.basics import TICK_RATE
from netcode.legacy import classic
from netcode.protocol.notices import Refusal
from server.cluster.interface import Neighbours
from server.commands.password import Password
from server.commands.router import Desk
from server.commands.tournaments import Steward
from server.gateways.ballgame import BallGameGateway
from server.gateways.boomcar.gateway import BoomCarGateway
from server.gateways.eraser import ClassicGateway
from server.gateways.native.gateway import NativeGateway
from server.rooms.arena import Arena
from server.rooms.lobby import Party
from server.rooms.modes import Playbook
from server.rooms.registry import Rooms
from server.rooms.services import House
from server.sessions.registry import Guests
from server.settings import Configuration
from server.storage.records import Records
from server.timers import Timers
from server.tournaments.registry import Programme, Store
from server.transport.ports import Address, Datagrams

log = logging.getLogger(__name__)
CONTROL_SIZE = classic.CONTROL.size


class Hall:
    def __init__(
        self,
        configuration: Configuration,
        loader: Loader,
        records: Records,
        udp: Datagrams,
        password: str,
        store: Store,
        neighbours: Neighbours,
    ) -> None:
        settings = configuration.server
        if settings.bots > settings.max_players:
            raise SettingsError(f"bots: {settings.bots} is more than max_players")
        playbook, random = Playbook(configuration, loader), np.random.default_rng(settings.seed)
        house = self.house = House(playbook, records, Timers(), random, neighbours)
        self.guests = Guests(house.timers, settings.max_players, neighbours.url)
        self.arena = Arena(house, settings.mode, settings.max_players)
        for _ in range(settings.bots):
            self.arena.add_bot()
        self.programme = Programme(house, self.guests, store)
        self.rooms = Rooms(house, self.arena, settings.max_rooms, self.programme.get)
        guard = Password(password, house.timers)
        steward = Steward(self.programme, self.rooms, self.guests, guard, neighbours)
        desk = Desk(house, self.rooms, self.programme, steward)
        period = TICK_RATE // settings.snapshot_rate
        self.classic = ClassicGateway(self.guests, self.arena, records, udp, period)
        self.native = NativeGateway(self.guests, desk, house, udp, period)
        self.ball_game = BallGameGateway(self.guests, desk, self.rooms, house)
        self.boom_car = BoomCarGateway(self.guests, desk, self.programme, house.timers)

    def receive(self, datagrams: list[tuple[bytes, Address]]) -> None:
        controls = [each for each in datagrams if len(each[0]) == CONTROL_SIZE]
        if controls:
            self.classic.steer(controls)
        if len(controls) < len(datagrams):
            self.native.receive_datagrams([d for d in datagrams if len(d[0]) != CONTROL_SIZE])

    def tick(self) -> None:
        contain = self.house.faults.contain
        for work in (self.house.timers.advance, self.native.before_tick):
            contain(work)
        for room in list(self.house.playing):
            contain(room.step)
        for gateway in (self.classic, self.native, self.ball_game, self.boom_car):
            contain(gateway.after_tick)

    @property
    def is_mid_round(self) -> bool:
        return any(not room.setup.endless for room in self.house.playing)

    def reload_mods(self) -> None:
        playbook = self.house.playbook
        if not playbook.reload():
            return
        for room in {*self.rooms, *self.house.playing}:
            if room.setup.mode in playbook.catalog.modes:
                if room.match:
                    room.match.follow(playbook)
            elif isinstance(room, Party):
                room.setup = playbook.set_up("eraser")
                room.stop()
            else:
                log.error("No mod has the mode %s any more: its rules stay", room.setup.mode)
        for guest in self.guests:
            guest.tell(playbook.games)

    def close(self) -> None:
        """Events stay stored as they are, and all who follow them keep trying to come back."""
        waiting = {guest for guest in self.guests if guest.event and guest.has_lobby}
        for event in self.programme.every():
            event.suspend()
        for guest in self.guests:
            if guest not in waiting:
                guest.tell(Refusal("ERR_SERVER_STOPPED", final=True))
            self.guests.dismiss(guest)
        for room in self.rooms:
            self.rooms.remove(room)
