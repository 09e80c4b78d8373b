"""Our patches to the Socket.IO libraries: a patch stays only while a test fails without it.

The test of a request that arrives in two pieces is in tests/events/test_real_event.py.
"""

import asyncio
import contextlib
import json
import re
import socket
import urllib.request
from urllib.error import HTTPError

import engineio
import pytest
from engineio.async_socket import AsyncSocket
from engineio.packet import PONG, Packet
from support.boomcar import event_file
from support.programs import PATIENCE, Server
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from server.transport import limits

SEPARATOR = "\x1e"
OPEN, CLOSE, NOOP = "0", "1", "6"


def command(name, echo="", **data):
    message = {"type": "command", "hash": echo, "data": {"command": name, **data}}
    return "42" + json.dumps(["command", message])


def drops(server, cause):
    found = re.search(rf'drops_total{{cause="{cause}"}} (\S+)', server.metrics())
    return float(found[1]) if found else 0


class PollingClient:
    """It reads only when told to."""

    def __init__(self, server, logs_in=True):
        self._server, self._path = server, "/socket.io/?EIO=4&transport=polling"
        self.sid = json.loads(self.read()[0][1:])["sid"]
        self._path += f"&sid={self.sid}"
        if logs_in:
            self.send("40")
            assert self.read()[0].startswith("40")

    def send(self, *packets):
        self._request(SEPARATOR.join(packets).encode())

    def read(self):
        return self._request(None).split(SEPARATOR)

    def read_until(self, pattern):
        packets = []
        while not any(re.search(pattern, packet) for packet in packets):
            packets += self.read()
        return packets

    def announce(self, length):
        """The status for a POST whose body never comes."""
        head = f"POST {self._path} HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n"
        with socket.create_connection(("127.0.0.1", self._server.port), PATIENCE) as tcp:
            tcp.sendall(head.encode())
            return int(tcp.recv(1000).split()[1])

    def _request(self, body):
        with urllib.request.urlopen(self._server.url + self._path, body, PATIENCE) as response:
            return response.read().decode()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("socket_io"), "--bullets=0")
    yield server
    server.kill()
    assert "Traceback" not in server.log


def test_a_long_batch_is_answered_whole_and_in_order(server):
    client, echoes = PollingClient(server), [f"n{number}" for number in range(40)]
    client.send(*(command("get-users", echo) for echo in echoes))
    client.send(command("get-users", "last"))
    answers = [json.loads(packet[2:])[1] for packet in client.read_until("last")]
    assert [answer["hash"] for answer in answers] == [*echoes, "last"]


def test_a_request_that_is_too_large_is_refused_unread(server):
    assert PollingClient(server).announce(limits.LARGEST_BATCH + 1) == 413


def test_a_request_whose_body_never_comes_is_given_up(server):
    assert PollingClient(server).announce(10) == 408


@pytest.mark.parametrize(
    "packet",
    [
        command("get-users", more=json.loads("[" * 20 + "]" * 20)),
        command("get-users", more="x" * limits.LARGEST_MESSAGE),
        "4" + "[" * 20_000,
        '42["command",{"data":',
        '451-["command",{"_placeholder":true,"num":0}]',
        "bAAAA",
    ],
    ids=["deep", "long", "endless", "cut short", "attachment", "binary"],
)
def test_a_bad_message_is_refused_and_the_next_is_answered(server, packet):
    client = PollingClient(server)
    client.send(packet)
    client.send(command("get-users", "next"))
    refusal, answer = client.read_until("next")
    assert "ERR_BAD_MESSAGE" in refusal
    assert answer.startswith('42["result"')


def test_a_flood_of_small_packets_ends_the_link_and_counts_once(server):
    client, before = PollingClient(server), drops(server, "flood")
    with pytest.raises(HTTPError, match="400"):
        for _ in range(20):
            client.send(*["3"] * limits.MESSAGES.burst)
    assert drops(server, "flood") == before + 1


