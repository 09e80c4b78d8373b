"""A data folder of that release opens whole, and again once today's server has written to it."""

import json
import shutil

import pytest
from support.native import NativePlayer
from support.programs import ROOT
from support.released import trimmed

from server.storage.database import Database
from server.storage.store import StoredReplay

RELEASE = ROOT / "tests" / "released" / "fe1e069"
FACTS = json.loads((RELEASE / "facts.json").read_text("utf-8"))


@pytest.fixture(params=["first start", "second start"])
def upgraded(request, start_server, tmp_path):
    shutil.copytree(RELEASE, tmp_path / "data", ignore=shutil.ignore_patterns("programs"))
    if request.param == "second start":
        (first := start_server()).process.terminate()
        assert first.process.wait() == 0
    server = start_server()
    yield server
    assert "Traceback" not in server.log


def without_presence(event):
    """Who is connected is not stored."""
    people = {
        key: [(each["id"], each["name"]) for each in event[key]] for key in ("entrants", "removed")
    }
    return event | people | {"left": None}


def test_the_events_and_the_hosts_settings_are_all_there(upgraded):
    with NativePlayer(upgraded) as host:
        host.say("set-admin", password=upgraded.password)
        for code, old in FACTS["events"].items():
            host.say("follow-event", code=code)
            place = host.hear(
                "place", lambda p, c=code: p["event"] and p["event"]["plan"]["code"] == c
            )
            event = trimmed(place["event"], old["event"])
            assert without_presence(event) == without_presence(old["event"])
            host.say("get-results", code=code)
            assert host.hear("results")["csv"] == old["csv"]
        host.say("get-overview")
        overview, stored = (
            host.hear("overview"),
            json.loads((RELEASE / "host.json").read_text("utf-8")),
        )
    assert place["host"]["password"] == stored["join_password"]
    assert (overview["words"], overview["filterNames"]) == (stored["words"], True)


def test_each_token_finds_its_place_and_one_that_took_a_place_by_name_does_not(upgraded):
    def place_of(name):
        with NativePlayer(upgraded, name, FACTS["tokens"][name]) as player:
            player.say("give-password", password="blue fox")
            player.say("join-room", code="cup")
            if name == "Removed":
                return player.hear("error")["reasonKey"]
            return player.hear("place", lambda place: place["entrant"])["entrant"]

    names = "Ann", "王小明", "Removed", "Leaver", "Robbed", "New phone", "Offered"
    assert list(map(place_of, names)) == [1, 2, "ERR_KICKED", 4, 5, 6, 7]


def test_the_records_and_the_ghost_are_there(upgraded, tmp_path):
    with NativePlayer(upgraded, "Visitor") as visitor:
        visitor.say("give-password", password="blue fox")
        visitor.say("join-room", code="arena")
        visitor.say("get-records")
        assert visitor.hear("records")["rows"] == FACTS["records"]["eraser"]
        visitor.say("create-room", mode="race")
        visitor.say("get-records")
        assert visitor.hear("records")["rows"] == FACTS["records"]["race/track=meadow"]
    (reader := Database(tmp_path / "data")).close()
    assert [(each.name, round(each.seconds, 3)) for each in reader.read(StoredReplay)] == [
        ("Ann", 21.968)
    ]
