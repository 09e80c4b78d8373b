"""What users stored or wrote for the release opens whole."""

import json
import shutil
import tomllib
import urllib.request
from datetime import datetime

import pytest
from support.native import NativePlayer
from support.released import RELEASE, frozen, trimmed

from game.api import BulletStorm
from game.client.preferences import PreferencesFile
from game.components import Age, Bullet, Look, Shape, Speed
from server import settings
from server.testing import Sandbox

FILES = RELEASE / "files"
STORED = frozen("records.json")
CODE = STORED["facts"]["code"]


def toml(name):
    return tomllib.loads((FILES / name).read_text("utf-8"))


def get(server, route):
    with urllib.request.urlopen(server.url + route) as response:
        return response.read().decode()


def with_a_moment(plan):
    """A server gives the time in its own zone."""
    return plan | {"starts_at": datetime.fromisoformat(plan["starts_at"])}


@pytest.fixture
def upgraded(start_server, tmp_path):
    """A server on a copy of the release's data folder, without the event's file."""
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASE / "records.sqlite3", tmp_path / "data")
    server = start_server()
    yield server
    assert "Traceback" not in server.log


def test_the_records_are_all_there(upgraded):
    with NativePlayer(upgraded, "Visitor") as visitor:
        visitor.say("join-room", code="ARENA")
        visitor.say("get-records")
        assert visitor.hear("records")["rows"] == STORED["arena"]
        visitor.say("create-room", mode="race")
        visitor.say("get-records")
        assert visitor.hear("records")["rows"] == STORED["laps"]


def test_the_event_resumes_and_is_played_to_its_end(upgraded):
    old = STORED["place"]
    with NativePlayer(upgraded, token=STORED["token"]) as ann, NativePlayer(upgraded) as host:
        place = ann.hear("place")
        event = trimmed(place["event"], old["event"])
        assert (place["name"], place["entrant"]) == (old["name"], old["entrant"])
        assert with_a_moment(event["plan"]) == with_a_moment(old["event"]["plan"])
        for key in "phase", "locked", "rounds", "standings":
            assert event[key] == old["event"][key]
        assert event["entrants"] == [
            each | {"away": each["name"] == "小明"} for each in old["event"]["entrants"]
        ]

        host.say("set-admin", password=upgraded.password)
        host.say("get-results", code=CODE)
        assert host.hear("results")["csv"] == STORED["csv"]
        host.say("game-rise", code=CODE)
        assert ann.hear("scene")["mode"] == "paint"
        event = ann.hear("place", lambda place: place["event"]["phase"] == "finished")["event"]
    assert event["rounds"][0] == old["event"]["rounds"][0]
    names = [name for _, _, name, _ in event["standings"]]
    assert (set(names[:2]), names[2:]) == ({"Ann", "小明"}, ["[bot] 2", "[bot] 1"])


def test_the_routes_answer_as_they_did(upgraded):
    for page in "/", "/host", "/screen":
        assert "<script" in get(upgraded, page)
    assert json.loads(get(upgraded, "/healthz"))["status"] == "ok"
    old = STORED["facts"] | {"url": upgraded.url}
    assert trimmed(json.loads(get(upgraded, f"/rooms/{CODE}")), old) == old
    lines = upgraded.metrics().splitlines()
    assert [each for each in STORED["metrics"] if f"# TYPE {each}" not in lines] == []


def test_the_settings_file_is_read_whole():
    written = toml("settings.toml")
    tables = {name: written.pop(name) for name in ("eraser", "paint", "race")}
    written |= {
        "data": str(FILES / "data"),
        "mods": (str(FILES / "circuit_mod.py"),),
        "events": (str(FILES / "event.toml"),),
        "trusted_proxies": ("127.0.0.1", "10.0.0.0/8"),
    }
    read = settings.configure(settings.read_file(FILES / "settings.toml"))
    assert {key: getattr(read.server, key) for key in written} == written
    assert read.tables == tables


def test_its_tables_reach_the_games():
    """A table with a key that its game does not know is refused."""
    tables = {name: toml("settings.toml")[name] for name in ("eraser", "paint", "race")}
    with Sandbox(settings=tables) as game:
        ann, here = game.join(), game.world
        assert (here.backdrop.width, here.backdrop.height, here.backdrop.grid) == (2400, 1800, 60)
        assert (ann.get(Speed).top, ann.get(Look).size, ann.get(Age).growth) == (300, 12, 0.25)
        [storm] = here.entities(here.rows(BulletStorm))
        assert here.get(storm, BulletStorm) == BulletStorm(35, 4, 50, 150)
        assert len(here.rows(Bullet)) == 35
    with Sandbox(settings=tables, mode="race", endless=False) as game:
        ann = game.join()
        game.start()
        game.run_until(lambda: ann.hud)
        assert ann.hud["hud.lap"] == "1/3"
        assert -2 <= game.world.round_time < 0


def test_the_event_file_is_read_whole(start_server):
    with NativePlayer(start_server("--event", FILES / "event.toml")) as screen:
        screen.say("follow-event", code=CODE)
        plan = screen.hear("place", lambda place: place["event"])["event"]["plan"]
    written = toml("event.toml")
    assert trimmed(with_a_moment(plan), written) == written


def test_the_track_file_is_read_whole():
    mods, choices = [FILES / "circuit_mod.py"], {"track": "harbour"}
    with Sandbox(mods, mode="race", endless=False, choices=choices) as game:
        ann = game.join()
        game.start()
        track, backdrop = game.world.choice("track"), ann.world.backdrop
    written = toml("harbour.toml")
    assert json.loads(json.dumps({key: getattr(track, key) for key in written})) == written
    widths = {stroke.colour: stroke.width for stroke in backdrop.paths[0].strokes}
    assert (backdrop.colour, widths[0x405060]) == (0x102030, 160)
    assert {0x708090, 0xA0B0C0} <= widths.keys()
    scenery = {(each.shape, each.colour) for each in backdrop.decor}
    assert scenery == {(Shape.STAR, 0xFF0000), (Shape.STAR, 0x00FF00)}


def test_client_json_is_read_whole_and_saved_whole(tmp_path):
    written = frozen("files/client.json")
    shutil.copy(FILES / "client.json", path := tmp_path / "client.json")
    file = PreferencesFile(path)
    assert {key: getattr(file.values, key) for key in written} == written
    file.values.muted = False
    file.save()
    again = PreferencesFile(path).values
    assert {key: getattr(again, key) for key in written} == written | {"muted": False}


@pytest.mark.parametrize(
    ("track", "time"), [("meadow", "0:41.470"), ("downtown", "0:44.412"), ("glacier", "0:41.311")]
)
def test_a_race_takes_as_long_as_it_did_so_that_stored_times_still_compare(track, time):
    choices = {"track": track, "bots": "hard"}
    with Sandbox(mode="race", bots=1, endless=False, choices=choices) as game:
        game.start()
        game.run_until(lambda: game.results, seconds=60)
        assert game.results[0].score == time
