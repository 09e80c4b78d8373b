import itertools
import sqlite3

import numpy as np
import pytest
from support.games import arena, ask, connect, guest, place, places, where
from support.programs import wait_for

from game.components import Age, Look, Player, Position
from netcode.legacy import classic
from netcode.protocol.commands import JoinRoom, ListRooms
from server.gateways.eraser import MOST_PLAYERS
from server.people.session import Session
from server.rooms.arena import LAST_ID
from server.storage import database
from server.storage.store import Record
from server.testing.harness import Harness
from server.testing.sandbox import SilentPeer
from server.transport import limits


def test_ids_wrap_after_32767_and_skip_those_in_use():
    with arena() as game:
        first = connect(game, classic=True)
        for _ in itertools.islice(game.server.arena.ids, LAST_ID - 2):
            pass
        later = [connect(game, classic=True) for _ in range(2)]
        assert [each.session.player_id for each in (first, *later)] == [1, LAST_ID, 2]
        start = where(later[0])
        later[0].steer(1, 0)
        game.run(0.3)
        assert where(later[0]).real > start.real + 50


def test_an_age_past_16_bits_stays_at_the_top():
    with arena(growth=0) as game:
        old = connect(game, classic=True)
        old.get(Age).seconds = 100_000
        game.run(0.1)
        assert old.world.get(old.world.own, Age).seconds == classic.LARGEST_SHORT


@pytest.mark.parametrize("is_classic", [False, True])
def test_with_everyone_in_one_corner_the_nearest_come_first(is_classic):
    with arena(protection_seconds=3600) as game:
        viewer = connect(game, classic=is_classic)
        place(viewer, 0, 0)
        game.run(0.1)
        for _ in range(600):
            game.seat_dummy()
        rows, at = game.world.rows(Player)[1:], game.world.columns(Position)
        at.x[rows], at.y[rows] = np.linspace(400, 1, 600), 0
        game.run_until(lambda: len(viewer.world.rows(Player)) > 1)
        seen = places(viewer.world, Player)
        assert viewer.world.own
        assert len(seen) <= MOST_PLAYERS + 1
        assert abs(seen).max() <= 400 * len(seen) / 600 + 2


def test_a_name_cannot_inject_a_line_a_field_or_a_terminal_escape(caplog):
    caplog.set_level("INFO")
    with arena() as game:
        reader = connect(game, classic=True)
        game.join("a\tb\ndie\x1b[2J\x9b\u202e\u2028")
        game.run(0.2)
        assert reader.session.shown.death is None
        assert "a b die[2J" in game.world.columns(Look).label
    assert all(record.getMessage().isprintable() for record in caplog.records)


def test_commands_past_the_rate_are_refused_until_the_client_slows_down():
    with arena() as game:
        ann = guest(game)
        for _ in range(limits.COMMANDS.burst // limits.BUSY_COMMAND):
            ann.session.command(ListRooms())
        assert ask(game, ann, JoinRoom("arena")) == "ERR_TOO_FAST"
        game.run(0.2)
        assert ask(game, ann, JoinRoom("arena")) is None


def test_one_rooms_error_is_logged_once_and_the_others_play_on(caplog):
    with Harness(endless=False, bots=2) as game:
        game.start()
        game.server.placement.watch_room(Session("", SilentPeer()), game.server.arena)
        game.server.arena.step = lambda: 1 / 0
        before = game.world.tick
        for _ in range(5):
            game.server.tick()
        assert game.world.tick == before + 5
    assert caplog.text.count("ZeroDivisionError") == 1


def test_while_the_disk_is_full_records_wait_and_the_stored_stay_whole(
    tmp_path, monkeypatch, caplog
):
    def stored():
        (reader := database.Database(tmp_path)).close()
        return {record.name for record in reader.read(Record)}

    def full_disk(path, connect=sqlite3.connect):
        connection = connect(path)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    records = database.Database(tmp_path)
    records.save(Record("eraser", "first", "first", 1, 5, 0))
    wait_for(stored)
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", full_disk)
        for number in range(500):
            records.save(Record("eraser", f"player {number}", f"player {number}", 1, 5, 0))
        wait_for(lambda: records.failing)
    assert "disk is full" in caplog.text
    wait_for(lambda: not records.failing)
    records.close()
    assert len(stored()) == 501


@pytest.mark.parametrize("is_new", [True, False])
def test_a_read_only_disk_is_reported_at_the_start(tmp_path, monkeypatch, caplog, is_new):
    def read_only(path, connect=sqlite3.connect):
        return connect(f"file:{path}?mode=ro", uri=True)

    if not is_new:
        database.Database(tmp_path).close()
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", read_only)
        records = database.Database(tmp_path)
        assert records.failing
        records.save(Record("eraser", "Ann", "Ann", 1, 5, 0))
        assert "Cannot write" in caplog.text
    records.close()
    (reader := database.Database(tmp_path)).close()
    assert [record.name for record in reader.read(Record)] == ["Ann"]
