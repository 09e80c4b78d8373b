import subprocess
import sys
from pathlib import Path

import pytest

from game.components import Look
from server.testing import Sandbox


@pytest.mark.parametrize(("script", "flag"), [("eraser", "--solo"), ("eraser-server", "--port")])
def test_a_script_works_beside_a_pupils_own_game_and_server_files(tmp_path, script, flag):
    for name in ("game", "server", "assets"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(3)")
    command = [Path(sys.executable).with_name(script), "--help"]
    shown = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert shown.startswith(f"usage: {script} ") and flag in shown


def test_a_mod_called_game_imports_the_file_beside_it(tmp_path):
    (tmp_path / "pupils_colours.py").write_text("PINK = 0xFF3D8B")
    (mod := tmp_path / "game.py").write_text(
        "from game.api import *; from game.components import *; import pupils_colours\n"
        "def paint(spawn): world().get(spawn.entity, Look).colour = pupils_colours.PINK\n"
        "def setup(mod): mod.on(Spawn, paint)"
    )
    with Sandbox([mod]) as game:
        assert game.join().get(Look).colour == 0xFF3D8B
