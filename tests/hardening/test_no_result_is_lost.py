import shutil
import sqlite3

import msgspec
import pytest
from support.games import ask, guest
from support.native import NativePlayer
from support.programs import PATIENCE, run_module, wait_for

from netcode.protocol import commands
from netcode.protocol.plan import Plan, RoundPlan
from server.storage.database import FILE_NAME, Database, DatabaseError
from server.storage.store import Record
from server.testing.harness import Harness
from server.tournaments.saved import Saved

PLAN = Plan("CUP", "Cup", (RoundPlan("paint"),))


def state(last_id):
    return msgspec.json.encode(Saved(PLAN, last_id=last_id))


def events_in(folder):
    (reader := Database(folder)).close()
    events = {code: msgspec.json.decode(each, type=Saved) for code, each in reader.events.items()}
    return {code: (saved.plan.code, saved.last_id) for code, saved in events.items()}


def no_disk(path):
    error = sqlite3.OperationalError("unable to open database file")
    error.sqlite_errorname = "SQLITE_CANTOPEN"
    raise error


def test_a_second_server_on_a_folder_is_refused_by_name_until_the_first_dies(
    start_server, tmp_path
):
    first = start_server()
    second = run_module("server", "--host=127.0.0.1", "--port=0", f"--data={tmp_path / 'data'}")
    assert second.returncode == 1 and "Traceback" not in second.stderr
    assert f"{first.url} (process {first.process.pid}) is using" in second.stderr
    first.kill()
    start_server()


def test_a_drive_that_turns_up_late_keeps_its_event_and_gets_ours_too(tmp_path, monkeypatch):
    (earlier := Database(tmp_path)).save_event("CUP", state(1))
    earlier.close()
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", no_disk)
        late = Database(tmp_path, "us")
    for number in 2, 3:
        late.save_event("CUP", state(number))
        wait_for(lambda number=number: ("CUP-2", number) in events_in(tmp_path).values())
    late.save_event("CUP", None)
    late.close()
    assert events_in(tmp_path) == {"CUP": ("CUP", 1)}


def test_closing_with_something_unsaved_is_an_error(tmp_path, monkeypatch):
    database = Database(tmp_path)
    monkeypatch.setattr(sqlite3, "connect", no_disk)
    database.save(Record("eraser", "Ann", "Ann", 1, 5, 0))
    with pytest.raises(DatabaseError, match="could not be saved"):
        database.close()


def test_a_server_that_could_not_save_exits_with_1(start_server, tmp_path):
    server = start_server()
    shutil.rmtree(tmp_path / "data")
    (tmp_path / "data").write_text("a file, where the folder was")
    with NativePlayer(server, "Ann") as ann:
        ann.say("join-room", code="pipeline-of-richer-pay")
        ann.hear("place", lambda place: place["entrant"])
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 1 and "could not be saved" in server.log


def test_an_empty_file_gets_a_warning(tmp_path, caplog):
    Database(tmp_path).close()
    assert caplog.messages == []
    (tmp_path / FILE_NAME).write_bytes(b"")
    Database(tmp_path).close()
    assert "is empty" in caplog.text


@pytest.mark.parametrize(("disk_takes", "shown_after"), [(0, 1.5), (3, 3), (60, 5)])
def test_results_wait_for_the_disk_but_not_for_ever(disk_takes, shown_after):
    with Harness() as game:
        host = guest(game, "Host")
        for command in (
            commands.SetAdmin(game.password),
            commands.CreateEvent(PLAN),
            commands.FillEvent(2),
            commands.GameStart(),
            commands.EndRound(),
        ):
            assert ask(game, host, command) is None
        timers = game.server.services.timers
        ended = timers.seconds
        game.store.is_saving = lambda: timers.seconds < ended + disk_takes
        game.run(shown_after - 0.3)
        assert msgspec.json.decode(game.store.events["CUP"], type=Saved).has_results
        assert host.session.place.event.phase == "playing"
        game.run(0.6)
        assert host.session.place.event.phase == "finished"
