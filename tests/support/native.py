"""The native wire's JSON over a real WebSocket, with none of our client in it."""

import json

from websockets.sync.client import connect

from netcode.protocol.messages import VERSION
from server.testing.harness import place_after
from support.programs import PATIENCE


class NativePlayer:
    def __init__(self, server, name="", token=None, here=False, host_pass="", **options):
        url = server.url.replace("http", "ws", 1) + "/play"
        self.socket = connect(url, proxy=None, max_queue=None, **options).__enter__()
        self.place = None
        self.say("hello", version=VERSION, name=name, token=token, here=here, hostPass=host_pass)
        self.welcome = self.hear("welcome")
        self.token = self.welcome["token"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def say(self, command, **data):
        self.socket.send(json.dumps({"type": "command", "data": {"command": command, **data}}))

    def hear(self, command, wanted=lambda data: True):
        """With no `command`, any."""
        for _ in range(PATIENCE * 100):
            if isinstance(message := self.socket.recv(PATIENCE), str):
                data = json.loads(message)["data"]
                self.place = place_after(self.place, data)
                data = self.place if data["command"] == "change" else data
                if command in (data["command"], None) and wanted(data):
                    return data
        raise AssertionError(f"no such {command} came")


def host_of(server):
    host = NativePlayer(server)
    host.say("set-admin", password=server.password)
    return host
