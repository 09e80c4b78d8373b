import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
IMPORTS = "import esper; from game.api import *; from game.components import *"


@pytest.fixture(autouse=True)
def forget_mods(tmp_path):
    """A mod stays in sys.modules under its file's name, and the tests reuse names."""
    yield
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if file.startswith((str(tmp_path), str(ROOT / "examples"))):
            del sys.modules[name]


@pytest.fixture
def write(tmp_path):
    """Writes a mod. The usual imports are its line 1, so the text's first line is line 2."""

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{IMPORTS}\n{textwrap.dedent(text).strip()}\n", "utf-8")
        return path

    return write


@pytest.fixture
def told():
    """The warnings that a client's window would show within the next two seconds."""

    def told(game, client):
        game.run(seconds=2)
        return [(each.key, each.details) for each in client._session.warnings]

    return told
