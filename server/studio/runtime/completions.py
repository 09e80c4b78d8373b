"""The mod API, as the editor offers it."""

import dataclasses
import enum
import inspect
from collections.abc import Iterator
from typing import Any, NamedTuple

from game import api, components
from game.engine.media.mod_file import BUILT_IN_ART, BUILT_IN_SOUNDS


class Entry(NamedTuple):
    name: str
    parameters: str
    about: str
    owner: str  # a module, or a class


def completions() -> dict[str, Any]:
    names: list[Entry] = []
    members: list[Entry] = []
    for module in api, components:
        for name in module.__all__:
            names.append(_entry(name, value := getattr(module, name), module.__name__))
            members += _members(value) if isinstance(value, type) else ()
    return {"names": names, "members": members, "files": BUILT_IN_ART + BUILT_IN_SOUNDS}


def _members(kind: type) -> Iterator[Entry]:
    if issubclass(kind, enum.Enum):
        yield from (Entry(name, "", "", kind.__name__) for name in kind.__members__)
        return
    fields = (
        [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    for name in dict.fromkeys([*fields, *vars(kind)]):
        if not name.startswith("_"):
            yield _entry(name, None if name in fields else vars(kind)[name], kind.__name__)


def _entry(name: str, value: object, owner: str) -> Entry:
    is_ours = inspect.isfunction(value) or isinstance(value, type | property)
    about = inspect.cleandoc(value.__doc__ or "") if is_ours else ""
    return Entry(name, _parameters(value), "" if about.startswith(f"{name}(") else about, owner)


def _parameters(value: Any) -> str:
    """Without their types, which a beginner does not need."""
    if dataclasses.is_dataclass(value):
        names = [each.name for each in dataclasses.fields(value)]
    elif inspect.isfunction(value):
        names = list(inspect.signature(value).parameters)
    elif not (names := list(getattr(value, "__struct_fields__", ()))):
        return ""
    return f"({', '.join(n for n in names if n != 'self' and not n.startswith('_'))})"
