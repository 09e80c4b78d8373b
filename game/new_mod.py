"""`eraser --new-mod NAME`: a small game to begin from."""

import importlib.util
import keyword
import re
from pathlib import Path

import assets
from game.engine.mods.review import check_file_name
from game.loading import BUILT_IN

TEMPLATES = assets.FOLDER / "starters"
NEXT_STEPS = """Wrote {name}.py and test_{name}.py.

Play it:   {program} --solo {name} --mods {name}.py
Host it:   {server} --mods {name}.py --watch-mods
Test it:   python -m pytest test_{name}.py

Leave the game running, change {name}.py and save."""


def write_new_mod(typed: str, folder: Path, program: str) -> str:
    """Returns what to do next. Raises ValueError or OSError, having overwritten nothing."""
    name = re.sub(r"[\s-]+", "_", typed.strip().lower().removesuffix(".py"))
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name) or keyword.iskeyword(name):
        raise ValueError(f"{typed!r} cannot be a mod's name. Use a to z and digits, as in coins2")
    files = {folder / f"{name}.py": "coins.py.txt", folder / f"test_{name}.py": "test_coins.py.txt"}
    for path in filter(Path.exists, files):
        raise ValueError(f"{path} is there already. Choose another name")
    if name in BUILT_IN or name.startswith(("test_", "conftest")) or importlib.util.find_spec(name):
        raise ValueError(f"Python or Eraser already has something named {name}. Try my_{name}")
    for neighbour in folder.glob("*.py"):
        check_file_name(neighbour)
    for path, template in files.items():
        path.write_text((TEMPLATES / template).read_text("utf-8").replace("NAME", name), "utf-8")
    server = "eraser-server" if program.startswith("eraser") else "python -m server"
    return NEXT_STEPS.format(name=name, program=program, server=server)
