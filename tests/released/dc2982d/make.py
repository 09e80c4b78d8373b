"""Made this folder, apart from the TOML files and the mod in files/. It runs only at dc2982d:

cd CHECKOUT && PYTHONPATH=.:tests python PATH/make.py
"""

import base64
import json
import re
import shutil
import socket
import tempfile
import urllib.request
from datetime import datetime
from pathlib import Path
from typing import get_args

import msgspec
from support.native import NativePlayer
from support.programs import ROOT, Server

import game.__main__
import server.__main__
from game.client.preferences import Preferences, PreferencesFile
from game.engine.loader import Loader
from netcode import commands as c
from netcode import inputs, messages, seal, snapshot
from netcode import notices as n
from netcode.display import Alert, Backdrop, Controls, Decor, Gauge, Standing, Stopwatch, Stroke
from netcode.display import Path as MapPath
from netcode.plan import Entry, Plan, RoundPlan

HERE = Path(__file__).resolve().parent
WORK = Path(tempfile.mkdtemp())

AUTOPILOT = """
import cmath
from game.api import world
from game.components import Bot, Heading, Input, Position
from game.modes.race.driving import Car, OnCircuit

class Autopilot(OnCircuit):
    def process(self, dt):
        here = world()
        for entity in here.entities(here.rows(Car, Input)):
            if not here.has(entity, Bot):
                at, stick = here.get(entity, Position), here.get(entity, Input)
                way = complex(self.circuit.at(here.get(entity, Car).gate + 7, 0)) - complex(at.x, at.y)
                turn = cmath.phase(way / cmath.rect(1, here.get(entity, Heading).angle))
                stick.x, stick.y = max(-1, min(1, 3 * turn)), -1

def setup(mod):
    mod.add_system(Autopilot, mode="race", phase="input")
"""

KINDS = """
from enum import IntEnum
import esper
from game.api import Component, Spawn, world
from game.components import Look, Position, Shape

class Mood(IntEnum):
    CALM = 0
    WILD = 200

class Kinds(Component, replicated=True):
    real: float = -1.5
    whole: int = -2_000_000_000
    flag: bool = True
    mood: Mood = Mood.WILD
    text: str = "Zoë 小明 🎈"
    empty: str = ""

class Secret(Component, replicated="owner"):
    word: str = "噓"

class Speech(Component, replicated=True):
    cut: str = "x" + "字" * 40

class Churn(esper.Processor):
    def process(self, dt):
        here = world()
        if here.tick % 8 == 0:
            for entity in here.entities(here.rows(Kinds)):
                kinds = here.get(entity, Kinds)
                kinds.real, kinds.whole, kinds.flag = kinds.real + 0.1, kinds.whole + 1, not kinds.flag
        if here.tick % 16 == 0:
            for entity in here.entities(here.rows(Speech)):
                here.despawn(entity)
        if here.tick % 32 == 4:
            here.spawn(Position(300, 300), Look(Shape.STAR, label="é"), Speech())

def equip(spawn):
    world().add(spawn.entity, Kinds(), Secret())

def setup(mod):
    mod.add_system(Churn, mode="eraser")
    mod.on(Spawn, equip, mode="eraser")
"""


def dump(value, levels, indent=""):
    """JSON with a line for each item, down to this many levels."""
    if not (levels and value and isinstance(value, dict | list)):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    inner = indent + " "
    if isinstance(value, list):
        lines, ends = (
            [
                dump(each, 0) if "hex" in each or "type" in each else dump(each, levels - 1, inner)
                for each in value
            ],
            "[]",
        )
    else:
        lines, ends = (
            [f'"{key}": {dump(each, levels - 1, inner)}' for key, each in value.items()],
            "{}",
        )
    return f"{ends[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{ends[1]}"


def write(name, value, levels):
    (HERE / name).write_text(dump(value, levels) + "\n", "utf-8")


def start(name, *flags, mod=None, settings=None):
    (folder := WORK / name).mkdir()
    if mod:
        (folder / f"{name}.py").write_text(mod, "utf-8")
        flags += "--mods", folder / f"{name}.py"
    return Server(folder, "--seed=1", *flags, settings=settings)


