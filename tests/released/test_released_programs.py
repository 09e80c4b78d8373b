"""Mods and scripts that were written against the newest release keep working."""

import ast
import enum
import inspect
import json
import pkgutil
import re
import shutil
import tomllib
from pathlib import Path

import esper
import msgspec
import pytest
from support.native import NativePlayer
from support.programs import run_module, run_tests_in

from game import api, components
from server.testing import Sandbox

RELEASE = Path(__file__).with_name("fe1e069") / "programs"


def frozen(name):
    return json.loads((RELEASE / name).read_text("utf-8"))


SURFACE = (RELEASE / "tests" / "mods" / "surface.txt").read_text("utf-8")
DECLARATIONS = re.findall(r"^([\w.]+)(.*)\n((?:    .*\n)*)", SURFACE, re.MULTILINE)
# What the bases and the defaults in that file refer to.
NAMES = {
    "esper": esper,
    "msgspec": msgspec,
    "Struct": msgspec.Struct,
    "NamedTuple": tuple,
    "RuleSystem": esper.Processor,  # which is all that the docs promise of it
    "IntEnum": enum.IntEnum,
    "Component": api.Component,
    "Shape": components.Shape,
    "State": components.State,
}
SYSTEMS = [(mode, name) for mode, names in frozen("systems.json").items() for name in names]
REPLACING_MOD = """
import esper
from game.api import world

class Substitute(esper.Processor):
    def process(self, dt):
        world().set_hud("substitute", 1)

def setup(mod):
    mod.replace_system({name!r}, Substitute, mode={mode!r})
"""
REMOVING_MOD = "def setup(mod):\n    mod.remove_system({name!r}, mode={mode!r})\n"


def test_the_example_mods_pass_their_tests(tmp_path):
    for name in "examples", "tests":
        shutil.copytree(RELEASE / name, tmp_path / name)
    assert run_tests_in(tmp_path) == 20


def test_the_tutorials_mods_pass_their_tests(tmp_path):
    shutil.copytree(RELEASE / "tutorial", folder := tmp_path / "tutorial")
    shutil.copy(Path(__file__).with_name("tutorial_checks.py"), folder / "test_the_rest.py")
    assert run_tests_in(folder) == 5


def test_the_clubs_games_pass_their_tests(tmp_path):
    shutil.copytree(RELEASE / "club", folder := tmp_path / "club")
    assert run_tests_in(folder) == 2


def test_the_tutorials_package_is_found_once_installed(start_server, tmp_path, monkeypatch):
    project = tomllib.loads((RELEASE / "tutorial/pyproject.toml").read_text("utf-8"))["project"]
    [(group, points)] = project["entry-points"].items()
    (info := tmp_path / "site" / "eraser_berries-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: eraser-berries\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[{group}]\nberries = {points['berries']}\n")
    shutil.copy(RELEASE / "tutorial" / "berries.py", info.parent)
    monkeypatch.setenv("PYTHONPATH", str(info.parent))
    with NativePlayer(start_server()) as ann:
        assert ann.hear("games")["translations"]["en"]["berries.eaten"] == "Berries"


@pytest.mark.parametrize(("command", "flags"), frozen("flags.json").items(), ids=["server", "game"])
def test_every_flag_is_accepted(command, flags):
    """Unknown flags are reported last and together, so nothing starts and all are checked."""
    result = run_module(command, *flags, "--no-such-flag")
    assert result.returncode == 2
    assert re.findall(r"--[\w-]+", result.stderr.replace("--help", "")) == ["--no-such-flag"]


@pytest.mark.parametrize(("mode", "name"), SYSTEMS)
def test_a_system_can_be_replaced_by_name(tmp_path, mode, name):
    (mod := tmp_path / "replacing.py").write_text(REPLACING_MOD.format(mode=mode, name=name))
    with Sandbox([mod], mode=mode, endless=False) as game:
        ann = game.join()
        game.start()
        game.run_until(lambda: "substitute" in ann.hud, seconds=2)


@pytest.mark.parametrize(("mode", "name"), SYSTEMS)
def test_a_system_can_be_removed_by_name(tmp_path, mode, name):
    first, second = tmp_path / "removing.py", tmp_path / "removing_again.py"
    for mod in first, second:
        mod.write_text(REMOVING_MOD.format(mode=mode, name=name))
    with Sandbox([first], mode=mode, endless=False) as game:
        game.join()
        game.start()
    with pytest.raises(AssertionError, match=f"(?s)removing_again.*{name}"):
        Sandbox([first, second], mode=mode, endless=False)


def evaluate(node):
    return eval(ast.unparse(node), dict(NAMES))


def signature_of(text):
    """Of `(parameters) -> result`, without the annotations, which may name internal types."""
    arguments = ast.parse(f"def f{text}: ...").body[0].args
    for each in ast.walk(arguments):
        if isinstance(each, ast.arg):
            each.annotation = None
    return inspect.signature(eval(f"lambda {ast.unparse(arguments)}: 0", dict(NAMES)))


def check_calls_still_fit(old, function):
    """A parameter may be added with a default, and may gain a default or a position."""
    new = inspect.signature(function).parameters
    for position, (name, before) in enumerate(old.parameters.items()):
        now = new[name]
        if before.kind == before.KEYWORD_ONLY:
            assert now.kind in (now.KEYWORD_ONLY, now.POSITIONAL_OR_KEYWORD), name
        else:
            assert (now.kind, list(new).index(name)) == (before.kind, position), name
        assert before.default is before.empty or now.default == before.default, name
    for added in (new[name] for name in new.keys() - old.parameters.keys()):
        optional = added.kind in (added.VAR_POSITIONAL, added.VAR_KEYWORD)
        assert optional or added.default is not added.empty, added.name


def check_class(kind, bases, members):
    call = ast.parse(f"f{bases}").body[0].value
    assert all(issubclass(kind, evaluate(base)) for base in call.args)
    for option in call.keywords if issubclass(kind, msgspec.Struct) else ():
        assert getattr(kind.__struct_config__, option.arg) == evaluate(option.value), option.arg
    fields = []
    for member in members:
        mark, name, rest = re.fullmatch(r"(?:@(\S+) )?(\w+)(.*)", member).groups()
        if mark:
            found = inspect.getattr_static(kind, name)
            assert inspect.isdatadescriptor(found) and (mark == "property" or found.fset), name
        elif rest.startswith("("):
            method = getattr(kind, name)
            check_calls_still_fit(signature_of(rest), getattr(method, "__func__", method))
        elif rest.startswith(":"):
            fields.append(member)
        elif rest:
            assert kind[name] == int(rest.removeprefix(" = ")), name
        else:
            assert hasattr(kind(), name), name
    if fields:
        check_calls_still_fit(signature_of(f"({', '.join(fields)})"), kind)


@pytest.mark.parametrize(
    ("path", "rest", "members"), DECLARATIONS, ids=[path for path, _, _ in DECLARATIONS]
)
def test_a_public_name_can_be_used_as_before(path, rest, members):
    module, _, name = path.rpartition(".")
    assert name in pkgutil.resolve_name(module).__all__
    value = pkgutil.resolve_name(path)
    if rest.startswith(" = "):
        assert value == ast.literal_eval(rest.removeprefix(" = "))
    elif " -> " in rest:
        check_calls_still_fit(signature_of(rest), value)
    else:
        check_class(value, rest, [line.strip() for line in members.splitlines()])
