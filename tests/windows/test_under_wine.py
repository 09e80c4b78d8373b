"""The server on Windows' own Python. WINDOWS_PYTHON names a command to run it, as under Wine."""

import os
import re
import socket
import struct
import subprocess
from types import SimpleNamespace

import pytest
from support.native import NativePlayer
from support.programs import ROOT

pytestmark = pytest.mark.skipif("WINDOWS_PYTHON" not in os.environ, reason="no WINDOWS_PYTHON")
SNAPSHOTS = 300


@pytest.fixture
def server(tmp_path):
    flags = "--host=127.0.0.1", "--port=0", f"--data={tmp_path}", "--child"
    command = [os.environ["WINDOWS_PYTHON"], "-m", "server", *flags]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        port = int(re.search(rb"\d+", process.stdout.readline())[0])
        yield SimpleNamespace(port=port, url=f"http://127.0.0.1:{port}")
        process.communicate()


@pytest.mark.timeout(600)
def test_after_many_aborted_connections_a_healthy_client_gets_every_snapshot(server):
    for _ in range(100):
        with socket.create_connection(("127.0.0.1", server.port)) as aborted:
            aborted.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    with NativePlayer(server, "Ann") as player:
        player.say("join-room", code="arena")
        ticks = []
        while len(ticks) < SNAPSHOTS:
            if isinstance(message := player.socket.recv(30), bytes):
                ticks.append(struct.unpack_from("<I", message, 1)[0])
    assert ticks == list(range(ticks[0], ticks[0] + 4 * SNAPSHOTS, 4))