def test_a_link_that_is_cut_gives_up_its_players_place(start_server):
    server = start_server(settings="max_players = 1")
    client = PollingClient(server)
    with contextlib.suppress(HTTPError):
        for _ in range(20):
            client.send(*["3"] * limits.MESSAGES.burst)
    successor = PollingClient(server, logs_in=False)
    successor.send("40")
    assert successor.read()[0].startswith("40")


def test_a_client_that_does_not_read_is_disconnected_and_may_come_back(server):
    client = PollingClient(server)
    for _ in range(limits.HOPELESS_MESSAGES // 10 + 5):
        client.send(*[command("get-users")] * 10)
    answers = client.read_until("^41$")[:-1]
    assert len(answers) - limits.HOPELESS_MESSAGES in (0, 1)  # one may be between the queues
    client.send("40")
    assert client.read()[0].startswith("40")


def test_a_client_that_is_behind_misses_the_chatter_and_nothing_else(start_server, tmp_path):
    server = start_server("--event", event_file(tmp_path, ("relay", 1, 100)))
    slow, chatty, host = (PollingClient(server) for _ in range(3))
    for client in slow, chatty:
        client.send(command("join-event", code="club"))
    host.send(command("set-admin", password=server.password), command("game-start", code="club"))
    slow.read_until("game-start")
    behind = limits.HOPELESS_MESSAGES // 2
    for _ in range(behind // 10 + 3):
        chatty.send(*[command("car-left")] * 10)
        chatty.read()
    chatty.send(command("game-end"))
    heard = sum("car-left" in packet for packet in slow.read_until("game-end"))
    assert heard - behind in (0, 1)  # one may be between the queues


def test_a_link_that_never_logs_in_is_closed_before_its_first_ping(server):
    assert PollingClient(server, logs_in=False).read() == [CLOSE]


def test_links_past_the_limit_are_refused_when_all_have_logged_in(start_server):
    server = start_server(settings="max_players = 1")
    player = PollingClient(server)
    with pytest.raises(HTTPError, match="503"):
        PollingClient(server, logs_in=False)
    player.send(command("get-users"))
    assert player.read()[0].startswith('42["result"')


def test_the_oldest_link_that_has_not_logged_in_gives_way(start_server):
    server = start_server(settings="max_players = 2")
    oldest, younger, _ = (PollingClient(server, logs_in=False) for _ in range(3))
    with pytest.raises(HTTPError, match="400"):
        oldest.send("40")
    younger.send("40")
    assert younger.read()[0].startswith("40")


@pytest.mark.parametrize("upgraded", [False, True], ids=["direct", "upgraded"])
def test_a_web_socket_that_is_cut_is_hung_up_on(start_server, upgraded):
    server = start_server(settings="max_players = 1")
    url = f"ws://{server.place}/socket.io/?EIO=4&transport=websocket"
    if upgraded:
        url += f"&sid={PollingClient(server, logs_in=False).sid}"
    with connect(url, proxy=None, ping_interval=None) as link:
        if upgraded:
            link.send("2probe")
            assert link.recv(PATIENCE) == "3probe"
            link.send("5")
        assert link.recv(PATIENCE)[0] == (NOOP if upgraded else OPEN)
        PollingClient(server)
        with pytest.raises(ConnectionClosed):
            while True:
                link.recv(PATIENCE)


def test_a_strangers_mistake_is_not_logged(start_server):
    server = start_server()
    with pytest.raises(HTTPError, match="400"):
        urllib.request.urlopen(f"{server.url}/socket.io/?EIO=4&transport=polling&sid=unknown")
    server.process.terminate()
    server.process.wait()
    assert "unknown" not in server.log


def test_the_library_itself_ignores_unasked_pongs():
    """We have no patch for this. Each one that counted would start a task that sleeps."""

    async def pings_started():
        engine = engineio.AsyncServer(async_mode="aiohttp")
        link, before = AsyncSocket(engine, "link"), asyncio.all_tasks()
        for _ in range(10):
            await link.receive(Packet(PONG))
        return len(asyncio.all_tasks() - before)

    assert asyncio.run(pings_started()) == 1
