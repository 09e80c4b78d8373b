"""Visitors through a real tunnel, who all come from this machine's own address."""

import contextlib
import getpass
import json
import os
import socket
import subprocess
import urllib.error
import urllib.request
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.native import NativePlayer, host_of
from support.programs import need, wait_for
from websockets.sync.client import connect

from netcode.protocol.messages import VERSION
from server.host.password import TRIES


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until_open(port):
    def is_open():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_for(is_open)


def through_ssh(folder, run, outside, inside):
    """It adds no header, so a visitor can send all that the host's own browser does."""
    key, door = folder / "key", free_port()
    subprocess.run([need("ssh-keygen"), "-q", "-N", "", "-t", "ed25519", "-f", key], check=True)
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)  # As root, it does not start without.
    settings = f"ListenAddress=127.0.0.1:{door}", f"AuthorizedKeysFile={key}.pub", "StrictModes=no"
    options = (f"-o{each}" for each in (*settings, "PidFile=none", "PasswordAuthentication=no"))
    run(need("/usr/sbin/sshd"), "-D", "-f", os.devnull, "-h", key, *options)
    wait_until_open(door)
    (known := folder / "known").write_text(f"[127.0.0.1]:{door} {Path(f'{key}.pub').read_text()}")
    login = f"-oUserKnownHostsFile={known}", "-i", key, f"{getpass.getuser()}@127.0.0.1"
    forward = f"127.0.0.1:{outside}:127.0.0.1:{inside}"
    run(need("ssh"), "-N", "-F", os.devnull, "-p", str(door), "-R", forward, *login)


def through_caddy(folder, run, outside, inside):
    """It adds X-Forwarded-For, as cloudflared does."""
    site = f"http://:{outside} {{\nbind 127.0.0.1\nreverse_proxy 127.0.0.1:{inside}\n}}"
    (file := folder / "Caddyfile").write_text(f"{{\nadmin off\n}}\n{site}\n")
    run(need("caddy"), "run", "--config", file)


@pytest.fixture(params=[through_ssh, through_caddy])
def ends(request, start_server, tmp_path):
    """The server, and the tunnel's far end."""
    server, port = start_server(settings="max_players = 3"), free_port()
    with contextlib.ExitStack() as programs:

        def run(*command):
            programs.callback(programs.enter_context(subprocess.Popen(command)).terminate)

        request.param(tmp_path, run, port, server.port)
        wait_until_open(port)
        yield server, SimpleNamespace(url=f"http://127.0.0.1:{port}")


def test_a_visitor_can_play_and_gains_nothing_by_coming_from_loopback(ends):
    server, tunnel = ends
    with contextlib.ExitStack() as connections:
        host = connections.enter_context(host_of(server))
        host.say("set-controls", site=f" {tunnel.url}/ ")
        host_pass = host.hear("overview")["hostPass"]
        visitor = connections.enter_context(NativePlayer(tunnel, "Ann", origin=tunnel.url))
        visitor.say("join-room", code="arena")
        assert visitor.hear("place", lambda place: place["room"])["host"]["site"] == tunnel.url

        as_if_local = urllib.request.Request(f"{tunnel.url}/metrics", headers={"Host": "localhost"})
        with pytest.raises(urllib.error.HTTPError, match="401"):
            urllib.request.urlopen(as_if_local)
        assert "eraser_players" in server.metrics()

        for _ in range(TRIES):
            visitor.say("set-admin", password="guess"), visitor.hear("error")
        program = connections.enter_context(NativePlayer(tunnel))
        program.say("set-admin", password="guess")
        assert "wait" in program.hear("error")["details"], "no Origin earns no more tries"

        with connect(f"ws{tunnel.url[4:]}/play", proxy=None, origin=tunnel.url) as one_more:
            hello = {"command": "hello", "version": VERSION}
            one_more.send(json.dumps({"type": "command", "data": hello}))
            assert "ERR_OVER_CLIENT_AMOUNT" in one_more.recv(30), "nor a place of the host's"

        console = connections.enter_context(NativePlayer(server, host_pass=host_pass))
        console.say("set-admin", password=server.password)
        assert console.hear("place", lambda place: place["admin"])
