"""The tutorial runs as printed, and the public surface changes only on purpose.

After a deliberate change, update docs/mod-api/ and run
`PYTHONPATH=tests python -m tests.mods.test_docs`.
"""

import ast
import inspect
import re
import tomllib
from pathlib import Path

import pytest
from support.programs import run_tests_in

from game import api, components, race
from game.components import Bullet, Look, Position, State, Status, Velocity
from game.engine.mods.problems import ModProblems
from game.engine.mods.sources import ENTRY_POINT_GROUP
from server import settings, testing
from server.testing import Sandbox

ROOT = Path(__file__).resolve().parents[2]
SURFACE = Path(__file__).with_name("surface.txt")
REFERENCE = ROOT / "docs" / "mod-api.md"
TOPICS = sorted((ROOT / "docs" / "mod-api").glob("*.md"))
CALLED_BY_MODS = {"Sandbox.__init__", "Component.__init_subclass__"}


@pytest.fixture
def tutorial(tmp_path):
    """A folder with the tutorial's files, each named by its block's first line."""
    text = (ROOT / "docs" / "modding.md").read_text("utf-8")
    for block in re.findall(r"^```(?:python|toml)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        name = re.match(r"# (\w+\.\w+)\n", block)
        assert name, f"start this block with its file's name:\n{block}"
        (tmp_path / name[1]).write_text(block, "utf-8")
    return tmp_path


@pytest.mark.slow
def test_the_tutorials_own_tests_pass(tutorial):
    assert run_tests_in(tutorial) == 2


def test_its_mods_load_together_and_its_bullets_fall(tutorial):
    with Sandbox([tutorial], settings={"eraser": {"bullets": 0}}) as game:
        bullet = game.world.spawn(Position(), Velocity(), Bullet())
        game.run(seconds=1)
        assert game.world.get(bullet, Velocity).y == pytest.approx(30)


def test_its_settings_file_plants_berries_and_a_death_leaves_one(tutorial):
    host = settings.read_file(tutorial / "host.toml")
    with Sandbox(host["mods"], settings=host | {"eraser": {"bullets": 0}}) as game:
        ann = game.join()
        ann.get(Status).state = State.DEAD
        game.run(ticks=1)
        here = game.world
        berries = [e for e in here.entities(here.rows(Look)) if not here.has(e, Status)]
        assert len(berries) >= 600
        assert ann.get(Position) in [here.get(berry, Position) for berry in berries]


def test_its_entry_point_is_in_the_loaders_group(tutorial):
    project = tomllib.loads((tutorial / "pyproject.toml").read_text("utf-8"))["project"]
    [module] = project["entry-points"][ENTRY_POINT_GROUP].values()
    assert (tutorial / f"{module}.py").exists()


def declarations():
    """(public name, member or None, declaration), from the source, which no Python release or
    library prints differently."""
    for module in api, components, race, testing:
        for name in sorted(module.__all__):
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if not callable(value):
                yield name, None, f"{path} = {value!r}"
                continue
            [node] = ast.parse(inspect.getsource(value)).body
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                yield name, None, path + signature(node)
                continue
            yield name, None, f"{path}({', '.join(map(ast.unparse, node.bases + node.keywords))})"
            for member, text in members(node):
                if not member.startswith("_") or f"{name}.{member}" in CALLED_BY_MODS:
                    yield name, member, f"    {text}"


def members(class_):
    for node in class_.body:
        match node:
            case ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]):
                yield name, ast.unparse(node)
            case ast.FunctionDef(name=name):
                marks = "".join(f"@{ast.unparse(mark)} " for mark in node.decorator_list)
                yield name, marks + name + signature(node)
                for line in node.body if name == "__init__" else ():
                    match line:
                        case (
                            ast.AnnAssign(target=ast.Attribute(attr=attribute))
                            | ast.Assign(targets=[ast.Attribute(attr=attribute)])
                        ):
                            yield attribute, attribute


def signature(function):
    return f"({ast.unparse(function.args)}) -> {ast.unparse(function.returns)}"


def surface():
    return [text for _, _, text in declarations()]


def test_the_public_surface_is_the_recorded_one():
    assert surface() == SURFACE.read_text("utf-8").splitlines(), __doc__


def test_the_reference_has_every_public_name():
    """A member counts only on a page that names its class, or `world` or `mod` for those two."""
    pages = [set(re.findall(r"\w+", quoted_in(page))) for page in [REFERENCE, *TOPICS]]
    missing = []
    for name, member, _ in declarations():
        owners = {name, name.lower()} if name in ("World", "Mod") else {name}
        wanted = name if member is None or member.startswith(("__", "process")) else member
        if not any(owners & page and wanted in page for page in pages):
            missing.append(f"{name}.{member}" if member else name)
    assert missing == []


def quoted_in(page):
    return " ".join(re.findall(r"`([^`\n]+)`", page.read_text("utf-8")))


@pytest.mark.slow
@pytest.mark.parametrize("page", TOPICS, ids=lambda page: page.stem)
def test_each_page_opens_with_a_program_that_runs_and_gets_no_note(page, tmp_path):
    code = re.match(r"# .*\n\n```python\n((?s:.*?))```", page.read_text("utf-8"))[1]
    if "def test_" in code:
        (tmp_path / "test_example.py").write_text(code)
        assert run_tests_in(tmp_path) == 1
        return
    (mod := tmp_path / "example.py").write_text(code)
    mode = re.search(r'(?:add_mode\(|mode=)"(\w+)"', code)[1]
    with ModProblems() as problems, Sandbox([mod], mode=mode, endless=False) as game:
        ann, _ = game.join("Ann"), game.join("Bo")
        game.start()
        ann.steer(1, 0, buttons=1)
        ann.answer(0)
        game.run(2.5)
    assert problems.take() == []


if __name__ == "__main__":
    SURFACE.write_text("\n".join(surface()) + "\n", "utf-8")
