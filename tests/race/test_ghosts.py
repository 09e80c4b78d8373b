import shutil
import sqlite3

import numpy as np
import pytest
from msgspec.structs import replace
from support.driving import drive, race
from support.games import ask, guest, places, room_of, where
from support.programs import ROOT

from game.common.files import read_as
from game.components import Ghost, Look
from game.tracks.track import Track
from netcode.protocol import commands
from server.storage.database import Database
from server.storage.records import Owner
from server.storage.replays import Replays
from server.storage.store import Record, StoredReplay
from server.testing.harness import Harness

MEADOW = read_as(ROOT / "assets" / "tracks" / "meadow.toml", Track)


@pytest.fixture
def game():
    with Harness(settings={"race": {"countdown_seconds": 0, "laps": 1}}) as game:
        yield game


def finish(game, client, buttons=0):
    drive(game, [client], 60, buttons, until=lambda: "hud.finished" in client.hud)
    game.run(0.3)


def ghosts_of(client):
    world = client.world
    return sorted(world.columns(Look).label[world.rows(Ghost, Look)])


@pytest.mark.slow
def test_a_lone_driver_races_the_record_and_their_own_best_and_is_told_the_gaps(game):
    (ann,) = race(game, "Ann")
    assert ghosts_of(ann) == []
    finish(game, ann, buttons=1)
    (bo,) = race(game, "Bo")
    finish(game, bo)
    record, own = game.records_of(ann.room)
    assert "hud.to_own" not in bo.hud and float(bo.hud["hud.to_record"]) > 0
    game.run(2)
    ask(game, bo, commands.StartRound())
    drive(game, [bo], 8)
    assert [label[:-1] for label in ghosts_of(bo)] == [
        f"{r.name} {r.score[:-2]}" for r in (record, own)
    ]
    assert np.abs(places(bo.room.match.world, Ghost) - where(bo)).min() < 40
    finish(game, bo)
    assert abs(float(bo.hud["hud.to_own"])) < 0.2

    pair = race(game, "Ann", "Cy")
    game.run(1)
    assert ghosts_of(pair[0]) == []


def test_a_released_database_gains_replays_and_those_of_a_changed_track_are_dropped(tmp_path):
    shutil.copy(ROOT / "tests/released/dc2982d/records.sqlite3", tmp_path)
    old, new = MEADOW.version_of_file, replace(MEADOW, width=230).version_of_file
    records = None
    for name, course, seconds, expected in (
        ("Ann", old, 20, []),
        ("Cy", old, 19, ["Ann"]),
        ("Bo", new, 30, []),
        ("Ann", new, 31, ["Bo"]),
    ):
        database = Database(tmp_path)
        assert database.read(Record) == (records := records or database.read(Record)) != []
        replays = Replays(database)
        assert [each.name for each in replays.best("board", course, Owner(name, name))] == expected
        replays.add(StoredReplay("board", name, name, course, seconds, b"lap"))
        database.close()
    rows = sqlite3.connect(tmp_path / "records.sqlite3").execute("SELECT course FROM replays")
    assert rows.fetchall() == [(new,)] * 2


@pytest.mark.slow
def test_a_finisher_who_leaves_keeps_their_place_and_the_race_ends_when_all_have_left(game):
    ann, bo = race(game, "Ann", "Bo", bots=1, track="meadow")
    late = guest(game, "Late")
    ask(game, late, commands.JoinRoom(room_of(ann).code))
    finish(game, ann)
    ask(game, ann, commands.LeaveRoom())
    game.run(1)
    assert (bo.hud["hud.place"], bo.ranking[-1].place) == ("3/3", 3)
    ask(game, bo, commands.LeaveRoom())
    game.run(2)
    assert room_of(late).phase == "results"
    assert not any(each.wins for each in room_of(late).members)
