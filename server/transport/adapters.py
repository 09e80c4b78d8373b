"""Which of this machine's addresses the phones are likeliest to reach. Nothing is sent to tell."""

import re
from collections.abc import Container, Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr
import psutil
from ifaddr import Adapter

_VIRTUAL = re.compile(
    r"vethernet|hyper-v|wsl|virtualbox|vmware|vmnet|vbox|docker|vpn|wireguard|tailscale|zerotier"
    r"|hamachi|anyconnect|pangp|fortinet|bluetooth|tap-|wintun|^(br-|veth|virbr|lx[cd]|u?tun|tap|wg|zt)",
    re.IGNORECASE,
)
# VirtualBox's, Docker's, and the one that Tailscale and the like use.
_VIRTUAL_NETWORKS = tuple(map(IPv4Network, ("192.168.56.0/24", "172.17.0.0/16", "100.64.0.0/10")))


_HOTSPOT = IPv4Address("192.168.137.1")  # Windows has it only while its Mobile hotspot is on.


def present_hosts() -> list[str]:
    """An adapter that is unplugged can keep its address, and only psutil tells which those are."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return likeliest_first(ifaddr.get_adapters(), down)


def likeliest_first(adapters: Iterable[Adapter], down: Container[str] = ()) -> list[str]:
    doubts: dict[IPv4Address, tuple[bool, ...]] = {}
    for adapter in adapters:
        for ip in (each for each in adapter.ips if each.is_IPv4 and each.nice_name not in down):
            host = IPv4Address(ip.ip)
            names = adapter.nice_name, ip.nice_name
            doubts[host] = (
                host != _HOTSPOT,
                any(_VIRTUAL.search(name) for name in names),
                any(host in network for network in _VIRTUAL_NETWORKS),
                ip.network_prefix > 29,  # a tunnel has no neighbours
                host.packed[3] == 1,  # on a real LAN that is the router
                not host.is_private,
            )
    usable = [host for host in doubts if not (host.is_loopback or host.is_link_local)]
    return list(map(str, sorted(usable or doubts, key=doubts.__getitem__))) or ["127.0.0.1"]
