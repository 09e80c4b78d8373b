"""A scripted Ball Game client, over a real WebSocket."""

import json

from websockets.sync.client import connect

from support.programs import PATIENCE


class BallGamePlayer:
    def __init__(self, server):
        opening = connect(f"ws://{server.place}/", origin="null", proxy=None, max_queue=None)
        self._socket = opening.__enter__()
        self.id = self.hear("connect")["clientId"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._socket.close()

    def say(self, method, **fields):
        self._socket.send(json.dumps({"method": method, "clientId": self.id, **fields}))

    def hear(self, method, wanted=lambda message: True):
        for _ in range(PATIENCE * 20):
            message = json.loads(self._socket.recv(PATIENCE))
            if message["method"] == method and wanted(message):
                return message
        raise AssertionError(f"no such {method} came")
