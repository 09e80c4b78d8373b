"""Debian's own Redis and Caddy, with the deployed Caddyfile, all on loopback."""

import os
import socket
import ssl
import subprocess
from types import SimpleNamespace

import pytest
import redis
from support.programs import ROOT, need, wait_for

CADDY_OPTIONS = """{{
	admin off
	local_certs
	skip_install_trust
	auto_https disable_redirects
	default_bind 127.0.0.1
	https_port {front}
	storage file_system {folder}
	servers {{
		protocols h1 h2
	}}
}}
import {file}
"""


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


def accepts(port, context=None):
    try:
        with socket.create_connection(("127.0.0.1", port), 1) as tcp:
            if context:
                context.wrap_socket(tcp, server_hostname="localhost").close()
    except OSError:
        return False
    return True


class Redis:
    def __init__(self, folder):
        (self.port,), self._folder = free_ports(1), folder
        self.url = f"redis://127.0.0.1:{self.port}"
        self.start()

    def start(self):
        """Empty."""
        flags = [
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
            "--dir",
            self._folder,
        ]
        self._process = subprocess.Popen([need("redis-server"), *flags], stdout=subprocess.DEVNULL)
        wait_for(lambda: accepts(self.port))
        self.client = redis.Redis.from_url(self.url, decode_responses=True)

    def stop(self):
        self._process.kill()
        self._process.wait()


@pytest.fixture
def store(tmp_path):
    yield (server := Redis(tmp_path))
    server.stop()


@pytest.fixture
def start_node(start_server, store, tmp_path):
    def start(name, *flags, **options):
        data = f"--data={tmp_path / name}"
        return start_server("--redis", store.url, data, "--bullets=0", *flags, **options)

    return start


@pytest.fixture
def behind_caddy(start_node, tmp_path):
    front, *ports = free_ports(3)
    nodes, environment = [], os.environ | {"ERASER_DOMAIN": "localhost", "HOME": str(tmp_path)}
    for number, port in enumerate(ports, 1):
        url = f"https://localhost:{port}"
        nodes.append(start_node(str(number), "--public-url", url, "--trusted-proxy=127.0.0.1"))
        nodes[-1].secure_url = url
        environment |= {
            f"ERASER_NODE_{number}": nodes[-1].place,
            f"ERASER_PORT_{number}": str(port),
        }
    folder, config = tmp_path / "caddy", tmp_path / "Caddyfile"
    config.write_text(
        CADDY_OPTIONS.format(front=front, folder=folder, file=ROOT / "deploy/Caddyfile")
    )
    with (tmp_path / "caddy.log").open("w") as log:
        command = [need("caddy"), "run", "--config", config, "--adapter", "caddyfile"]
        caddy = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        authority = folder / "pki/authorities/local/root.crt"
        wait_for(lambda: caddy.poll() is not None or (authority.exists() and authority.read_text()))
        assert caddy.poll() is None, (tmp_path / "caddy.log").read_text()
        context = ssl.create_default_context(cafile=authority)
        wait_for(lambda: accepts(front, context))
        url = f"https://localhost:{front}"
        yield SimpleNamespace(url=url, nodes=nodes, authority=authority, context=context)
    finally:
        caddy.kill()
        caddy.wait()
