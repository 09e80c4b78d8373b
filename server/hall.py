"""The whole server, less its sockets and its clock: the arena, its mods and its gateways."""

import logging

from game.engine.catalog import SettingsError
from game.engine.loader import Loader
from netcode import classic
from netcode.basics import TICK_RATE, WireError
from server.gateways.eraser import ClassicGateway
from server.gateways.native.feed import Feed
from server.gateways.native.gateway import NativeGateway
from server.gateways.ports import Address, SendDatagram
from server.records import Records
from server.room import Room
from server.settings import Configuration

log = logging.getLogger(__name__)


class Hall:
    def __init__(
        self,
        configuration: Configuration,
        loader: Loader,
        records: Records,
        send_datagram: SendDatagram,
        udp_port: int,
    ) -> None:
        settings, catalog = configuration.server, loader.catalog
        configuration.check_names(catalog, [source.name for source in loader.problems])
        if settings.bots > settings.max_players:
            raise SettingsError(f"bots: {settings.bots} is more than max_players")
        self._configuration, self._loader = configuration, loader
        rules = catalog.rules(settings.mode, configuration.for_mods(catalog))
        mode = catalog.modes[settings.mode]
        self.arena = Room(mode, rules, records, settings.seed, settings.max_players)
        for _ in range(settings.bots):
            self.arena.add_bot()
        snapshot_ticks = TICK_RATE // settings.snapshot_rate
        self._feed = Feed(self.arena, catalog, send_datagram, snapshot_ticks)
        self.classic = ClassicGateway(self.arena, send_datagram, snapshot_ticks)
        self.native = NativeGateway(self.arena, self._feed, send_datagram, udp_port)

    def datagram(self, datagram: bytes, sender: Address) -> None:
        try:
            if len(datagram) == classic.CONTROL.size:
                self.classic.control(datagram, sender)
            else:
                self.native.datagram(datagram, sender)
        except WireError:
            return  # anyone can send anything to a UDP port

    def tick(self) -> None:
        self._feed.before_tick()
        self.arena.step()
        self.classic.after_tick()
        self._feed.after_tick()
        self.native.after_tick()

    def reload_mods(self) -> None:
        if not self._loader.reload(check=self._configuration.for_mods):
            return
        catalog, name = self._loader.catalog, self.arena.mode.name
        if name not in catalog.modes:
            log.error("No mod has the mode %s any more. The arena keeps its old rules.", name)
            return
        self._feed.catalog, self.arena.mode = catalog, catalog.modes[name]
        self.arena.world.install(catalog.rules(name, self._configuration.for_mods(catalog)))

    def close(self) -> None:
        self.classic.close()
        self.native.close()
        self.arena.close()
