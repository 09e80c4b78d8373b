import contextlib
import signal
import sqlite3
import subprocess
import sys
import time

import pytest
from support.programs import ROOT, ClassicPlayer, run_module

from server import settings
from server.pacing import Pacer
from server.storage.records import KEPT, Owner, Records
from server.storage.store import Store

DEADLY = "[eraser]\nwidth = 200\nheight = 200\nbullets = 300\nprotection_seconds = 1"


def refusal(tmp_path, *flags):
    result = run_module("server", "--host=127.0.0.1", "--port=0", f"--data={tmp_path}", *flags)
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    return line


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly(start_server, number):
    server = start_server()
    with ClassicPlayer(server, "Ann"):
        server.process.send_signal(number)
        assert server.process.wait(20) == 0
    assert "Ann joined" in server.log
    assert "Traceback" not in server.log


def test_a_life_that_ended_a_second_before_kill_9_is_kept(start_server):
    server = start_server(settings=DEADLY)
    with ClassicPlayer(server, "Ann") as player:
        player.hear("die")
        time.sleep(1)
        server.kill()
    with ClassicPlayer(start_server(settings=DEADLY), "Bo") as player:
        player.say("full")
        assert player.hear("full")[1:4] == ["1", "Ann", "1"]


def test_records_of_a_newer_release_are_refused_and_left_alone(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "records.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")
    before = (tmp_path / "records.sqlite3").read_bytes()
    assert "schema version 99" in refusal(tmp_path)
    assert (tmp_path / "records.sqlite3").read_bytes() == before


def test_records_keep_each_owners_best_and_the_best_thousand():
    records = Records(store := Store())
    for score in range(10, KEPT + 20):
        records.add("eraser", Owner(f"key {score}", "Ann"), 1, score)
    assert records.add("eraser", Owner("key 1019", "Ann"), 1, 1017) == 1
    assert records.add("eraser", Owner("late", "Ann"), 1, 5) is None
    best = records.standings("eraser")
    assert (len(best), best[0].score, best[-1].score) == (KEPT, 1019, 20)
    assert len(store.rows) == KEPT


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("colour = 3", "colour"),
        ("bots = -1", "bots"),
        ("[eraser]\nbulets = 3", "bulets"),
        ('[eraser]\nwidth = "wide"', "width"),
        ("[eraser]\nslowest_bullet = 900", "slowest_bullet"),
        ("[erasr]\nbullets = 3", "erasr"),
        ('mode = "chess"', "chess"),
        ('mode = "relay"', "relay"),
        ("bots = ", "line 1"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(tmp_path, text, named):
    (tmp_path / "s.toml").write_text(text + "\n")
    assert named in refusal(tmp_path, "--config", tmp_path / "s.toml")


def test_a_port_in_use_is_named(start_server, tmp_path):
    port = start_server().port
    assert f"port {port} is in use" in refusal(tmp_path, "--port", port)


def test_a_file_saved_on_windows_reads_like_a_clean_one_and_flags_win(tmp_path):
    text = "\ufeffBots = 3\r\nseed = 1 \r\n[ Eraser ]\r\nBULLETS = 7\r\nwidth = 900\r\n"
    (tmp_path / "s.toml").write_bytes(text.encode())
    flags = {"seed": 2, "eraser": {"bullets": 0}}
    configuration = settings.configure(settings.read_file(tmp_path / "s.toml"), flags)
    assert (configuration.server.bots, configuration.server.seed) == (3, 2)
    assert list(configuration.tables.values()) == [{"bullets": 0, "width": 900}]


def test_the_server_imports_no_graphics():
    check = "import server.__main__, sys; sys.exit(bool({'arcade', 'pyglet'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0


def test_a_late_tick_does_not_delay_the_next_and_a_long_stall_is_not_made_up():
    pacer = Pacer(1, print)
    assert pacer.wait_after_batch(0.012) == 0
    assert pacer.wait_after_batch(0.013) == pytest.approx(2 / 120 - 0.013)
    assert pacer.wait_after_batch(10) == 0
    assert pacer.wait_after_batch(10) == pytest.approx(1 / 120)
