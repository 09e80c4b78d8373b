"""scripts/environment.py, with a stand-in for pip that leaves what hatchling leaves."""

import shutil
import subprocess
import sys

from support.programs import ROOT

STAND_IN = """
import pathlib, sys, sysconfig
with open("pip.log", "a") as log:
    print(*sys.argv[1:], file=log)
if "--editable" in sys.argv:
    link = pathlib.Path(sysconfig.get_path("purelib"), "_editable_impl_eraser_arcade.pth")
    link.write_text(str(pathlib.Path.cwd()), "utf-8")
"""


def test_it_mends_itself_after_a_move_and_after_its_python_has_gone(tmp_path):
    def prepare(project):
        subprocess.run([sys.executable, project / "scripts" / "environment.py", "."], check=True)
        python = project / ".venv" / "bin" / "python"
        subprocess.run([python, "-P", "-c", "import ours"], check=True, cwd=tmp_path)
        [link] = project.glob(".venv/lib/*/site-packages/*eraser*.pth")
        assert link.read_bytes().isascii()
        return (project / "pip.log").read_text().count("arcade")

    (first := tmp_path / "王小明" / "桌面").mkdir(parents=True)
    (first / "scripts").mkdir()
    shutil.copy(ROOT / "scripts" / "environment.py", first / "scripts")
    (first / "pyproject.toml").touch(), (first / "ours.py").touch()
    (first / "pip.py").write_text(f"if __name__ == '__main__':\n    exec({STAND_IN!r})")
    assert prepare(first) == prepare(first) == 1
    moved = first.rename(tmp_path / "stick")
    assert prepare(moved) == 1
    for python in moved.glob(".venv/bin/python*"):
        python.unlink()
    assert prepare(moved) == 2
