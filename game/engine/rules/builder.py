"""A tree under construction, and what an expression can mean besides a number."""

import contextlib
import numbers
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np

from game.engine.ecs.component import Component
from game.engine.rules.operations import BINARY, UNARY
from game.engine.rules.source import UnsupportedError
from game.engine.rules.tree import LARGEST_CONSTANT, WORLD, Node, Part, Tree, slots_of
from netcode.protocol.display import NumberTable


@dataclass(frozen=True, eq=False)
class Known:
    """An object that stays the same: a module, a function, a tuple, settings or None."""

    value: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and other.value is self.value  # an array's == is no bool


@dataclass(frozen=True)
class Facts:
    """`world()`, or with a `member` its backdrop or one of its methods."""

    member: str = ""


@dataclass(frozen=True)
class Held:
    """One of the entity's components."""

    part: int
    kind: type[Component]


@dataclass(frozen=True)
class Table:
    number: int
    flat: bool = False  # its items are numbers, and not rows


@dataclass(frozen=True)
class Row:
    table: int
    index: Node


@dataclass(frozen=True)
class Several:
    """A tuple of numbers, which have been worked out already."""

    items: tuple[Node, ...]


Meaning = Node | Known | Facts | Held | Table | Row | Several


def is_number(meaning: Meaning) -> bool:
    return isinstance(meaning, float | list)


def constant(value: object) -> Meaning:
    if not isinstance(value, numbers.Real | np.bool_):
        return Known(value)
    if not abs(value) <= LARGEST_CONSTANT:  # type: ignore[operator]
        raise UnsupportedError(f"a rule cannot use {value}. Write a large number, such as 1e9")
    return float(value)


def operate(word: str, *operands: Node) -> Node:
    """What is constant is worked out now."""
    if all(isinstance(each, float) for each in operands):
        result = UNARY[word](*operands) if word in UNARY else BINARY[word](*operands)
        if abs(result) <= LARGEST_CONSTANT:
            return result
    return [word, *operands]


def in_turn(statements: list[Node]) -> Node:
    return statements[0] if len(statements) == 1 else ["do", *statements]


class Builder:
    def __init__(self, parts: tuple[Part, ...]) -> None:
        self._parts, slots = parts, slots_of(parts)
        self.slot_of = {(slot.part, slot.field): slot.number for slot in slots}
        self.advice: dict[str, str] = {}  # by file and line
        self._fractional = {slot.number for slot in slots if slot.kind == "f32"}
        self._fractional |= {WORLD.index(name) for name in ("dt", "time", "round_time")}
        self._first_local, self.locals = len(WORLD) + len(slots), 0
        self._tables: list[str | NumberTable] = []
        self._statements: list[Node] = []

    def tree(self) -> Tree:
        return Tree(self._parts, self.locals, tuple(self._tables), in_turn(self._statements))

    def emit(self, *statement: object) -> None:
        self._statements.append(list(statement))

    @contextlib.contextmanager
    def apart(self) -> Iterator[list[Node]]:
        """Collects what is emitted meanwhile."""
        outer, self._statements = self._statements, []
        try:
            yield self._statements
        finally:
            self._statements = outer

    def local(self) -> int:
        self.locals += 1
        return self._first_local + self.locals - 1

    def kept(self, value: Node) -> Node:
        """The value as it is now, to be used later or more than once."""
        if isinstance(value, float):
            return value
        self.emit("set", slot := self.local(), value)
        self._fractional |= {slot} if self.has_fractions(value) else set()
        return ["get", slot]

    def has_fractions(self, value: Node) -> bool:
        """Whether it plainly may. A name that is set twice is taken to be whole."""
        match value:
            case float():
                return not value.is_integer()
            case ["get", slot]:
                return slot in self._fractional
            case ["+" | "-" | "*" | "min" | "max", *operands]:
                return any(map(self.has_fractions, operands))
        return False

    def width(self, table: int) -> int | None:
        """None for one of the world's, which is not known yet."""
        rows = self._tables[table]
        return None if isinstance(rows, str) else len(rows[0])

    def world_table(self, name: str) -> Table:
        return Table(self._table_number(name))

    def constant_table(self, items: Any) -> Table:
        try:
            array = np.array(items[:2001], float)  # a range may be huge
            rows = (array[:, None] if array.ndim == 1 else array).tolist()
            return Table(self._table_number(msgspec.convert(rows, NumberTable)), array.ndim == 1)
        except (TypeError, ValueError):
            raise UnsupportedError(
                "a table is up to 2,000 numbers, or as many equal rows of up to 8. "
                "Write a wider map as one list, and read it as MAP[y * WIDTH + x]"
            ) from None

    def _table_number(self, table: str | NumberTable) -> int:
        if table not in self._tables:
            self._tables.append(table)
        return self._tables.index(table)
