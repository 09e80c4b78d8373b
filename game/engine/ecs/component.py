"""Components: dataclasses whose plain fields live in a world's columns.

`position.x` reads and writes one cell, through a memoryview so that it is a Python float. Before a
component is attached, and after it is removed, its cells are one-item lists of its own.
"""

import copy
import dataclasses
import functools
from collections import defaultdict
from collections.abc import Iterable
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Literal,
    Self,
    dataclass_transform,
    get_origin,
    get_type_hints,
)

from game.engine.advice import advise, check_annotations, no_such_field
from game.engine.ecs.cells import STORAGE, Cell, Storage, cell_for
from game.engine.vector import ChangingPair, Vector
from netcode.protocol.snapshot import Layout


def _copy_defaults(kind: type, names: Iterable[str]) -> None:
    """So `cards: list = []` gives each component a list of its own."""
    for name in names:
        if isinstance(default := vars(kind).get(name), list | dict | set):
            factory = functools.partial(copy.deepcopy, default)
            setattr(kind, name, dataclasses.field(default_factory=factory))


@dataclass_transform()
class Component:
    """Subclass this and annotate the fields, as for a dataclass.

    With `replicated=True` every client that sees the entity gets the component, and with
    `replicated="owner"` only the player whose entity it is. With `lasting=True` a player keeps
    it from one life to the next, for a round.
    """

    _columns: ClassVar[dict[str, Cell]]
    _layout: ClassVar[Layout | None]
    _lasting: ClassVar[bool]
    _cells: Any
    _row: int
    _on_write: ClassVar[Any] = None  # an inspection sets this on one that it watches
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(
        cls, replicated: bool | Literal["owner"] = False, lasting: bool = False
    ) -> None:
        cls._lasting = lasting
        hints = get_type_hints(cls, localns={cls.__name__: cls})
        check_annotations(cls)
        _copy_defaults(cls, (name for name in hints if get_origin(hints[name]) is not ClassVar))
        dataclasses.dataclass(cls)
        cls._columns = {}
        for field in dataclasses.fields(cls):
            if cell := cell_for(field.name, hints[field.name], bool(replicated)):
                cls._columns[field.name] = cell
                setattr(cls, field.name, property(cell.reader()))
            elif replicated:
                raise TypeError(
                    f"{cls.__name__}.{field.name} cannot be replicated: "
                    "make it a float, int, bool, str or IntEnum"
                )
        fields = tuple((name, cell.storage.wire) for name, cell in cls._columns.items())
        # Two mods may both have a Health, and one may have a Score of its own.
        module = cls.__module__.partition(".")[0]
        name = cls.__name__ if cls.__module__.startswith("game.") else f"{module}.{cls.__name__}"
        cls._layout = Layout(name, fields, replicated == "owner") if replicated else None

    def __new__(cls, *args: object, **kwargs: object) -> Self:
        component = super().__new__(cls)
        bind(component, defaultdict(lambda: [None]), 0)
        return component

    if not TYPE_CHECKING:  # or a type checker would let any name pass

        def __setattr__(self, name: str, value: Any) -> None:
            if cell := self._columns.get(name):
                plain = value if type(value) is cell.plain else cell.convert(self, value)
                if self._on_write:
                    self._on_write(name, plain)
                self._cells[name][self._row] = plain
                return
            kind, fields = type(self), self.__dataclass_fields__
            if not (name in fields or name.startswith("_") or hasattr(kind, name)):
                advise(no_such_field(kind.__name__, name, fields))
            if isinstance(value, ChangingPair) and name in fields and fields[name].type is Vector:
                value = Vector(*value)  # or it would move along with its entity
            object.__setattr__(self, name, value)

    def __copy__(self) -> Self:
        return dataclasses.replace(self)


def bind(component: Component, cells: Any, row: int) -> None:
    object.__setattr__(component, "_cells", cells)
    object.__setattr__(component, "_row", row)


def wire_name(kind: type[Component]) -> str:
    return kind._layout.name if kind._layout else kind.__name__


def values_of(component: Component) -> tuple[Any, ...]:
    """The fields that live in columns, in their declared order."""
    cells, row = component._cells, component._row
    return tuple([cells[name][row] for name in component._columns])


def assign(component: Component, values: tuple[Any, ...]) -> None:
    """The reverse of `values_of`."""
    cells, row = component._cells, component._row
    for name, value in zip(component._columns, values, strict=True):
        cells[name][row] = value


def from_values(kind: type[Component], values: tuple[Any, ...]) -> Component:
    """As the server has it, so without running a mod's `__post_init__` a second time."""
    component = kind.__new__(kind)
    assign(component, values)
    return component


@functools.lru_cache(256)
def from_layout(layout: Layout) -> type[Component]:
    """For a component of a mod that only the server has. Its names are the server's text, so they
    are only keys of the columns, and never attributes or code."""
    kind: type[Component] = type("Remote", (Component,), {})
    types = {"f32": float, "i32": int, "u8": int, "text": str}
    kind._columns = {
        name: Cell(name, types[wire], Storage(STORAGE[types[wire]].dtype, wire))
        for name, wire in layout.fields
    }
    kind._layout = layout
    return kind


def value_of(component: Component, field: str) -> Any:
    return component._cells[field][component._row]
