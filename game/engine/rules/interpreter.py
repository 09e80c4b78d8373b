"""Runs a checked tree, as closures over one list of slots. It makes no code from any text."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from game.engine.rules.operations import BINARY, STORES, UNARY, int32
from game.engine.rules.tree import WORLD, Node, Tree, slots_of
from netcode.basics import Array
from netcode.protocol.display import NumberTable

Value = Callable[[], float]
Statement = Callable[[], int]  # returns how many blocks are to be left


class Interpreter:
    def __init__(self, tree: Tree, columns: Sequence[Array], tables: Sequence[NumberTable]) -> None:
        """There is a column for each slot of the tree's parts."""
        slots = slots_of(tree.parts)
        flag_of = {slot.part: columns[n].data for n, slot in enumerate(slots) if not slot.kind}
        self._cells = [(columns[n].data, flag_of[slot.part]) for n, slot in enumerate(slots)]
        self._written: list[tuple[int, Any, Any, type]] = [
            (slot.number, *self._cells[slot.number - len(WORLD)], _type_of(slot.kind))
            for slot in tree.written()
        ]
        self._stores = {slot.number: STORES[slot.kind] for slot in slots if slot.kind}
        self._tables, self._locals = tables, [0.0] * tree.locals
        self._slots: list[float] = []
        self._body = self._statement(tree.body)

    def run(self, rows: Iterable[int], facts: Sequence[float]) -> None:
        slots, facts = self._slots, [float(each) for each in facts]
        for row in rows:
            fields = (float(cells[row]) if flag[row] else 0.0 for cells, flag in self._cells)
            slots[:] = *facts, *fields, *self._locals
            self._body()
            for number, cells, flag, kind in self._written:
                if flag[row] and slots[number] != float(cells[row]):
                    cells[row] = kind(slots[number])

    def _value(self, node: Node) -> Value:
        slots = self._slots
        match node:
            case ["get", slot]:
                return lambda: slots[slot]
            case ["choose", *operands]:
                test, yes, no = map(self._value, operands)
                return lambda: yes() if test() else no()
            case ["after", statement, value]:
                first, then = self._statement(statement), self._value(value)
                return lambda: (first(), then())[1]
            case ["cell", table, *operands]:
                rows, (row, column) = self._tables[table], map(self._value, operands)
                return lambda: rows[int32(row()) % len(rows)][int32(column()) % len(rows[0])]
            case ["length", table]:
                return self._value(len(self._tables[table]))
            case [word, operand]:
                unary, only = UNARY[word], self._value(operand)
                return lambda: unary(only())
            case [word, *operands]:
                binary, (left, right) = BINARY[word], map(self._value, operands)
                return lambda: binary(left(), right())
        number = float(node)
        return lambda: number

    def _statement(self, node: Node) -> Statement:
        match node:
            case ["set", slot, value]:
                return self._set(slot, self._value(value))
            case ["if", condition, *branches]:
                test, (yes, no) = self._value(condition), map(self._statement, branches)
                return lambda: yes() if test() else no()
            case ["repeat", slot, count, body]:
                return self._repeat(slot, count, self._statement(body))
            case ["block", body]:
                inner = self._statement(body)
                return lambda: max(0, inner() - 1)
            case ["exit", outer_blocks]:
                return lambda: int(outer_blocks) + 1
        return _in_turn([self._statement(each) for each in node[1:]])

    def _set(self, slot: int, value: Value) -> Statement:
        slots, store = self._slots, self._stores.get(slot)

        def run() -> int:
            slots[slot] = store(value(), slots[slot]) if store else value()
            return 0

        return run

    def _repeat(self, slot: int, count: int, body: Statement) -> Statement:
        def run() -> int:
            for turn in range(count):
                self._slots[slot] = float(turn)
                if leaving := body():
                    return leaving
            return 0

        return run


def _in_turn(statements: list[Statement]) -> Statement:
    def run() -> int:
        for statement in statements:
            if leaving := statement():
                return leaving
        return 0

    return run


def _type_of(kind: str | None) -> type:
    return float if kind == "f32" else int
