"""Against a real server, with a bystander who must play on."""

import contextlib
import json
import re
import signal
import socket
import time
import urllib.request

import pytest
from support.native import NativePlayer
from support.programs import PATIENCE, ClassicPlayer, Server, wait_for
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from server.transport import limits

SOCKET_IO = "/socket.io/?EIO=4&transport=websocket"
UPGRADE = (
    "GET {} HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("rude"), "--bullets=0")
    yield server
    server.kill()


@pytest.fixture
def server(shared_server):
    with ClassicPlayer(shared_server, "Bystander") as bystander:
        yield shared_server
        bystander.say("full")
        bystander.hear("full")
    assert "Traceback" not in shared_server.log


def metric(server, name):
    text = server.metrics()
    return float((re.search(rf"^{re.escape(name)} (\S+)", text, re.MULTILINE) or [0, 0])[1])


def dial(server):
    return socket.create_connection(("127.0.0.1", server.port), PATIENCE)


def read_to_the_end(tcp):
    data = b""
    with contextlib.suppress(ConnectionError):
        while more := tcp.recv(1 << 16):
            data += more
    return data


def frame(text, opcode=1):
    return bytes([0x80 | opcode, 0x80 | len(text), 0, 0, 0, 0]) + text.encode()


@pytest.mark.parametrize(
    "greeting",
    [
        b"x" * 5000,
        b"\x16\x03\x01\x02\x00\x01",
        b"SSH-2.0-OpenSSH_9.2\r\n",
        b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
        "Ann\t5000\n".encode("utf-16"),
        b"Ann\t99999\n",
        b"Ann\t" + b"9" * 4000 + b"\n",
        b"GET / HTTP/1.1\r\n" + b"X: y\r\n" * 4000,
    ],
    ids=["long", "tls", "ssh", "http2", "utf-16", "port", "digits", "headers"],
)
def test_another_protocol_or_too_much_is_cut_at_once(server, greeting):
    before = metric(server, 'eraser_drops_total{cause="login_timeout"}')
    with dial(server) as tcp:
        tcp.sendall(greeting)
        assert read_to_the_end(tcp) == b""
    assert metric(server, 'eraser_drops_total{cause="login_timeout"}') == before


def test_a_name_in_another_encoding_still_plays(server):
    with dial(server) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        tcp.sendall("小明".encode("big5") + b"\t%d\r\n" % udp.getsockname()[1])
        assert tcp.recv(1000).decode().startswith("id\t")


def test_those_who_never_log_in_are_cut(server):
    greetings = ["", "GET / HTTP/1.1\r\n", UPGRADE.format("/play"), UPGRADE.format(SOCKET_IO)]
    with contextlib.ExitStack() as stack:
        silent = [stack.enter_context(dial(server)) for _ in greetings]
        for tcp, greeting in zip(silent, greetings, strict=True):
            tcp.sendall(greeting.encode())
        assert [read_to_the_end(tcp)[:12] for tcp in silent] == [b"", b"", *[b"HTTP/1.1 101"] * 2]


@pytest.mark.parametrize(
    ("greeting", "repeated"),
    [
        ("Ann\t{port}\n", b"full\n"),
        (UPGRADE.format("/play"), frame("{}")),
        (UPGRADE.format("/play"), frame("", opcode=9)),
        (UPGRADE.format("/"), frame('{"method":"create"}')),
        (UPGRADE.format(SOCKET_IO), frame("40") + frame('42["command",{}]') + frame("3")),
        ("", b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"),
    ],
    ids=["classic", "native", "pings", "ball game", "boom car", "http"],
)
def test_a_flood_from_a_client_that_does_not_read_is_cut(server, greeting, repeated):
    with dial(server) as tcp, pytest.raises(ConnectionError):
        tcp.sendall(greeting.replace("{port}", str(server.port)).encode())
        time.sleep(0.2)
        for _ in range(10_000):
            tcp.sendall(repeated * 1000)


@pytest.mark.parametrize(
    ("greeting", "repeated"),
    [(UPGRADE.format("/play"), frame("", opcode=9)), ("", b"GET /x HTTP/1.1\r\nHost: x\r\n\r\n")],
    ids=["pings", "http"],
)
def test_pings_and_requests_count_as_messages(server, greeting, repeated):
    before = metric(server, 'eraser_drops_total{cause="flood"}')
    flood = repeated * 5 * limits.MESSAGES.burst
    assert len(flood) < limits.BYTES.burst
    with dial(server) as tcp:
        with contextlib.suppress(ConnectionError):
            tcp.sendall(greeting.encode() + flood)
        read_to_the_end(tcp)
    wait_for(lambda: metric(server, 'eraser_drops_total{cause="flood"}') > before)


def test_socket_io_links_that_never_log_in_give_way_to_a_player(start_server):
    server = start_server(settings="max_players = 3")
    for _ in range(10):
        urllib.request.urlopen(f"{server.url}/socket.io/?EIO=4&transport=polling").close()
    with connect(f"ws://{server.place}{SOCKET_IO}", proxy=None) as car:
        car.send("40")
        assert [car.recv(PATIENCE)[:2] for _ in range(2)] == ["0{", "40"]


def test_closing_at_any_moment_leaves_nothing_behind(server):
    hello = json.dumps({"type": "command", "data": {"command": "leave"}})
    scripts = [
        b"Ann\t%d\nrestart\nfull\n" % server.port,
        UPGRADE.format("/play").encode() + frame(hello),
        UPGRADE.format("/").encode() + frame('{"method":"play","ballId":1}'),
        UPGRADE.format(SOCKET_IO).encode() + frame("40"),
    ]
    wait_for(lambda: metric(server, "eraser_players") == 1)
    files = metric(server, "process_open_fds")
    for script in scripts:
        for length in (*range(0, len(script), 7), len(script)):
            with dial(server) as tcp:
                tcp.sendall(script[:length])
    wait_for(lambda: metric(server, "eraser_players") == 1)
    wait_for(lambda: metric(server, "process_open_fds") <= files)


def test_a_message_past_the_limits_is_refused(server):
    with NativePlayer(server) as player:
        assert player.socket.ping().wait(PATIENCE)
        player.say("set-nickname", nickname="x", more=json.loads("[" * 20 + "]" * 20))
        assert "deep" in player.hear("error")["details"]["cause"]
        player.say("leave")
    with connect(f"ws://{server.place}/play", proxy=None) as page:
        page.send("x" * (limits.LARGEST_MESSAGE + 1))
        with pytest.raises(ConnectionClosed, match="1009"):
            page.recv(PATIENCE)
    with connect(f"ws://{server.place}{SOCKET_IO}", proxy=None) as car:
        car.send("40")
        assert [car.recv(PATIENCE)[:2] for _ in range(2)] == ["0{", "40"]
        for bad in (
            '42["command","' + "x" * 5000 + '"]',
            "42" + "[" * 99,
            '4599-["command"]',
            b"\0",
        ):
            car.send(bad)
            assert "ERR_BAD_MESSAGE" in car.recv(PATIENCE)


def test_a_full_server_says_so(start_server):
    server = start_server(settings="max_players = 1")
    with NativePlayer(server), connect(f"ws://{server.place}/", proxy=None) as page:
        assert "ERR_OVER_CLIENT_AMOUNT" in page.recv(PATIENCE)
    with contextlib.ExitStack() as stack:
        for _ in range(limits.most_connections(1) + 1):
            stack.enter_context(tcp := dial(server)).sendall(
                b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
            )
            if (answer := tcp.recv(1000)).startswith(b"HTTP/1.1 503"):
                break
        assert b"The server is full" in answer


def test_a_pause_is_not_made_up_for(start_server):
    server = start_server("--bullets=0")
    with ClassicPlayer(server, "Ann") as ann:
        server.process.send_signal(signal.SIGSTOP)
        time.sleep(10)
        server.process.send_signal(signal.SIGCONT)
        assert max(ann.own()["age"] for _ in range(90)) <= 4
    assert "most recent call" not in server.log  # Nobody is blamed for it.


def test_health_and_metrics(server):
    assert json.load(urllib.request.urlopen(f"{server.url}/healthz")) == {"status": "ok"}
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.sendto(b"nonsense", ("127.0.0.1", server.port))
    for name in (
        "eraser_tick_seconds_count",
        'eraser_system_seconds_total{system="eraser.Collision"}',
        "eraser_players",
        'eraser_rooms{phase="playing"}',
        'eraser_bytes_total{flow="udp_out"}',
        'eraser_drops_total{cause="stray_datagram"}',
    ):
        wait_for(lambda name=name: metric(server, name) > 0)
