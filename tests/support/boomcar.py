"""Boom car clients on the stepped clock, straight on the gateway."""

import itertools
import json

from server.testing.harness import Harness
from server.transport.ports import Caller

DEFAULT_CODE = "pipeline-of-richer-pay"
_numbers = itertools.count(1)


class Driver:
    congested = False

    def __init__(self, game, nickname=None, code=None, address="127.0.0.1"):
        self.id, self.caller = f"sid{next(_numbers)}", Caller(address)
        self.heard, self.closed, self.received = [], False, 0
        self._gateway = game.server.boom_car
        self._gateway.connect(self)
        if nickname:
            assert self.ask("set-nickname", nickname=nickname) is None
        if code:
            assert self.ask("join-event", code=code) is None

    def emit(self, kind, message):
        self.received += len(message)
        self.heard.append(json.loads(message))
        assert self.heard[-1]["type"] == kind

    def close(self):
        self.closed = True

    def leave(self):
        self._gateway.disconnect(self)

    def ask(self, command, **data):
        """The reason key, if it is refused. The whole answer is kept in `answer`."""
        echo = f"h{next(_numbers)}"
        self._gateway.receive(
            self, {"type": "command", "hash": echo, "data": {"command": command, **data}}
        )
        [self.answer] = [each["data"] for each in self.heard[-8:] if each.get("hash") == echo]
        return self.answer.get("reasonKey")

    def syncs(self, command):
        synced = (each["data"] for each in self.heard if each["type"] == "sync")
        return [data for data in synced if data["command"] == command]


def admin_of(game):
    admin = Driver(game)
    assert admin.ask("set-admin", password=game.password) is None
    return admin


def event_file(folder, *rounds, **plan):
    """Each round is a mode, a number of groups and a time limit."""
    lines = ['code = "club"', 'name = "Club"', *(f"{key} = {value}" for key, value in plan.items())]
    for mode, groups, seconds in rounds:
        lines += "[[rounds]]", f'mode = "{mode}"', f"groups = {groups}", f"seconds = {seconds}"
    (path := folder / "club.toml").write_text("\n".join(lines))
    return path


def cup(folder, *rounds, **plan):
    return club(folder, *rounds, format='"cup"', **plan)


def club(folder, *rounds, settings=None, seed=1, mods=(), **plan):
    events = {"events": [str(event_file(folder, *rounds, **plan))], "eraser": {"bullets": 0}}
    return Harness(mods, settings=events | (settings or {}), seed=seed)
