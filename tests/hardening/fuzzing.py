"""What both hypothesis and atheris feed bytes to. Outside CI, with `pip install atheris`:

python -m tests.hardening.fuzzing TARGET -max_total_time=60
"""

import contextlib
import functools
import json
import random
import sys

if __name__ == "__main__":
    import atheris

    atheris.instrument_imports(include=["game", "netcode", "server"]).__enter__()

from game.client.address import parse_address
from game.client.channel import Arrival, Kind
from game.client.problem import Problem
from game.render.camera import Camera
from game.render.shapes import Shapes
from game.systems.render import Render
from netcode.basics import WireError
from netcode.legacy import ballgame, boomcar, classic
from netcode.protocol import commands, inputs, messages, snapshot
from netcode.protocol.plan import Plan, RoundPlan
from netcode.transport import auth
from netcode.transport.conditioner import Conditions
from netcode.transport.fallback import Fallback
from server.testing.harness import Harness
from server.transport.limits import COMMANDS, Allowance
from server.transport.memory import MemoryPipe, NativeMemoryChannel

LAYOUT = snapshot.Layout("Thing", (("a", "f32"), ("b", "i32"), ("c", "u8"), ("d", "text")), False)
KEY = bytes(32)
ODD = [
    None,
    True,
    -1,
    0,
    1,
    2,
    255,
    2**31,
    10**30,
    -1e308,
    0.5,
    "",
    "race",
    "arena",
    "\0\x1b",
    [],
    {},
]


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


def garble(data, chance):
    """Changes one value of a JSON message, or a few bytes of any other."""
    if isinstance(data, bytes):
        changed = bytearray(data)
        for _ in range(chance.randint(1, 3) * bool(data)):
            changed[chance.randrange(len(data))] = chance.choice(
                [0, 1, 127, 255, chance.randrange(256)]
            )
        return bytes(changed)
    root = json.loads(data)
    holder, key = root, "data" if "data" in root else chance.choice(list(root))
    while isinstance(inner := holder[key], list | dict) and inner and chance.random() < 0.9:
        holder, key = (
            inner,
            chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner))),
        )
    holder[key] = chance.choice(ODD)
    return json.dumps(root)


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
    """Three native clients, one an admin, and a Ball Game page say anything in any order."""
    chance = random.Random(data)
    with Harness(settings={"eraser": {"bullets": 0}}) as game:
        core = game.server
        wires = [NativeMemoryChannel(core, ("127.0.0.1", port)) for port in range(4)]
        core.ball_game.connect(page := MemoryPipe(wires.pop()))
        for _ in range(250):
            wire = chance.choice(wires)
            if wire.pipe is None or chance.random() < 0.01:
                wire.reopen()
            if not core.native.knows(wire.pipe):
                wire.send(messages.encode(commands.Hello(messages.VERSION, "A")))
                if wire is wires[0]:
                    wire.send(messages.encode(commands.SetAdmin(game.password)))
            packet = inputs.Packet(1, game.ticks, 1, 0, game.ticks, inputs.NEUTRAL * 4).encode()
            message = chance.choice([*sound_commands(), packet, packet])
            wire.send(garble(message, chance) if chance.random() < 0.3 else message)
            code = chance.choice(list(core.rooms)).code
            request = {
                "method": chance.choice(["create", "join", "play"]),
                "gameId": code,
                "ballId": 1,
            }
            core.ball_game.receive(page, garble(json.dumps(request), chance))
            for guest in core.sessions:
                guest.allowance = Allowance(COMMANDS)
            game.run(ticks=chance.choice([0, 1, 1, 4]))
            wire.inbox.clear()
            check_placement(core)


def check_placement(core):
    """Everyone is listed just where they believe that they are."""
    rooms, people = core.census.rooms_and_heats(), list(core.sessions)
    listed = [
        (each, room, seat) for room in rooms for each, seat in room.occupants.items() if each.key
    ]
    assert len(listed) == len({each for each, *_ in listed})
    assert set(listed) == {(each, each.room, each.seat) for each in people if each.room}
    assert all(room.seats[seat.id].occupant is each for each, room, seat in listed if seat)
    for tournament in core.tournaments.every():
        followers = core.placement.followers(tournament)
        assert set(followers) == {each for each in people if each.tournament is tournament}
        keys = sorted(each.key for each in followers if each.entrant)
        assert keys == sorted(each.key for each in tournament.roster if each.key)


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
            render.world = player.session.world
            camera.aim(render.world.backdrop, complex(*player.session.camera), 0, False, 0.05)
            render.process(0.05)


TARGETS = {name: functools.partial(decode, name) for name in DECODERS}
TARGETS |= {"server": server, "client": client}

if __name__ == "__main__":
    atheris.Setup([sys.argv[0], *sys.argv[2:]], TARGETS[sys.argv[1]])
    atheris.Fuzz()
