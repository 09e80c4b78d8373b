"""What both hypothesis and atheris feed bytes to. Outside CI, with `pip install atheris`:

PYTHONPATH=.:tests python tests/hardening/fuzzing.py TARGET -max_total_time=60
"""

import contextlib
import functools
import json
import random
import sys

if __name__ == "__main__":
    import atheris

    atheris.instrument_imports(include=["game", "netcode", "server"]).__enter__()

from evening import Evening
from garbling import garble

from game.client.net.address import parse_address
from game.client.net.channel import Arrival, Kind
from game.client.problem import Problem
from game.render.camera import Camera
from game.render.shapes import Shapes
from game.systems.client.render import Render
from netcode.basics import WireError
from netcode.legacy import ballgame, boomcar, classic
from netcode.protocol import commands, inputs, messages, snapshot
from netcode.protocol.plan import Plan, RoundPlan
from netcode.transport import auth
from netcode.transport.conditioner import Conditions
from netcode.transport.fallback import Fallback
from server.testing.harness import Harness
from server.transport.memory import NativeMemoryChannel

LAYOUT = snapshot.Layout("Thing", (("a", "f32"), ("b", "i32"), ("c", "u8"), ("d", "text")), False)
KEY = bytes(32)


def boom_car(data):
    with contextlib.suppress(ValueError, RecursionError):
        message = json.loads(data)
        request = boomcar.decode(message)
        for read in (request.name, request.report, request.shared):
            read()


def address(data):
    with contextlib.suppress(Problem):
        parse_address(data.decode(errors="replace"))


DECODERS = {
    "classic-login": classic.decode_login,
    "classic-line": lambda data: classic.decode_table(classic.decode_line(data), 2),
    "classic-controls": lambda data: classic.decode_controls(data[: len(data) // 10 * 10]),
    "classic-snapshot": classic.decode_snapshot,
    "inputs": inputs.decode,
    "sealed": lambda data: Fallback(1, KEY).open(0, auth.Key(KEY).seal(data)),
    "snapshot": lambda data: snapshot.decode(data, [LAYOUT], 1.0),
    "command": lambda data: messages.decode_command(data.decode(errors="replace")),
    "notice": lambda data: messages.decode_notice(data.decode(errors="replace")),
    "ball-game": ballgame.decode,
    "boom-car": boom_car,
    "address": address,
}


def decode(name, data):
    with contextlib.suppress(WireError):
        DECODERS[name](data)


@functools.cache
def sound_commands():
    plan = Plan("c", "C", (RoundPlan("race", seconds=1), RoundPlan("paint", 2)))
    c = commands
    made = [
        *(c.CreateRoom(mode, "A") for mode in ("race", "paint", "eraser")),
        *(c.JoinRoom(code, name) for code in ("arena", "c") for name in "ABC"),
        *(c.SetRoom("race", {"track": "glacier"}, True), c.Kick(2), c.Tap(60, 60), c.SetView(True)),
        *(
            c.JoinEvent("c"),
            c.SetNickname("B"),
            c.FollowEvent("c"),
            c.Watch(0),
            c.CreateEvent(plan),
        ),
        *(c.KickEntrant(1), c.ReleaseEntrant(1), c.RenameEntrant(1, "Z"), c.LockEvent(False)),
        *(c.FillEvent(4), c.AddBot(), c.StartRound(), c.StopRound(), c.Restart(), c.LeaveRoom()),
        *(c.GameStart(), c.GameRise(), c.RedoRound(), c.EndRound(), c.GetResults(), c.GetScene()),
        *(c.ListRooms(), c.ListEvents(), c.GetRecords(), c.CloseEvent(), c.Leave()),
    ]
    return [messages.encode(command) for command in made]


def server(data):
    Evening(data).play(steps=150)


def client(data):
    """A server garbles a share of what it sends. The session may end, with a message."""
    chance = random.Random(data)
    mode = chance.choice(["eraser", "paint", "race"])
    settings = {"eraser": {"width": 500, "height": 500, "bullets": 20}}
    with Harness(mode=mode, bots=2, settings=settings) as game, contextlib.suppress(Problem):
        player = game.connect("A", Conditions(), classic=mode == "eraser" and chance.random() < 0.5)
        player.channel.udp_blocked = isinstance(player.channel, NativeMemoryChannel)
        poll, camera = player.channel.poll, Camera()
        render = Render(Shapes(), camera)

        def garbled(arrival):
            if arrival.kind in (Kind.MESSAGE, Kind.DATAGRAM) and chance.random() < 0.25:
                return Arrival(arrival.kind, garble(arrival.data, chance))
            return arrival

        player.channel.poll = lambda now: list(map(garbled, poll(now)))
        for _ in range(25):
            game.run(ticks=6)
            render.world = player.session.shown.world
            camera.aim(render.world.backdrop, complex(*player.session.shown.camera), 0, False, 0.05)
            render.process(0.05)


TARGETS = {name: functools.partial(decode, name) for name in DECODERS}
TARGETS |= {"server": server, "client": client}

if __name__ == "__main__":
    atheris.Setup([sys.argv[0], *sys.argv[2:]], TARGETS[sys.argv[1]])
    atheris.Fuzz()
