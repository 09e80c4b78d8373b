"""Hosts and entrants on the stepped clock."""

import json

from netcode.protocol import commands
from netcode.protocol.commands import JoinRoom
from server.transport.ports import Caller
from support.games import ask, guest


def event_of(client):
    return client.session.place.event


def host_of(game):
    host = guest(game, "")
    ask(game, host, commands.SetAdmin(game.password))
    ask(game, host, commands.FollowEvent())
    return host


def entrants(game, *names):
    clients = [guest(game, name) for name in names]
    assert [ask(game, client, JoinRoom("Club")) for client in clients] == [None] * len(names)
    return clients


class Page:
    """The native protocol's JSON, straight on the gateway. It asks for no features."""

    congested, site = False, "http://memory"

    def __init__(self, game, name="", code=None, caller=None, **hello):
        self.caller, self.heard, self.closed = caller or Caller("10.0.0.1"), [], False
        self._game = game
        self.refusal = self.ask("hello", version=1, name=name, **hello)
        self.token = None if self.refusal else self.last("welcome")["token"]
        if code:
            assert self.ask("join-room", code=code) is None

    @classmethod
    def of_host(cls, game):
        host = cls(game)
        assert host.ask("set-admin", password=game.password) is None
        host.ask("follow-event")
        return host

    @property
    def place(self):
        return self.last("place")

    @property
    def event(self):
        return self.place["event"]

    @property
    def overview(self):
        assert self.ask("get-overview") is None
        return self.last("overview")

    def id_of(self, name):
        return next(each["id"] for each in self.overview["players"] if each["name"] == name)

    def last(self, command):
        return next((each for each in reversed(self.heard) if each["command"] == command), None)

    def ask(self, command, **data):
        """The reason key, if it is refused."""
        before = len(self.heard)
        message = {"type": "command", "data": {"command": command, **data}}
        self._game.server.native.receive(self, json.dumps(message))
        self._game.run(0.25)
        return next(
            (each["reasonKey"] for each in self.heard[before:] if "reasonKey" in each), None
        )

    def vanish(self):
        self._game.server.native.disconnect(self)

    def send(self, *messages):
        self.heard += (json.loads(each)["data"] for each in messages if isinstance(each, str))

    def ping(self):
        return 0

    def close(self):
        self.closed = True
