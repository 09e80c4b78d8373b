"""Servers say that they are there, and desktop games find them, by mDNS.

Listening for it sets off Windows' firewall, so nothing here starts before it is asked to.
"""

import ipaddress
import logging
import os
import re
import socket
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from game.common.labels import printable

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange, Zeroconf

log = logging.getLogger(__name__)
SERVICE, MDNS_PORT = "_eraser._tcp.local.", 5353
LOOPBACK_ONLY = "ERASER_LOOPBACK_ONLY"  # set by tests and benchmarks, whose traffic must stay there
MOST_FOUND = 20


class Found(NamedTuple):
    name: str
    url: str


class Announcer:
    def __init__(self, port: int) -> None:
        self._port, self._lock = port, threading.RLock()
        self._zeroconf: Zeroconf | None = None

    def announce(self, hosts: Sequence[str]) -> str:
        """On those IPv4 addresses that are not loopback, in the place of the last ones. It takes
        a second or two. Returns the server's link by its .local name, if it now has one."""
        parsed = map(ipaddress.ip_address, hosts)
        hosts = [str(each) for each in parsed if each.version == 4 and not each.is_loopback]
        with self._lock:
            self.close()
            return self._register(hosts) if hosts and not os.environ.get(LOOPBACK_ONLY) else ""

    def close(self) -> None:
        with self._lock:
            if self._zeroconf:
                self._zeroconf.close()
            self._zeroconf = None

    def _register(self, hosts: list[str]) -> str:
        import zeroconf

        machine = socket.gethostname().partition(".")[0][:30]
        # Not the machine's own name, which its system may be announcing too.
        name = "-".join(["eraser", *re.findall("[a-z0-9]+", machine.lower())]) + ".local"
        info = zeroconf.ServiceInfo(
            SERVICE,
            f"{machine} {self._port}.{SERVICE}",
            self._port,
            properties={"first": hosts[0]},
            server=f"{name}.",
            parsed_addresses=hosts,
        )
        try:
            self._zeroconf = zeroconf.Zeroconf(hosts)
            self._zeroconf.register_service(info, allow_name_change=True)
        except (OSError, zeroconf.Error) as error:
            log.warning("Desktop games will not find this server by themselves: %s", error)
            return ""
        return f"http://{name}:{self._port}"


class Finder:
    """`found` changes from another thread."""

    def __init__(self) -> None:
        self.found: dict[str, Found] = {}
        self.is_looking = False
        self._zeroconf: Zeroconf | None = None

    def look(self) -> None:
        import zeroconf

        self.is_looking = True
        try:
            if not (self._zeroconf or os.environ.get(LOOPBACK_ONLY)):
                self._zeroconf = zeroconf.Zeroconf()
                zeroconf.ServiceBrowser(self._zeroconf, SERVICE, handlers=[self._note])
        except (OSError, RuntimeError, zeroconf.Error) as error:  # such as with no network
            log.info("Servers on the network cannot be looked for: %s", error)

    def close(self) -> None:
        if self._zeroconf:
            self._zeroconf.close()

    def _note(
        self, zeroconf: "Zeroconf", service_type: str, name: str, state_change: "ServiceStateChange"
    ) -> None:
        found = {key: each for key, each in self.found.items() if key != name}
        is_there = state_change.name != "Removed" and len(found) < MOST_FOUND
        info = zeroconf.get_service_info(service_type, name) if is_there else None
        if info and (hosts := info.parsed_addresses()):
            first = info.decoded_properties.get("first")
            label = printable(name.removesuffix(f".{SERVICE}"))
            found[name] = Found(
                label, f"http://{first if first in hosts else hosts[0]}:{info.port}"
            )
        self.found = found
