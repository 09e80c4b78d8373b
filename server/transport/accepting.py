"""Accepts connections. asyncio's own server stops for good on Windows when one accept fails, as
when a phone gives up."""

import asyncio
import contextlib
import socket
from collections.abc import Callable

from server.monitoring.counters import drops

BACKLOG = 1024  # a whole hall may connect in the same moment
RETRY_SECONDS = 0.01  # so that a lasting fault, such as no free descriptors, does not spin


async def keep_accepting(
    listening: socket.socket,
    protocol: Callable[[], asyncio.Protocol],
    on_accept: Callable[[], None],
) -> None:
    loop, opening = asyncio.get_running_loop(), set()
    listening.setblocking(False)
    listening.listen(BACKLOG)

    async def open_up(accepted: socket.socket) -> None:
        with contextlib.suppress(OSError):
            await loop.connect_accepted_socket(protocol, accepted)

    while True:
        try:
            accepted, _ = await loop.sock_accept(listening)
        except OSError:
            drops["failed_accept"] += 1
            await asyncio.sleep(RETRY_SECONDS)
        else:
            on_accept()
            opening.add(task := loop.create_task(open_up(accepted)))
            task.add_done_callback(opening.discard)
