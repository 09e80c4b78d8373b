import json
import socket
import sqlite3
import subprocess
import time
import urllib.request

import pytest
from support.boomcar import event_file
from support.native import NativePlayer
from support.programs import PATIENCE, ROOT, need, wait_for


def test_the_real_socket_io_client_completes_an_event(start_server, tmp_path):
    if not (ROOT / "node_modules" / "socket.io-client").exists():
        need("socket.io-client, which scripts/test installs,")
    plan = event_file(tmp_path, ("relay", 2, 20), ("race", 1, 2))
    server = start_server("--event", plan, settings="[race]\ncountdown_seconds = 0")
    script = [need("node"), ROOT / "tests/events/socket_io_event.js", server.url, server.password]
    fates = json.loads(subprocess.check_output(script, timeout=PATIENCE))
    assert fates.count("io server disconnect") == 2
    ranking = next(fate for fate in fates if isinstance(fate, list))
    assert [member["rank"] for member in ranking] == [1, 2, 3, 4]
    assert "Traceback" not in server.log


def test_a_polling_request_that_arrives_in_two_pieces_is_not_lost(start_server):
    server = start_server()
    path = "/socket.io/?EIO=4&transport=polling"
    path += "&sid=" + json.loads(urllib.request.urlopen(server.url + path).read()[1:])["sid"]
    body = b'40\x1e42["command",{"data":{"command":"get-users"}}]'
    with socket.create_connection(("127.0.0.1", server.port)) as tcp:
        head = f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n"
        tcp.sendall(head.encode() + body[:20])
        time.sleep(0.2)
        tcp.sendall(body[20:])
        assert b" 200 " in tcp.recv(1000)
    wait_for(lambda: b'"result"' in urllib.request.urlopen(server.url + path, timeout=5).read())


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_an_event_resumes_after_a_restart_and_tokens_bring_places_back(
    start_server, tmp_path, stop
):
    plan = event_file(tmp_path, ("relay", 1, 1), ("race", 1, 100))
    server = start_server("--event", plan)
    with NativePlayer(server, "Ann") as ann, NativePlayer(server) as host:
        ann.say("join-room", code="club")
        entrant = ann.hear("place", lambda place: place["entrant"])["entrant"]
        host.say("set-admin", password=server.password)
        host.say("fill-event", players=3)
        host.say("game-start")
        ann.hear("place", lambda place: place["event"]["phase"] == "results")
        host.say("game-rise")
        ann.hear("scene")
        with sqlite3.connect(tmp_path / "data" / "records.sqlite3") as stored:
            wait_for(
                lambda: b'"entries":[[' in stored.execute("SELECT state FROM events").fetchone()[0]
            )
        getattr(server.process, stop)()
        server.process.wait()

    server = start_server("--event", plan)
    with NativePlayer(server, token=ann.token) as ann, NativePlayer(server) as host:
        place = ann.hear("place")
        assert (place["name"], place["entrant"]) == ("Ann", entrant)
        assert (place["event"]["phase"], len(place["event"]["rounds"])) == ("results", 1)
        host.say("set-admin", password=server.password)
        host.say("game-rise")
        assert len(ann.hear("place", lambda place: place["seat"])["room"]["members"]) == 3
