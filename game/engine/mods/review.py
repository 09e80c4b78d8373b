"""Reads a mod that has loaded, for slips that raise no error."""

import ast
import logging
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from game.engine.mods.sources import Source

log = logging.getLogger(__name__)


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
        for node in tree.body:
            if not isinstance(node, ast.ClassDef | ast.FunctionDef) or mentions[node.name]:
                continue
            if call := _call_for(node, components):
                advice = (
                    f"{node.name} never runs. In setup, write mod.{call}({node.name}, mode=...)"
                )
                log.warning("%s, line %d: %s", file, node.lineno, advice)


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
    """What adds it, if it looks like a system or a rule."""
    match node:
        case ast.ClassDef(bases=bases, decorator_list=[]):
            return "add_system" if any("Processor" in ast.unparse(b) for b in bases) else None
        case ast.FunctionDef(args=ast.arguments(args=parameters), decorator_list=[]):
            kinds = {ast.unparse(each.annotation) for each in parameters if each.annotation}
            return "add_rule" if kinds & components else None
    return None
