"""A reloaded mod has new classes. This carries a running world's objects over to them."""

import dataclasses
from collections.abc import Mapping
from types import FunctionType, ModuleType
from typing import Any

from game.engine.ecs.component import Component
from game.engine.ecs.timers import Action


class Successors:
    """What took the place of the classes of modules that were run again, or are gone."""

    def __init__(self, old: Mapping[str, ModuleType], new: Mapping[str, ModuleType]) -> None:
        self._modules = {name: new.get(name) for name in old if new.get(name) is not old[name]}

    def of(self, kind: type) -> type | None:
        """The class itself if its module stands, and None if nothing has its name now."""
        if kind.__module__ not in self._modules:
            return kind
        found = getattr(self._modules[kind.__module__], kind.__name__, None)
        return found if isinstance(found, type) else None

    def of_function(self, old: Action) -> Action | None:
        """One that has no name in its module, such as a lambda, runs on among the new names."""
        if not isinstance(old, FunctionType) or old.__module__ not in self._modules:
            return old
        if not (module := self._modules[old.__module__]):
            return None
        if "<" not in old.__qualname__:
            return getattr(module, old.__qualname__, None)
        return FunctionType(old.__code__, vars(module), None, old.__defaults__, old.__closure__)


def converted(old: object, kind: type) -> Any:
    """Fields that still exist keep their values. Raises TypeError or ValueError."""
    if dataclasses.is_dataclass(kind):
        names = (field.name for field in dataclasses.fields(kind) if field.init)
        return kind(**{name: getattr(old, name) for name in names if hasattr(old, name)})
    if isinstance(old, Component):
        raise TypeError("it is no longer a Component")
    old.__class__ = kind
    return old
