"""Resources: state that belongs to a round, and to no entity."""

import copy
from typing import TYPE_CHECKING, Any, TypeVar

from game.engine.advice import advise, no_such_field


class _Watched(type):
    def __setattr__(cls, name: str, value: Any) -> None:
        if not name.startswith("_"):
            advise(f"every room shares the class. Write world().resource({cls.__name__}).{name}")
        super().__setattr__(name, value)


class Resource(metaclass=_Watched):
    """Subclass this, with a first value for each field. Every round in every room has its own."""

    def __init__(self) -> None:
        for kind in reversed(type(self).__mro__):
            for name, value in vars(kind).items():
                if not (name.startswith("_") or hasattr(type(value), "__get__")):
                    setattr(self, name, copy.deepcopy(value))

    def _close(self) -> None:
        """Its round is over."""

    if not TYPE_CHECKING:  # or a type checker would let any name pass

        def __setattr__(self, name: str, value: Any) -> None:
            if not (hasattr(type(self), name) or name.startswith("_")):
                advise(no_such_field(type(self).__name__, name, vars(self)))
            super().__setattr__(name, value)


Held = TypeVar("Held", bound=Resource)


class Resources:
    def __init__(self) -> None:
        self._held: dict[tuple[str, str], Resource] = {}  # by name, which outlasts a reload

    def get(self, kind: type[Held]) -> Held:
        if not (isinstance(kind, type) and issubclass(kind, Resource)):
            raise TypeError("resource() takes a subclass of Resource, without brackets")
        old = self._held.get(key := (kind.__module__, kind.__qualname__))
        if isinstance(old, kind):
            return old
        new = self._held[key] = kind()
        for name in vars(new).keys() & vars(old).keys() if old else ():
            setattr(new, name, getattr(old, name))
        return new

    def clear(self) -> None:
        for resource in list(self._held.values()):
            resource._close()
        self._held.clear()
