"""Reads a mod that has loaded, for slips that raise no error."""

import ast
import logging
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from game.engine.mods.sources import Source

log = logging.getLogger(__name__)
Slip = tuple[int, str]  # a line, and the advice
Function = ast.FunctionDef | ast.AsyncFunctionDef
WAITS = {"ask_everyone", "ask_player", "wait", "wait_for"}
CHANGES = {"add", "append", "clear", "extend", "insert", "pop", "remove", "setdefault", "update"}
SHARED = (
    "every room and every round shares the global {}. Make it a field of a Resource, and get that "
    "with world().resource(...)"
)
NO_TEAM_SCORE = (
    "teams are ranked by world().team_scores, and not by their players' points. To score, write "
    "world().team_scores[world().get(player, Team).name] += 1"
)
NOT_ITS_BASE = (
    "a {} does not count as a {}, in a loop or on the screen. Subclass Component, and give the "
    "entity both"
)
HANDLERS = {  # by the number of parameters
    0: "a handler that calls world().every(1, {})",
    1: "mod.on(RoundStart, {}), or name another event",
    2: "on_touch(mod, Player, ..., {})",
}


def check_file_name(path: Path | None) -> None:
    if path and path.stem in sys.stdlib_module_names:
        log.warning(
            "%s, line 1: Python has a library named %s, which this file hides from other programs "
            "in its folder, such as pytest. Rename the file",
            path,
            path.stem,
        )


def review(source: Source, components: set[str]) -> None:
    trees = {file: _parsed(file.read_bytes()) for file in source.files()}
    mentions = Counter(name for tree in trees.values() for name in _mentions(tree))
    for file, tree in trees.items():
        slips = [*_unused(tree, mentions, components), *_shared_state(tree), *_polling(tree)]
        slips += [*_subclasses(tree, components), *_not_awaited(tree)]
        if not mentions["team_scores"]:
            slips += _teams(tree)
        for line, advice in slips:
            log.warning("%s, line %d: %s", file, line, advice)


def _unused(tree: ast.Module, mentions: Counter[str], components: set[str]) -> Iterator[Slip]:
    for node in tree.body:
        if not isinstance(node, ast.ClassDef | Function) or mentions[node.name]:
            continue
        if call := _call_for(node, components):
            yield node.lineno, f"{node.name} never runs. In setup, write {call.format(node.name)}"


def _shared_state(tree: ast.Module) -> Iterator[Slip]:
    """Globals that a function changes, other than while the mod loads."""
    containers = {
        target.id
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.List | ast.Dict | ast.Set)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    while_loading = {
        node.func.id
        for statement in tree.body
        if getattr(statement, "name", "setup") == "setup"
        for node in ast.walk(statement)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    }
    for function in _functions(tree):
        names = (each for each in ast.walk(function) if isinstance(each, ast.Name))
        own = {each.id for each in names if isinstance(each.ctx, ast.Store)}
        shared = containers - own - {each.arg for each in function.args.args}
        for node in ast.walk(function) if function.name not in {"setup", *while_loading} else ():
            match node:
                case ast.Global([name, *_]) if name in own:
                    yield node.lineno, SHARED.format(name)
                case ast.Subscript(ast.Name(name), ctx=ast.Store()) if name in shared:
                    yield node.lineno, SHARED.format(name)
                case ast.Attribute(ast.Name(name), method) if name in shared and method in CHANGES:
                    yield node.lineno, SHARED.format(name)


def _subclasses(tree: ast.Module, components: set[str]) -> Iterator[Slip]:
    for node in (each for each in tree.body if isinstance(each, ast.ClassDef)):
        for base in components.intersection(map(ast.unparse, node.bases)):
            yield node.lineno, NOT_ITS_BASE.format(node.name, base)


def _not_awaited(tree: ast.Module) -> Iterator[Slip]:
    own = {each.name: isinstance(each, ast.AsyncFunctionDef) for each in _functions(tree)}
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Call(ast.Name(name))) | ast.Assign(value=ast.Call(ast.Name(name))):
                if own.get(name, name in WAITS):
                    yield node.lineno, f"{name} does nothing without await. Write await {name}(...)"
                elif name == "turn_of":
                    yield node.lineno, "a turn is a block. Write with turn_of(player):"


def _polling(tree: ast.Module) -> Iterator[Slip]:
    timed = {name for call in _calls(tree, "every") for name in _mentions(call)}
    for function in _functions(tree):
        if function.name in timed and "buttons" in _mentions(function):
            yield (
                function.lineno,
                "a timer misses short presses. To count each, use mod.on(Press, ...)",
            )


def _teams(tree: ast.Module) -> Iterator[Slip]:
    for call in _calls(tree, "add_mode"):
        if any(keyword.arg == "teams" for keyword in call.keywords):
            yield call.lineno, NO_TEAM_SCORE


def _functions(tree: ast.Module) -> Iterator[Function]:
    return (node for node in ast.walk(tree) if isinstance(node, Function))


def _calls(tree: ast.Module, method: str) -> Iterator[ast.Call]:
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return (each for each in calls if getattr(each.func, "attr", "") == method)


def _parsed(code: bytes) -> ast.Module:
    try:
        return ast.parse(code)
    except (SyntaxError, ValueError):  # a file of the package that nothing imports
        return ast.Module([], [])


def _mentions(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) | ast.Attribute(attr=name) | ast.alias(name):
                yield name


def _call_for(node: ast.stmt, components: set[str]) -> str | None:
    """What adds it, if it looks like a system, a rule or a handler."""
    match node:
        case ast.ClassDef(bases=bases, decorator_list=[]):
            return (
                "mod.add_system({})" if any("Processor" in ast.unparse(b) for b in bases) else None
            )
        case ast.AsyncFunctionDef(args=ast.arguments(args=[])):
            return "add_script(mod, {})"
        case ast.FunctionDef(name, ast.arguments(args=parameters), decorator_list=[]):
            kinds = {ast.unparse(each.annotation) for each in parameters if each.annotation}
            if kinds & components:
                return "mod.add_rule({})"
            if [each.arg for each in parameters] == ["dt"]:
                return "mod.add_system({})"
            if "world" in _mentions(node) and not name.startswith(("setup", "test")):
                is_a_helper = len(parameters) == 1 and parameters[0].arg in ("player", "entity")
                return None if is_a_helper else HANDLERS.get(len(parameters))
    return None
