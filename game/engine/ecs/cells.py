"""The fields of components. Each is one cell of a column, and converts what it is given."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

import numpy as np

from game.engine.advice import advise, loses_fractions
from game.engine.colours import Colour, colour_of
from game.engine.vector import Pair
from netcode.protocol.snapshot import TEXT_BYTES, FieldKind


class Holder(Protocol):
    """A component."""

    _cells: Any
    _row: int


class Storage(NamedTuple):
    dtype: type
    wire: FieldKind


STORAGE = {
    float: Storage(float, "f32"),
    int: Storage(np.int64, "i32"),  # In a browser, numpy takes a plain int for 32 bits.
    bool: Storage(bool, "u8"),
    str: Storage(object, "text"),
}


class Cell:
    def __init__(self, name: str, kind: type, storage: Storage) -> None:
        self.name, self.kind, self.storage = name, kind, storage
        self.plain: type | None = kind  # of the values that need no `convert`

    def reader(self) -> Callable[[Holder], Any]:
        """For a property, which Python reads faster than any descriptor of our own."""
        name = self.name
        return lambda component: component._cells[name][component._row]

    def convert(self, component: Holder, value: Any) -> Any:
        if self.kind is int and isinstance(value, float) and not value.is_integer():
            advise(loses_fractions(self._title(component)))
        if self.kind is float and isinstance(value, Pair):
            raise TypeError(
                f"{self._title(component)} is one number. Write {type(component).__name__}(*place)"
            )
        return self.kind(value)

    def _title(self, component: Holder) -> str:
        return f"{type(component).__name__}.{self.name}"


class ColourCell(Cell):
    def reader(self) -> Callable[[Holder], Any]:
        name = self.name
        return lambda component: Colour(component._cells[name][component._row])

    def convert(self, component: Holder, value: Any) -> Any:
        return colour_of(value)


class EnumCell(Cell):
    def __init__(self, name: str, enum: type[IntEnum]) -> None:
        super().__init__(name, int, Storage(np.int64, "u8"))
        self._enum, self._members = enum, {each.value: each for each in enum}

    def reader(self) -> Callable[[Holder], Any]:
        name, members = self.name, self._members
        return lambda component: members.get(n := component._cells[name][component._row], n)

    def convert(self, component: Holder, value: Any) -> Any:
        if type(value) is self._enum:
            return value._value_
        if isinstance(value, str) and not value.isdigit():
            example = f"{self._enum.__name__}.{next(iter(self._enum)).name}"
            raise TypeError(
                f"{self._title(component)} is one such as {example}, and not {value!r}. "
                f"The fields are, in order: {', '.join(vars(type(component))['_columns'])}"
            )
        return super().convert(component, value)


class SentTextCell(Cell):
    """Every write goes through `convert`, which looks at its length."""

    def __init__(self, name: str) -> None:
        super().__init__(name, str, STORAGE[str])
        self.plain = None

    def convert(self, component: Holder, value: Any) -> Any:
        if (text := str(value)) and len(text.encode(errors="replace")) > TEXT_BYTES:
            advise(
                f"players see only the first {TEXT_BYTES} bytes of {self._title(component)}. "
                "Shorten it, or put a key there and the whole text in mod.add_translations"
            )
        return text


def cell_for(name: str, kind: Any, replicated: bool) -> Cell | None:
    if isinstance(kind, type) and issubclass(kind, IntEnum):
        return EnumCell(name, kind)
    if kind is int and name.endswith(("colour", "color")):
        return ColourCell(name, int, STORAGE[int])
    if kind is str and replicated:
        return SentTextCell(name)
    return Cell(name, kind, STORAGE[kind]) if kind in STORAGE else None