def copy_code():
    for path in (
        *ROOT.glob("examples/mods/*.py"),
        *(
            ROOT / "tests/mods" / name
            for name in ("conftest.py", "test_examples.py", "surface.txt")
        ),
    ):
        (target := HERE / path.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)

    def blocks(page):
        text = (ROOT / "docs" / page).read_text("utf-8")
        return re.findall(r"^```(?:python|toml)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)

    named = {re.match(r"# (\S+)", block)[1]: block for block in blocks("modding.md")}
    named |= dict(zip(("oval.py", "oval.toml"), blocks("race.md"), strict=True))
    (HERE / "tutorial").mkdir(exist_ok=True)
    for name, block in named.items():
        (HERE / "tutorial" / name).write_text(block, "utf-8")


def list_names():
    catalog = Loader((), installed=False).catalog
    write(
        "systems.json",
        {mode: [each.name for each in catalog.systems(mode)] for mode in catalog.modes},
        1,
    )
    flags = {
        "server": "--host 127.0.0.1 --port 0 --public-url https://example.org --data data --config host.toml --seed 1 --mode race --bots 2 --bullets 3 --mods a.py --mods b.py --event a.toml --event b.toml --watch-mods --redis redis://127.0.0.1 --udp-host 127.0.0.1 --trusted-proxy 127.0.0.1 --trusted-proxy 10.0.0.0/8".split(),
        "game": "Ann@127.0.0.1:20000 --solo --solo race --mods a.py --mods b.py --lang en --lang zh-TW --lag 150 --lag 150ms --loss 5 --loss 5% --controller ws://127.0.0.1:8181".split(),
    }
    for name, module in ("server", server.__main__), ("game", game.__main__):
        parser = module.make_parser()
        parser.parse_args(flags[name])
        assert set(parser._option_string_actions) - set(flags[name]) <= {
            "-h",
            "--help",
            "--solo-child",
        }
    write("flags.json", flags, 1)


def save_preferences():
    (path := HERE / "files" / "client.json").unlink(missing_ok=True)
    file = PreferencesFile(path)
    file.values = Preferences(
        1,
        "小明@127.0.0.1:20001",
        "zh-TW",
        True,
        {"小明@127.0.0.1:20001": "a-token"},
        True,
        {"up": 105, "button1": 65507},
        62.5,
        144,
    )
    file.save()


def play_half_an_event():
    rules = "[eraser]\nwidth = 500\nheight = 500\nbullets = 25\nprotection_seconds = 2\n[race]\nlaps = 1\ncountdown_seconds = 0"
    host = start(
        "autopilot", "--event", HERE / "files" / "event.toml", mod=AUTOPILOT, settings=rules
    )
    try:
        players = []
        for name in "Ann", "小明", "Zoë":
            players.append(player := NativePlayer(host, name))
            player.say("join-room", code="ARENA")
            player.hear("died")
        player.say("get-records")
        kept = {"arena": player.hear("records")["rows"]}
        ann, ming, zoe = players
        zoe.say("leave")
        for player in ann, ming:
            player.say("join-room", code="Spring-Cup_1")
            player.hear("place", lambda place: place["entrant"])
        admin = NativePlayer(host)
        admin.say("set-admin", password=host.password)
        admin.say("fill-event", players=4)
        admin.say("lock-event", locked=True)
        admin.say("game-start")
        place = ann.hear("place", lambda place: place["event"]["phase"] == "results")
        admin.say("get-results")
        kept |= {"token": ann.token, "place": place, "csv": admin.hear("results")["csv"]}
        visitor = NativePlayer(host, "Visitor")
        visitor.say("create-room", mode="race")
        visitor.say("get-records")
        kept["laps"] = visitor.hear("records")["rows"]
        metrics = urllib.request.urlopen(f"{host.url}/metrics").read().decode()
        kept["metrics"] = re.findall(r"^# TYPE (eraser_\w+ \w+)", metrics, re.MULTILINE)
        kept["facts"] = json.load(urllib.request.urlopen(f"{host.url}/rooms/Spring-Cup_1"))
        del kept["facts"]["url"]
        host.process.terminate()
        host.process.wait()
    finally:
        host.kill()
    shutil.copyfile(WORK / "autopilot" / "data" / "records.sqlite3", HERE / "records.sqlite3")
    write("records.json", kept, 1)


def decoded(data, scene):
    layouts = scene.components
    header, ids, lines, states = snapshot.decode(
        data, layouts, snapshot.position_unit(scene.backdrop.width, scene.backdrop.height)
    )
    return {
        "hex": data.hex(),
        "header": header._asdict(),
        "lines": [
            dict(zip(("id", "x", "y", "dx", "dy"), (id_, *line)))
            for id_, line in zip(ids.tolist(), lines.tolist())
        ],
        "states": [
            {
                "id": state.id,
                "present": [
                    each.name for bit, each in enumerate(layouts) if state.present >> bit & 1
                ],
                "values": {
                    layouts[index].name: dict(zip(dict(layouts[index].fields), values))
                    for index, values in state.values.items()
                },
            }
            for state in states
        ],
    }


def record(name, host):
    player = NativePlayer(host, "小明")
    player.say("join-room", code="ARENA")
    while not (isinstance(text := player.socket.recv(30), str) and '"command":"scene"' in text):
        pass
    scene, snapshots = messages.decode_notice(text), []
    while len(snapshots) < 16:
        if isinstance(data := player.socket.recv(30), bytes):
            snapshots.append(decoded(data, scene))
            tick = snapshots[-1]["header"]["tick"]
            packet = inputs.Packet(
                scene.epoch, len(snapshots), tick, 0xFFFFFFFF, tick, inputs.pack(0.25, -1, 1)
            )
            player.socket.send(packet.encode())
    return {"name": name, "scene": json.loads(text), "snapshots": snapshots}, player


def exchange_datagrams(host, player, run):
    welcome, scene = player.welcome, messages.decode_notice(json.dumps(run["scene"]))
    secret, session = base64.b64decode(welcome["key"]), welcome["session"]
    key, tick = seal.Key(secret), run["snapshots"][-1]["header"]["tick"]
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        udp.connect(("127.0.0.1", host.port))
        udp.settimeout(10)

        def send(counter, cookie, body):
            udp.send(
                datagram := key.seal(
                    seal.CLIENT_HEADER.pack(seal.name_of(session), counter, cookie) + body
                )
            )
            return {
                "hex": datagram.hex(),
                "counter": counter,
                "cookie": cookie.hex(),
                "body": body.hex(),
            }

        probe = send(1, bytes(8), b"")
        counter, cookie = seal.CHALLENGE_BODY.unpack(key.unseal(challenge := udp.recv(2000))[1:])
        client = send(
            2,
            cookie,
            inputs.Packet(scene.epoch, 99, tick, 0xFFFFFFFF, tick, inputs.pack(1, 0, 0)).encode(),
        )
        body = key.unseal(sealed := udp.recv(2000))
    assert body[:1] == seal.SNAPSHOT and decoded(body[1:], scene)
    return {
        "key": secret.hex(),
        "session": session,
        "probe": probe,
        "challenge": {"hex": challenge.hex(), "counter": counter, "cookie": cookie.hex()},
        "client": client,
        "snapshot": {"hex": sealed.hex(), "body": body[1:].hex()},
    }


def input_packets():
    for fields, sticks in (
        ((0, 1, 0, 0, 0), []),
        ((3, 70_000, 123_456, 0xFFFFFFFF, 123_456), [(1, -1, 5)]),
        (
            (255, 0xFFFFFFFE, 4_000_000_000, 0b1011, 4_000_000_020),
            [(0, 0, 0), (-0.25, 0.75, 15), (0.1, -0.9, 255)],
        ),
        ((1, 2, 400, 1, 480), [(step / 32 - 1, 1 - step / 32, step) for step in range(64)]),
    ):
        packed = [inputs.pack(*stick) for stick in sticks]
        yield {
            "hex": inputs.Packet(*fields, b"".join(packed)).encode().hex(),
            **dict(
                zip(("epoch", "number", "newestSnapshot", "earlierSnapshots", "lastTick"), fields)
            ),
            "inputs": [dict(zip(("x", "y", "buttons"), inputs.unpack(each))) for each in packed],
        }


def samples():
    plan = Plan(
        "cup",
        "春季盃",
        (RoundPlan("race", 2, 90.0, 40.0, {"track": "glacier"}),),
        12,
        datetime.fromisoformat("2024-03-09T18:30:00+08:00"),
    )
    at = {"code": "cup"}
    sent = [
        c.Hello(1, "小明", "a-token"),
        c.Leave(),
        c.ListRooms(),
        c.CreateRoom("race", "Ann", here=True),
        c.JoinRoom("ABCD", "Ann", here=True),
        c.LeaveRoom(),
        c.SetRoom("race", {"track": "glacier"}, True),
        c.AddBot(),
        c.Kick(3),
        c.StartRound(),
        c.StopRound(),
        c.Restart(),
        c.Tap(12.5, -4.0),
        c.GetRecords(),
        c.GetScene(),
        c.SetView(True),
        c.JoinEvent("cup"),
        c.SetNickname("Zoë"),
        c.FollowEvent("cup", here=True),
        c.Watch(1),
        c.SetAdmin("a-password"),
        c.ListEvents(),
        c.CreateEvent(plan),
        c.GameStart(**at),
        c.GameRise(**at),
        c.RedoRound(**at),
        c.EndRound(**at),
        c.KickEntrant(2, **at),
        c.ReleaseEntrant(2, **at),
        c.RenameEntrant(2, "Bob", **at),
        c.LockEvent(True, **at),
        c.FillEvent(8, **at),
        c.CloseEvent(**at),
        c.GetResults(**at),
    ]
    rows = (
        Standing(1, 2, "小明", 31),
        Standing(2, 1, "Ann", "0:41.250"),
        Standing(3, 3, "Zoë", None),
    )
    members = n.Member(1, "Ann", False, True), n.Member(2, "Bot", True, False)
    facts = n.RoomFacts("cup", "race", "playing", 4, 12, "春季盃")
    path = MapPath(((0.0, 0.0), (10.5, 20.0)), (Stroke(3.0, 0xFF00FF, True),), True)
    told = [
        n.Welcome(
            "a-token",
            4_000_000_000,
            bytes(range(32)),
            20000,
            "https://example.org",
            "127.0.0.1",
            ("https://b.example.org",),
        ),
        n.Redirect("https://b.example.org", c.JoinRoom("ABCD", "Ann", here=True)),
        n.Games(
            (n.Game("race", True, {"track": ("meadow", "glacier")}),),
            {"zh-TW": {"mode.tag": "鬼抓人"}},
        ),
        n.Place(
            "Ann",
            n.RoomView(
                "ABCD", "race", "results", False, 15, {"track": "meadow"}, rows, members, 1, True
            ),
            1,
            n.EventView(
                plan,
                "finished",
                True,
                members,
                (((Entry(1, 1, "0:41.250", 999958.75, True), Entry(2)),),),
                rows,
            ),
            1,
            True,
        ),
        n.Rooms((n.RoomFacts("ABCD", "paint", "lobby", 1, 3),)),
        n.Events((facts,), "WXYZ"),
        n.Results("cup", "place,name\r\n1,Ann\r\n"),
        n.Scene(
            2,
            9,
            "race",
            4,
            600,
            22_200,
            Backdrop(
                800, 600, 0x102030, 0, "chase", (path,), (Decor(1.0, 2.0, 9, 30.0, 0x2F9E4F, 0.5),)
            ),
            Controls(True, ("hud.turbo",), True, True),
            (snapshot.Layout("Car", (("gate", "i32"),), True),),
            ("Driving",),
            (n.ModInfo("ice", "0123abcd", True),),
            {"race": {"laps": 2}},
        ),
        n.Board(40, rows),
        n.Hud(
            {"a": "1/2", "b": 3, "c": 0.5, "d": Gauge(0.25), "e": Stopwatch(600.0), "f": Alert()}
        ),
        n.Died(1234, 56, 10, 7),
        n.RoundEnded(rows),
        n.Records(rows),
        n.Refusal("ERR_ROOM_NOT_FOUND", {"code": "ABCD", "most": 3}, True),
    ]
    assert set(map(type, sent)) == set(get_args(c.Command)) and set(map(type, told)) == set(
        get_args(n.Notice)
    )

    def as_json(message):
        return json.loads(messages.encode(message))

    short = []
    for command in sent:
        needed = {"command"} | {
            field.encode_name for field in msgspec.structs.fields(command) if field.required
        }
        data = {key: value for key, value in as_json(command)["data"].items() if key in needed}
        if "plan" in data:
            data["plan"] = {"code": "cup", "name": "Cup", "rounds": [{"mode": "race"}]}
        if data != as_json(command)["data"]:
            envelope = {"type": "command", "data": data}
            short.append(
                {"sent": envelope, "read": as_json(messages.decode_command(json.dumps(envelope)))}
            )
    return {
        "commands": list(map(as_json, sent)),
        "shortCommands": short,
        "notices": list(map(as_json, told)),
    }


def record_packets():
    small, runs = "[eraser]\nwidth = 700\nheight = 500\nbullets = {}", []
    for name, flags, options in (
        ("eraser", ["--bots=2"], {"settings": small.format(12)}),
        ("race", ["--mode=race", "--bots=2"], {"settings": "[race]\ncountdown_seconds = 0"}),
        ("kinds", [], {"settings": small.format(0), "mod": KINDS}),
    ):
        host = start(name, *flags, **options)
        try:
            run, player = record(name, host)
            runs.append(run)
            if name == "eraser":
                datagrams = exchange_datagrams(host, player, run)
        finally:
            host.kill()
    write(
        "packets.json",
        {"runs": runs, "inputs": list(input_packets()), "datagrams": datagrams, **samples()},
        4,
    )


if __name__ == "__main__":
    copy_code()
    list_names()
    save_preferences()
    record_packets()
    play_half_an_event()
    shutil.rmtree(WORK)
