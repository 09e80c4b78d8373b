"""Finding mods, saying why one did not load, their settings, and clients with other mods."""

import codecs
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from game.common.files import SettingsError
from game.components import Look, Position
from game.loading import load_mods
from server.testing.harness import Harness

ROOT = Path(__file__).resolve().parents[2]
CALM = {"eraser": {"bullets": 0}}
SIGNS = """
def sign(spawn):
    world().get(spawn.entity, Look).label += "{}"
def setup(mod):
    mod.on(Spawn, sign)
"""
GIANTS = """
class Giants(Settings):
    size: float = 30
def grow(spawn):
    world().get(spawn.entity, Look).size = world().settings(Giants).size
def setup(mod):
    mod.add_settings(Giants)
    mod.on(Spawn, grow)
"""
DRIFT = """
class Drift(esper.Processor):
    def process(self, dt):
        for _, (position, _) in esper.get_components(Position, Input):
            position.x += {} * dt
def setup(mod):
    mod.add_system(Drift, side="{}")
"""


def signatures(*mods, strict=True):
    """What the mods wrote after a player's name, which shows which ran and in what order."""
    with Harness(mods, settings=CALM, strict=strict) as game:
        return game.join("Ann").get(Look).label.removeprefix("Ann")


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Leaves what pip would for a distribution with these entry points."""

    def install(*points):
        info = tmp_path / "site" / "extras-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: extras\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text("\n".join(["[eraser.mods]", *points]))
        monkeypatch.syspath_prepend(info.parent)

    return install


def test_a_file(write):
    assert signatures(write("one.py", SIGNS.format(1))) == "1"


@pytest.mark.parametrize("given", ["pack", "pack/__init__.py"])
def test_a_package_with_a_relative_import(write, tmp_path, given):
    write("pack/inner.py", SIGNS.format("p"))
    write("pack/__init__.py", "from .inner import setup")
    assert signatures(tmp_path / given) == "p"


def test_a_folder_loads_by_name_and_skips_what_is_no_mod(write, tmp_path):
    for name in "c.py", "B/__init__.py", "a.py", "_x.py", ".x.py", "test_x.py", "x.txt", "x/x.py":
        write(f"mods/{name}", SIGNS.format(name[0]))
    assert signatures(tmp_path / "mods") == "aBc"


def test_paths_load_in_the_order_given_and_once_each(write):
    a, b = (write(f"{name}.py", SIGNS.format(name)) for name in "ab")
    assert signatures(b, a, b) == "ba"


def test_entry_points_load_by_name_before_paths(write, install):
    write("site/extras_one.py", 'def setup(mod): mod.add_translations("en", {"who": "one"})')
    write("site/extras_two.py", 'def begin(mod): mod.add_translations("en", {"who": "two"})')
    install("zeta = extras_one", "beta = extras_two:begin")
    loader = load_mods([write("alpha.py", "def setup(mod): pass")])
    assert list(loader.catalog.versions) == ["beta", "zeta", "alpha"]
    assert [texts["who"] for *_, texts in loader.catalog.translations[-2:]] == ["two", "one"]


def test_a_broken_entry_point_is_named(install):
    install("ghost = extras_ghost")
    [problem] = load_mods().problems.values()
    assert problem == "extras_ghost: there is no such file, folder or module"


def test_a_mod_named_like_a_library_does_not_hide_it(write):
    assert signatures(write("random.py", SIGNS.format("r"))) == "r"
    assert sys.modules["random"] is random


def test_a_bom_and_crlf_load_as_the_same_version(write, told):
    unix = write("unix/one.py", SIGNS.format("鬼"))
    windows = write("windows/one.py", "")
    windows.write_bytes(codecs.BOM_UTF8 + b"\r\n".join(unix.read_bytes().splitlines()) + b"\r\n")
    with Harness([windows], settings=CALM) as game:
        ann = game.join("Ann", mods=[unix])
        assert ann.get(Look).label == "Ann鬼"
        assert told(game, ann) == []


SYSTEM = "class Idle(esper.Processor):\n    def process(self, dt): pass\ndef setup(mod):\n    "


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def setup(mod)\n    pass", ", line 2: SyntaxError: expected ':'"),
        ("\n\nx = 1\nimport no_such_thing", ", line 3: ModuleNotFoundError: No module named"),
        ("raise SystemExit('bye')", ", line 2: SystemExit: bye"),
        ("x = 1", ": no setup(mod) function"),
        ("def setup(mod):\n    world()", ", line 3: RuntimeError: world() is for systems"),
        (SYSTEM + "mod.add_system(Idle())", ", line 5: TypeError: pass the class Idle itself"),
        (SYSTEM + "mod.add_system(Idle, side='both')", ", line 5: ValueError: 'both' is not a"),
        (SYSTEM + "mod.remove_system('Wall')", ", line 5: ValueError: there is no system named"),
        (
            "class Bag(Component, replicated=True):\n    items: list",
            ", line 2: TypeError: Bag.items cannot be replicated",
        ),
        (SIGNS.format("!") + "    1 / 0", ", line 6: ZeroDivisionError: division by zero"),
    ],
)
def test_a_bad_mod_gets_one_message_and_the_rest_run(write, caplog, text, message):
    bad, good = write("bad.py", text), write("good.py", SIGNS.format("g"))
    assert signatures(bad, good, strict=False) == "g"
    [record] = caplog.records
    assert record.getMessage().startswith(f"{bad}{message}")
    assert not record.exc_info


def test_an_error_inside_a_package_names_the_inner_file(write, tmp_path):
    inner = write("pack/inner.py", "x = 1\ny = z")
    write("pack/__init__.py", "from . import inner")
    [problem] = load_mods([tmp_path / "pack"], installed=False).problems.values()
    assert problem == f"{inner}, line 3: NameError: name 'z' is not defined"


def test_a_missing_path_fails_a_strict_sandbox(tmp_path):
    with pytest.raises(AssertionError, match=r"nothing\.py: there is no such file"):
        Harness([tmp_path / "nothing.py"])


def test_the_second_mod_of_one_name_is_skipped(write, caplog):
    first, second = (write(f"{folder}/same.py", SIGNS.format(folder)) for folder in "12")
    assert signatures(first, second, strict=False) == "1"
    assert f"{second}: there is already a mod named same" in caplog.text


@pytest.mark.parametrize(
    "call",
    [
        "mod.add_system(Idle, mode='erasor')",
        "mod.on(Hit, print, mode='erasor')",
    ],
)
def test_a_misspelt_mode_is_pointed_out(write, caplog, call):
    load_mods([write("typo.py", SYSTEM + call)], installed=False)
    assert "'erasor'" in caplog.text


def test_the_real_server_starts_without_a_bad_mod(write, tmp_path):
    bad = write("bad.py", "1 / 0")
    (tmp_path / "host.toml").write_text('mods = ["bad.py"]\n[bad]\nsize = 1\n')
    flags = ["--host=127.0.0.1", "--port=0", f"--data={tmp_path}", f"--config={tmp_path}/host.toml"]
    with subprocess.Popen(
        [sys.executable, "-m", "server", *flags],
        cwd=ROOT,
        env=os.environ | {"PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        try:
            assert any("Eraser is open" in line for line in server.stdout)
        finally:
            server.terminate()
        log = server.communicate()[1]
    assert log.count(f"{bad}, line 2: ZeroDivisionError: division by zero. Skipping it.") == 1
    assert "Traceback" not in log


@pytest.mark.parametrize(("tables", "size"), [({}, 30), ({"giants": {"size": 44}}, 44)])
def test_settings_come_from_the_table_with_the_mods_name(write, tables, size):
    with Harness([write("giants.py", GIANTS)], settings=CALM | tables) as game:
        assert game.join().get(Look).size == size


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"giants": {"size": "big"}}, r"\[giants\]: size: Expected `float`, got `str`"),
        ({"giants": {"sise": 1}}, r"\[giants\]: unknown key `sise`"),
        ({"giant": {"size": 1}}, r"unknown table \[giant\] \(there are: eraser, .*giants\)"),
    ],
)
def test_a_bad_setting_is_named(write, tables, message):
    with pytest.raises(SettingsError, match=message):
        Harness([write("giants.py", GIANTS)], settings=tables)


def test_a_client_that_lacks_a_predicted_mod_plays_and_is_told_which(write, told):
    drift = write("drift.py", DRIFT.format(50, "predicted"))
    with Harness([drift], settings=CALM) as game:
        ann, bob = game.join("Ann", mods=[drift]), game.join("Bob")
        assert told(game, ann) == []
        assert told(game, bob) == [("mods.missing", {"mod": "drift"})]
        bob.get(Position).y = 1000
        bob.steer(0, 1)
        game.run(seconds=0.5)
        assert bob.world.get(bob.world.own, Position).y > 1100


def test_a_server_only_mod_asks_nothing_of_a_client(write, told):
    with Harness([write("drift.py", DRIFT.format(50, "server"))], settings=CALM) as game:
        assert told(game, game.join()) == []


def test_a_client_with_another_version_is_told_both_and_does_not_run_it(write, told):
    theirs = write("server/drift.py", DRIFT.format(0, "predicted"))
    ours = write("client/drift.py", DRIFT.format(500, "predicted"))
    server, client = (load_mods([p], False).catalog.versions["drift"] for p in (theirs, ours))
    with Harness([theirs], settings=CALM) as game:
        ann = game.join(mods=[ours], lag=60)
        game.run(seconds=0.3)
        assert told(game, ann) == [
            ("mods.differs", {"mod": "drift", "server": server, "client": client})
        ]
        assert ann.session.shown.camera[0] == pytest.approx(ann.get(Position).x, abs=0.01)
        assert "Drift" not in [each.name for each in ann.world.ruleset.systems]


def test_a_servers_translations_reach_a_client_without_the_mod(write):
    words = write("words.py", 'def setup(mod): mod.add_translations("zh-TW", {"it": "鬼"})')
    with Harness([words], settings=CALM) as game:
        assert game.join().session.lobby.texts["zh-TW"]["it"] == "鬼"
