import os
import socket
import subprocess
import sys

import pytest
from support.programs import ROOT, run_module, wait_for

from game.client.net.address import parse_address
from game.client.preferences import PreferencesFile
from game.client.problem import Problem


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("  Ann@10.0.0.2:7  ", ("Ann", "10.0.0.2", 7)),
        ("Ann @ Host.Example", ("Ann", "host.example", 20000)),
        ("Ann@[::1]:20001", ("Ann", "::1", 20001)),
        ("Ann@::1", ("Ann", "::1", 20000)),
        ("a@b c@localhost", ("a@b c", "localhost", 20000)),
        ("小明＠１２７。0.0.1：８０", ("小明", "127.0.0.1", 80)),
        ("Ann@HTTPS://host/", ("Ann", "host", 443)),
    ],
)
def test_addresses_as_people_type_them(typed, expected):
    assert parse_address(typed)[:3] == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("host:1", "no_name"),
        ("Ann@", "no_host"),
        ("Ann@two words", "bad_host"),
        ("Ann@host:70000", "bad_port"),
        ("A" * 400 + "@host", "too_long"),
    ],
)
def test_a_bad_address_names_its_cause(typed, cause):
    with pytest.raises(Problem, match=cause):
        parse_address(typed)


def failure(*arguments, **environment):
    result = run_module("game", *arguments, env=os.environ | environment)
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    return result.stderr


def test_a_refused_address_on_the_command_line_prints_the_cause():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        assert "refused" in failure(f"Ann@127.0.0.1:{unanswered.getsockname()[1]}")


def test_solo_offers_no_mode_that_is_only_for_events():
    assert "There are: eraser, paint, race, football, doodle." in failure(
        "--lang=en", "--solo", "relay"
    )


def test_no_display_gets_a_plain_message():
    assert "no display" in failure(DISPLAY="")


def test_old_opengl_gets_a_plain_message(desktop):
    assert "OpenGL 3.3" in failure(MESA_GL_VERSION_OVERRIDE="2.1")


def test_the_solo_server_does_not_outlive_a_killed_client():
    script = (
        "from game.client.solo import SoloServer\n"
        "server = SoloServer('eraser', [], 0)\n"
        "print(server.read_port(), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as client:
        address = "127.0.0.1", int(client.stdout.readline())

        def listening():
            with socket.socket() as probe:
                return probe.connect_ex(address) == 0

        assert listening()
        client.kill()
    wait_for(lambda: not listening())


def test_preferences_that_cannot_be_read_are_not_overwritten(tmp_path):
    (path := tmp_path / "client.json").write_text('{"version": 2}')
    (file := PreferencesFile(path)).save()
    assert path.read_text() == '{"version": 2}' and file.problem.key == "settings.newer"


@pytest.mark.parametrize(
    ("damaged", "language"),
    [(b"", None), (bytes(200), None), (b'{"language": "zh-TW", "frame_rate": 10}', "zh-TW")],
)
def test_damaged_preferences_keep_their_good_values_and_are_set_aside(tmp_path, damaged, language):
    (path := tmp_path / "client.json").write_bytes(damaged)
    file = PreferencesFile(path)
    assert file.problem.details["copy"].read_bytes() == damaged
    file.values.muted = True
    file.save()
    again = PreferencesFile(path)
    assert (again.values.language, again.values.muted, again.problem) == (language, True, None)
