"""A function's syntax, and what the names that it does not set itself stand for."""

import ast
import builtins
import functools
import tokenize
import weakref
from collections import Counter
from dataclasses import dataclass
from types import CodeType, FunctionType


class UnsupportedError(Exception):
    """A function is outside the subset. The message says what to write instead."""

    place: str | None = None  # the file and the line


@dataclass(frozen=True)
class Source:
    definition: ast.FunctionDef
    assignments: Counter[str]  # how often each of its own names is set
    variables: frozenset[str]  # outer names that something in its file changes


# A file may be saved again, even broken, while its old functions still run.
_sources: weakref.WeakKeyDictionary[CodeType, Source] = weakref.WeakKeyDictionary()


def source_of(function: FunctionType) -> Source:
    if (code := function.__code__) not in _sources:
        _sources[code] = _read(code)
    return _sources[code]


def outer_value(function: FunctionType, name: str) -> object:
    if name in source_of(function).variables:
        raise UnsupportedError(
            f"{name} changes while the game runs. Keep it in a replicated component"
        )
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    try:
        if name in cells:
            return cells[name].cell_contents
        return (vars(builtins) | function.__globals__)[name]
    except (KeyError, ValueError):
        raise UnsupportedError(f"{name} is not defined") from None


def _read(code: CodeType) -> Source:
    try:
        with tokenize.open(code.co_filename) as file:
            functions, variables = _parsed(file.read())
    except (OSError, SyntaxError, ValueError):
        functions, variables = [], frozenset()
    for node in functions:
        first_line = min([node.lineno, *(each.lineno for each in node.decorator_list)])
        if (node.name, first_line) == (code.co_name, code.co_firstlineno):
            return Source(node, _assignments(node), variables)
    raise UnsupportedError(f"{code.co_name} must be written with def, in a .py file")


@functools.lru_cache(16)
def _parsed(text: str) -> tuple[list[ast.FunctionDef], frozenset[str]]:
    """A file's functions, and the outer names that they change."""
    nodes = list(ast.walk(ast.parse(text)))
    outer = (each for each in nodes if isinstance(each, ast.Global | ast.Nonlocal))
    variables = frozenset(name for each in outer for name in each.names)
    return [each for each in nodes if isinstance(each, ast.FunctionDef)], variables


def _assignments(definition: ast.FunctionDef) -> Counter[str]:
    counts: Counter[str] = Counter()
    for node in ast.walk(definition):
        match node:
            case ast.arg(name) | ast.Name(name, ast.Store()):
                counts[name] += 1
    return counts
