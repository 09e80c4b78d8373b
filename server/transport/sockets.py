"""The server's one port number, on TCP and UDP."""

import contextlib
import errno
import ipaddress
import os
import socket

from server.transport.adapters import present_hosts
from server.transport.datagrams import best_for

UDP_BUFFER = 4 << 20  # each way: a crowd's packets come and go in bursts
FREE_PORT_TRIES = 20


class PortError(Exception):
    pass


class Sockets:
    def __init__(self, host: str, port: int) -> None:
        """No host means every interface. Port 0 means any that is free on both."""
        for tries_left in reversed(range(1 if port else FREE_PORT_TRIES)):
            try:
                self.tcp, self._udp = _bind(host, port)
                break
            except (OSError, UnicodeError) as error:
                if not tries_left:
                    raise PortError(_explain(error, host, port)) from None
        self.port: int = self.tcp.getsockname()[1]
        self.datagrams = best_for(self._udp)

    @property
    def own_url(self) -> str:
        """For this machine's browser. It lasts when the network changes."""
        bound = ipaddress.ip_address(self.tcp.getsockname()[0])
        return f"http://{self.addresses(['127.0.0.1' if bound.is_unspecified else str(bound)])[0]}"

    def hosts(self) -> list[str]:
        """The likeliest first."""
        bound = ipaddress.ip_address(self.tcp.getsockname()[0])
        return present_hosts() if bound.is_unspecified else [str(bound)]

    def addresses(self, hosts: list[str]) -> list[str]:
        """What to hand out, as HOST:PORT."""
        return [f"[{h}]:{self.port}" if ":" in h else f"{h}:{self.port}" for h in hosts]

    def close(self) -> None:
        self.tcp.close()
        self._udp.close()


def _bind(host: str, port: int) -> tuple[socket.socket, socket.socket]:
    both = not host and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in host else socket.AF_INET
    address = host.strip("[]"), port
    with contextlib.ExitStack() as cleanup:
        tcp = cleanup.enter_context(
            socket.create_server(address, family=family, dualstack_ipv6=both)
        )
        udp = cleanup.enter_context(socket.socket(family, socket.SOCK_DGRAM))
        if both:
            udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        for way in socket.SO_RCVBUF, socket.SO_SNDBUF:
            with contextlib.suppress(OSError):  # macOS refuses a size that Linux would only cap
                udp.setsockopt(socket.SOL_SOCKET, way, UDP_BUFFER)
        udp.bind(tcp.getsockname())
        udp.setblocking(False)
        cleanup.pop_all()
    return tcp, udp


def _explain(error: Exception, host: str, port: int) -> str:
    number = getattr(error, "errno", None) or 0
    if number == errno.EADDRINUSE:
        return f"port {port} is in use: stop the other program, or choose another with --port"
    cause = os.strerror(number) if number > 0 else "unknown host"
    return f"cannot listen on host {host or '*'!r}, port {port}: {cause}"
