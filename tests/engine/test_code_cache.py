"""Machine code on disk: it spares LLVM, and is never run if it is stale or damaged."""

import ctypes
import subprocess
import sys

import pytest
from support.programs import ROOT

from netcode.compiled import cache, image, machine_code

pytestmark = pytest.mark.skipif(not image.IS_POSSIBLE, reason="LLVM links the code on this machine")
SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_double)
SOURCE = """declare double @libm.floor(double)
define double @run(double %x) {{
  %whole = call double @libm.floor(double %x)
  %sum = fadd double %whole, {}
  ret double %sum
}}"""
PLAYS = """
import sys
from pathlib import Path
from netcode.compiled import cache, machine_code
from server.testing import Sandbox
machine_code.cache = cache.Cache(Path(sys.argv[1]))
with Sandbox(mode="race", bots=3) as game:
    game.run(7)
    print(game.world._history.x.sum(), "llvmlite" in sys.modules)
"""


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """Counts how often LLVM is asked."""
    counted, link = [], image.link
    monkeypatch.setattr(machine_code, "cache", cache.Cache(tmp_path / "code"))
    monkeypatch.setattr(image, "link", lambda elf: counted.append(1) or link(elf))
    return counted


def result(addend=0.25):
    return machine_code.compiled(SOURCE.format(addend), SIGNATURE)(7.9)


def test_code_is_compiled_once_and_again_when_its_source_changes(compiles):
    assert [result(), result(), result(0.5), result()] == [7.25, 7.25, 7.5, 7.25]
    assert len(compiles) == 2


@pytest.mark.parametrize("damage", ["cut", "empty", "bit", "swapped"])
def test_a_damaged_file_is_made_anew(compiles, tmp_path, damage):
    result()
    (file,) = (tmp_path / "code").iterdir()
    result(0.5)
    (other,) = set((tmp_path / "code").iterdir()) - {file}
    data = file.read_bytes()
    flipped = data[:60] + bytes([data[60] ^ 1]) + data[61:]
    file.write_bytes(
        {"cut": data[:-9], "empty": b"", "bit": flipped}.get(damage, other.read_bytes())
    )
    assert (result(), len(compiles), file.read_bytes()) == (7.25, 3, data)


def test_a_folder_that_cannot_be_written_only_costs_time(compiles, tmp_path):
    (tmp_path / "code").write_text("a file in the way")
    assert (result(), result(), len(compiles)) == (7.25, 7.25, 2)


def test_the_oldest_files_are_cleared_out(compiles, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_FILES", 2)
    assert [result(n / 4) for n in range(4)] == [7, 7.25, 7.5, 7.75]
    assert len(list((tmp_path / "code").iterdir())) == 2


def test_on_other_processors_llvm_links_it(monkeypatch):
    monkeypatch.setattr(image, "IS_POSSIBLE", False)
    assert result() == 7.25


@pytest.mark.slow
def test_a_second_start_plays_the_same_game_without_llvm(tmp_path):
    command = sys.executable, "-c", PLAYS, tmp_path / "code"
    first, second = (subprocess.check_output(command, cwd=ROOT, text=True).split() for _ in "12")
    assert (first[1], second) == ("True", [first[0], "False"])
