"""What we wrote in a library's place, beside that library. Times are microseconds of CPU."""

import contextlib
import functools
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import numpy as np
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from game.systems import grid
from netcode.compiled import kernel, machine_code
from netcode.protocol import inputs
from netcode.transport import frames
from server.transport.datagrams import InBatches, OneByOne

SECONDS, TURNS = 0.1, 9
# Each prints the seconds until a first kernel has run as machine code, and its memory then.
_START = """
import time, numpy as np, psutil; began = time.perf_counter()
{}
print(time.perf_counter() - began, psutil.Process().memory_info().rss / 1e6)
"""
_OURS = """
from pathlib import Path
from game.systems import grid
from netcode.compiled import cache, machine_code
machine_code.cache = cache.Cache(Path({!r}))
grid._find.__self__.start().result()
"""
_NUMBA = "from benchmarks.numba_grid import warm_up; warm_up()"


def side_by_side(**ways: Callable[[], object]) -> dict[str, float]:
    """The median of several turns for each."""
    times: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(TURNS):
        for name, way in ways.items():
            began, calls = time.process_time(), 0
            while time.process_time() - began < SECONDS:
                for _ in range(20):
                    way()
                calls += 20
            times[name].append((time.process_time() - began) / calls * 1e6)
    return {name: round(float(np.median(each)), 2) for name, each in times.items()}


def datagrams(players: int) -> dict[str, float]:
    """The server's part of one snapshot period: two packets from each player, and one to each."""
    spent: dict[str, list[float]] = {"in_batches": [], "one_by_one": []}
    with contextlib.ExitStack() as sockets:
        ours, *theirs = (sockets.enter_context(_bound()) for _ in range(players + 1))
        snapshots = [(bytes(150), each.getsockname()) for each in theirs]
        ways: list[InBatches | OneByOne] = [InBatches(ours), OneByOne(ours)]
        for _ in range(300):
            for name, way in zip(spent, ways, strict=True):
                for each in theirs * 2:
                    each.sendto(bytes(110), ours.getsockname())
                began = time.thread_time()
                way.drain(), way.send(snapshots)
                spent[name].append((time.thread_time() - began) * 1e6 / players)
                for each in theirs:
                    each.recv(200)
    return {name: round(float(np.median(each)), 2) for name, each in spent.items()}


def _bound() -> socket.socket:
    udp = socket.socket(type=socket.SOCK_DGRAM)
    udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 << 20)
    udp.bind(("127.0.0.1", 0))
    udp.setblocking(False)
    return udp


def framing() -> dict[str, float]:
    """A phone's packet is read, and a snapshot is framed."""
    packet = inputs.Packet(1, 2, 3, 4, 5, inputs.pack(1, 0, 0) * 4).encode()
    data, snapshot = Frame(Opcode.BINARY, packet).serialize(mask=True), bytes(160)
    reader, library = frames.Reader(8192), ServerProtocol(state=State.OPEN)

    def ours() -> object:
        return reader.lone_packet(data), frames.encode(frames.BINARY, snapshot)

    def websockets() -> object:
        library.receive_data(data)
        library.send_binary(snapshot)
        return library.events_received(), library.data_to_send()

    return side_by_side(ours=ours, websockets=websockets)


def kernels() -> dict[str, float]:
    """The search for circles that touch, in a room and in a full arena."""
    from benchmarks import numba_grid

    kernel.compile_all_soon()
    machine_code.finish()
    found: dict[str, float] = {}
    for name, players, things, side in ("room", 15, 15, 600), ("arena", 300, 5000, 3600):
        x, y = np.random.default_rng(1).uniform(0, side, (2, players + things))
        circles, rows = grid.Circles(x, y, np.full(len(x), 10.0)), np.arange(len(x))
        given = (circles, 0.0), rows[:players], rows[players:]
        ours = functools.partial(grid.search, vars(grid)["_find"], *given)
        theirs = functools.partial(grid.search, numba_grid.find, *given)
        assert (ours() == theirs()).all()
        found |= {f"{name}_{k}": v for k, v in side_by_side(ours=ours, numba=theirs).items()}
    with tempfile.TemporaryDirectory() as folder:
        for name, code in ("ours", _OURS.format(folder)), ("numba", _NUMBA):
            for start in "first", "cached":
                command = sys.executable, "-c", _START.format(code)
                printed = subprocess.check_output(
                    command, env=os.environ | {"NUMBA_CACHE_DIR": folder}
                )
                seconds, megabytes = map(float, printed.split())
                found |= {
                    f"{start}_{name}_s": round(seconds, 2),
                    f"{start}_{name}_mb": round(megabytes),
                }
    return found


def run(seed: int) -> dict[str, object]:
    by_players = {f"datagrams_{players}": datagrams(players) for players in (15, 300)}
    return by_players | {"framing": framing(), "kernels": kernels()}
