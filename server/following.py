"""Keeps the server's links and its name in mDNS true while networks come and go."""

import asyncio
import contextlib

from game.common.lan import Announcer
from server.host.network import Network
from server.transport.sockets import Sockets
from server.web.site import Site

LOOK_SECONDS = 3


async def follow_networks(sockets: Sockets, site: Site, network: Network) -> None:
    """Until it is cancelled. Listing adapters and announcing both take a while, so neither is
    done on the thread that plays."""
    announcer, known = Announcer(sockets.port), None
    try:
        while True:
            with contextlib.suppress(OSError):  # An adapter may go while it is being read.
                if (hosts := await asyncio.to_thread(sockets.hosts)) != known:
                    known, addresses = hosts, sockets.addresses(hosts)
                    site.address = addresses[0]
                    if not site.public_url:
                        network.follow(tuple(f"http://{each}" for each in addresses))
                    network.local_link = await asyncio.to_thread(announcer.announce, hosts)
            await asyncio.sleep(LOOK_SECONDS)
    finally:
        await asyncio.to_thread(announcer.close)
