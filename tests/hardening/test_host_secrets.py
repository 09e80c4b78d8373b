"""The admin password stays off every screen, and host.json never leaves the server more open."""

import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest
from support.native import NativePlayer
from support.programs import ROOT, wait_for

from game.common.files import SettingsError
from server.host.preferences import HostFile


def set_password(path, text):
    """Returns the one that was there."""
    file = HostFile(path)
    before, file.values.join_password = file.values.join_password, text
    file.save()
    file.close()
    return before


def test_the_hosts_file_reaches_the_disk_before_it_is_renamed(tmp_path, monkeypatch):
    path, synced = tmp_path / "host.json", []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(path.exists()))
    assert set_password(path, "one") == ""
    assert synced[0] is False and path.stat().st_mode & 0o077 == 0
    assert set_password(path, "two") == "one"


def test_a_newer_releases_file_stops_the_server_and_is_left_alone(tmp_path):
    (path := tmp_path / "host.json").write_text(newer := json.dumps({"version": 3, "new": 1}))
    with pytest.raises(SettingsError, match=r"host\.json has version 3"):
        set_password(path, "three")
    assert path.read_text() == newer


@pytest.mark.parametrize("damaged", [b"", b'{"join_pass', b"\xff\xfe", b'{"arena": "shut"}', None])
def test_a_file_that_cannot_be_read_closes_the_server_and_is_kept(tmp_path, monkeypatch, damaged):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    (path := tmp_path / "host.json").write_bytes(content := damaged or b"")
    with monkeypatch.context() as patch:
        if damaged is None:
            read = Path.read_text
            patch.setattr(Path, "read_text", lambda p, *a: refuse() if p == path else read(p, *a))
        assert len(set_password(path, "mine")) == 8
    assert (tmp_path / "host-unread-1.json").read_bytes() == content
    assert HostFile(path).values.join_password == "mine"


def test_what_the_host_has_closed_stays_closed_after_a_crash(start_server):
    server = start_server()
    with NativePlayer(server) as host:
        host.say("set-admin", password=server.password)
        host.say("set-controls", joinPassword="fox", newRooms=False, arena=False)
        host.hear("overview")
        server.kill()
    with NativePlayer(start_server(), "Ann") as ann:
        ann.say("join-room", code="pipeline-of-richer-pay")
        ann.say("give-password", password="fox")
        ann.say("join-room", code="arena")
        ann.say("create-room", mode="race")
        reasons = [ann.hear("error")["reasonKey"] for _ in range(3)]
    assert reasons == ["ERR_PASSWORD_NEEDED", "ERR_ROOM_CLOSED", "ERR_NO_NEW_ROOMS"]


def test_a_chosen_password_is_gone_from_the_environment_before_a_mod_runs(
    start_server, tmp_path, monkeypatch
):
    (mod := tmp_path / "nosy.py").write_text(
        "import os\nprint('found', os.environ.get('ERASER_ADMIN_PASSWORD'))\ndef setup(mod): pass"
    )
    monkeypatch.setenv("ERASER_ADMIN_PASSWORD", "hunter2")
    server = start_server("--mods", mod)
    with NativePlayer(server) as host:
        host.say("set-admin", password="hunter2")
        host.hear("events")
    assert "found None" in server.log and "hunter2" not in server.log


def test_the_terminal_shows_no_password_and_enter_opens_the_console(tmp_path):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened')
    browser.chmod(0o700)
    keyboard, terminal = pty.openpty()
    command = [sys.executable, "-m", "server", "--host=127.0.0.1", "--port=0", f"--data={tmp_path}"]
    environment = os.environ | {"BROWSER": str(browser), "DISPLAY": ":none"}
    with (shown := tmp_path / "shown").open("w") as output:
        server = subprocess.Popen(
            command, cwd=ROOT, env=environment, stdin=terminal, stdout=output, stderr=output
        )
    try:
        wait_for(lambda: "Press Enter" in shown.read_text())
        os.write(keyboard, b"\n")
        opened = tmp_path / "opened"
        link = wait_for(lambda: opened.exists() and opened.read_text().strip())
    finally:
        server.kill()
        server.wait()
    password = (tmp_path / "admin-password.txt").read_text().strip()
    assert link.startswith("http://127.0.0.1:") and link.endswith(f"%20{password}")
    assert password not in shown.read_text()
