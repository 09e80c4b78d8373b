"""Hosts and entrants on the stepped clock."""

import json

from game.modes.paint.board import centre_of
from netcode.protocol import commands, messages
from netcode.protocol.commands import JoinRoom
from server.people.tokens import key_of
from server.testing.harness import place_after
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


def play_round(game, host, *finishers):
    """Of a relay: the `finishers` end in this order, and then the host ends it."""
    assert host.ask("game-rise" if host.event["rounds"] else "game-start") is None
    game.run(4)
    for driver in finishers:
        driver.ask("game-end")
        game.run(0.1)
    end_round(game, host)


class Page:
    """The native protocol's JSON, straight on the gateway."""

    congested, site = False, "http://memory"

    def __init__(self, game, name="", code=None, caller=None, settle=0.25, **hello):
        self.caller, self.heard, self.closed = caller or Caller("10.0.0.1"), [], False
        self._game, self.place, self.received = game, None, 0
        self.refusal = self.ask(
            "hello", version=messages.VERSION, name=name, settle=settle, **hello
        )
        self.token = None if self.refusal else self.last("welcome")["token"]
        if code:
            assert self.ask("join-room", code=code, settle=settle) is None

    @classmethod
    def of_host(cls, game):
        host = cls(game)
        assert host.ask("set-admin", password=game.password) is None
        host.ask("follow-event")
        return host

    @property
    def event(self):
        return self.place["event"]

    @property
    def overview(self):
        assert self.ask("get-overview") is None
        return self.last("overview")

    @property
    def room(self):
        return self.place["room"]

    @property
    def entrants(self):
        return [each["name"] for each in self.event["entrants"]]

    @property
    def table(self):
        return [(place, name, score) for place, _, name, score in self.event["standings"]]

    def has_heard(self, text):
        return text in json.dumps(self.heard, ensure_ascii=False)

    def records(self):
        assert self.ask("get-records") is None
        return [(name, score) for _, _, name, score in self.last("records")["rows"]]

    def csv(self, **which):
        assert self.ask("get-results", **which) is None
        return self.last("results")["csv"]

    def again(self, **options):
        """The same device, on a new connection."""
        return Page(self._game, token=self.token, caller=self.caller, **options)

    def paint(self, buttons):
        """Taps these buttons of Paint, which are numbered from 1."""
        session = self._game.server.sessions.of(
            self._game.server.services.people.get(key_of(self.token))
        )
        self._game.run_until(lambda: session.room.match.world.round_time >= 0)
        for number in buttons:
            x, y = centre_of(session.room.match.world, number)
            self.ask("tap", x=x, y=y)

    def id_of(self, name):
        return next(each["id"] for each in self.overview["players"] if each["name"] == name)

    def last(self, command):
        return next((each for each in reversed(self.heard) if each["command"] == command), None)

    def ask(self, command, settle=0.25, **data):
        """The reason key, if it is refused."""
        before = len(self.heard)
        message = {"type": "command", "data": {"command": command, **data}}
        self._game.server.native.receive(self, json.dumps(message))
        self._game.run(settle)
        return next(
            (each["reasonKey"] for each in self.heard[before:] if "reasonKey" in each), None
        )

    def vanish(self):
        self._game.server.native.disconnect(self)

    def send(self, *texts):
        for text in texts:
            if isinstance(text, str):
                self.received += len(text.encode())
                self.heard.append(json.loads(text)["data"])
                self.place = place_after(self.place, self.heard[-1])

    def ping(self):
        return 0

    def close(self):
        self.closed = True


def room_by(game, name, mode="race"):
    """A page that has made a room, and that room's code."""
    page = Page(game, name)
    assert page.ask("create-room", mode=mode) is None
    return page, page.room["code"]


def end_round(game, host):
    host.ask("end-round")
    game.run_until(lambda: host.event["phase"] != "playing")
    game.run(0.25)


def after_one_round(game):
    """Of Paint, which Ann has won."""
    host, ann, bo = Page.of_host(game), Page(game, "Ann", "club"), Page(game, "Bo", "club")
    host.ask("game-start")
    ann.paint([1])
    end_round(game, host)
    return host, ann, bo
