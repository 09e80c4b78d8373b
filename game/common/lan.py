"""Servers say that they are there, and desktop games find them, by mDNS."""

import ipaddress
import logging
import os
import socket
from collections.abc import Sequence
from typing import NamedTuple

from zeroconf import Error, ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

from game.common.labels import printable

log = logging.getLogger(__name__)
SERVICE = "_eraser._tcp.local."
LOOPBACK_ONLY = "ERASER_LOOPBACK_ONLY"  # set by tests and benchmarks, whose traffic must stay there
MOST_FOUND = 20


class Found(NamedTuple):
    name: str
    url: str


def announce(hosts: Sequence[str], port: int) -> Zeroconf | None:
    """On those IPv4 addresses that are not loopback, until what is returned is closed. It takes
    a second or two."""
    parsed = map(ipaddress.ip_address, hosts)
    hosts = [str(each) for each in parsed if each.version == 4 and not each.is_loopback]
    if not hosts or os.environ.get(LOOPBACK_ONLY):
        return None
    label = f"{socket.gethostname().partition('.')[0][:30]} {port}"
    info = ServiceInfo(
        SERVICE, f"{label}.{SERVICE}", port, properties={"first": hosts[0]}, parsed_addresses=hosts
    )
    try:
        zeroconf = Zeroconf(hosts)
        zeroconf.register_service(info, allow_name_change=True)
    except (OSError, Error) as error:
        log.warning("Desktop games will not find this server by themselves: %s", error)
        return None
    return zeroconf


class Finder:
    """`found` changes from another thread."""

    def __init__(self) -> None:
        self.found: dict[str, Found] = {}
        self._zeroconf: Zeroconf | None = None
        try:
            if not os.environ.get(LOOPBACK_ONLY):
                self._zeroconf = Zeroconf()
                ServiceBrowser(self._zeroconf, SERVICE, handlers=[self._note])
        except (OSError, RuntimeError, Error) as error:  # such as on a machine with no network
            log.info("Servers on the network cannot be looked for: %s", error)

    def close(self) -> None:
        if self._zeroconf:
            self._zeroconf.close()

    def _note(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        found = {key: each for key, each in self.found.items() if key != name}
        is_there = state_change is not ServiceStateChange.Removed and len(found) < MOST_FOUND
        info = zeroconf.get_service_info(service_type, name) if is_there else None
        if info and (hosts := info.parsed_addresses()):
            first = info.decoded_properties.get("first")
            label = printable(name.removesuffix(f".{SERVICE}"))
            found[name] = Found(
                label, f"http://{first if first in hosts else hosts[0]}:{info.port}"
            )
        self.found = found
