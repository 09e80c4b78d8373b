"""Writes a checked tree as LLVM's assembly: one function that runs it on every row of a world.

The function takes a frame and the facts of the world. The frame is 64-bit words: the count of rows,
the address of each slot's column, and the address, rows and width of each table.
"""

from collections.abc import Sequence
from pathlib import Path

from game.engine.rules.tree import WORLD, Node, Tree, slots_of
from netcode.compiled.llvm import ATTRIBUTES, Writer, double

_INSTRUCTIONS = {"+": "fadd", "-": "fsub", "*": "fmul", "negate": "fneg"}
_COMPARISONS = {"<": "olt", "<=": "ole", ">": "ogt", ">=": "oge", "==": "oeq", "!=": "une"}
_BITS = {"&": "and", "|": "or", "^": "xor"}
_FUNCTIONS = {"abs": "llvm.fabs.f64", "min": "min", "max": "max", "%": '"%"', "//": '"//"'}
_GUARDED = {"sqrt": "llvm.sqrt.f64", "round": "libm.rint"}  # the rest have the C library's names
_CELL_TYPES = {"f": "double", "i": "i64", "b": "i8"}  # by numpy's kind


def assembly(tree: Tree, column_kinds: Sequence[str]) -> str:
    writer = _RuleWriter(tree, [_CELL_TYPES[kind] for kind in column_kinds])
    return Path(__file__).with_name("operations.ll").read_text("utf-8") + writer.function()


class _RuleWriter(Writer):
    """Slots are variables on the stack, which LLVM turns into registers."""

    def __init__(self, tree: Tree, cell_types: list[str]) -> None:
        super().__init__()
        self._tree, self._slots = tree, slots_of(tree.parts)
        self._cell_types = dict(enumerate(cell_types, len(WORLD)))
        self._block_ends: list[str] = []

    def function(self) -> str:
        tree, slots = self._tree, range(self._tree.first_local + self._tree.locals)
        self.lines += (f"%slot{slot} = alloca double" for slot in slots)
        for word in range(1 + len(self._slots) + 3 * len(tree.tables)):
            address = self.let(f"getelementptr i64, ptr %frame, i64 {word}")
            self.lines.append(f"%word{word} = load i64, ptr {address}")
        row, again, done = self._begin_loop("%word0")
        self._row(row, again)
        self._end_loop(again, done)
        facts = ", ".join(f"double %{name}" for name in WORLD)
        head = f"define void @run(ptr %frame, {facts}) {ATTRIBUTES} {{"
        return "\n".join(["", head, *self.lines, "ret void", "}"])

    def _row(self, row: str, skip: str) -> None:
        tree, has = self._tree, {}
        for slot in self._slots:
            if not slot.kind:
                flag = self.let(f"load i8, ptr {self._cell(slot.number, row)}")
                has[slot.part] = self.let(f"icmp ne i8 {flag}, 0")
                if not tree.parts[slot.part].optional:
                    self.only_if(has[slot.part], skip)
        starts = [f"%{name}" for name in WORLD]
        for slot in self._slots:
            kind = self._cell_types[slot.number]
            cell = self.let(f"load {kind}, ptr {self._cell(slot.number, row)}")
            cell = cell if kind == "double" else self.let(f"sitofp {kind} {cell} to double")
            starts.append(self.let(f"select i1 {has[slot.part]}, double {cell}, double 0.0"))
        for number, start in enumerate([*starts, *["0.0"] * tree.locals]):
            self._store(number, start)
        self._statement(tree.body)
        for slot in tree.written():
            kind, value = self._cell_types[slot.number], self._value(["get", slot.number])
            changed = self.let(f"fcmp une double {value}, {starts[slot.number]}")
            self.only_if(self.let(f"and i1 {changed}, {has[slot.part]}"), kept := self.name())
            value = value if kind == "double" else self.let(f"fptosi double {value} to {kind}")
            self.lines.append(f"store {kind} {value}, ptr {self._cell(slot.number, row)}")
            self.go_on_at(kept)

    def _statement(self, node: Node) -> None:
        match node:
            case ["set", slot, operand]:
                value = self._value(operand)
                if slot < self._tree.first_local:
                    kind, old = self._slots[slot - len(WORLD)].kind, self._value(["get", slot])
                    value = self._call(f"store.{kind}", value, old)
                self._store(slot, value)
            case ["if", condition, yes, no]:
                self.only_if(self._truth(condition), otherwise := self.name())
                self._statement(yes)
                self.jump(end := self.name(), otherwise)
                self._statement(no)
                self.go_on_at(end)
            case ["repeat", slot, count, body]:
                turn, again, done = self._begin_loop(str(count))
                self._store(slot, self.let(f"sitofp i64 {turn} to double"))
                self._statement(body)
                self._end_loop(again, done)
            case ["block", body]:
                self._block_ends.append(self.name())
                self._statement(body)
                self.go_on_at(self._block_ends.pop())
            case ["exit", outer_blocks]:
                self.jump(self._block_ends[-1 - outer_blocks], self.name())
            case ["do", *statements]:
                for statement in statements:
                    self._statement(statement)

    def _value(self, node: Node) -> str:
        match node:
            case ["get", slot]:
                return self.let(f"load double, ptr %slot{slot}")
            case ["choose", condition, yes, no]:
                self.only_if(self._truth(condition), otherwise := self.name())
                first, first_from, end = self._value(yes), self.name(), self.name()
                self.go_on_at(first_from)
                self.jump(end, otherwise)
                second, second_from = self._value(no), self.name()
                self.go_on_at(second_from)
                self.go_on_at(end)
                return self.let(f"phi double [{first}, {first_from}], [{second}, {second_from}]")
            case ["after", statement, value]:
                self._statement(statement)
                return self._value(value)
            case ["cell", table, row, column]:
                address, rows, width = self._table(table)
                start = self.let(f"mul i64 {self._index(row, rows)}, {width}")
                at = self.let(f"add i64 {start}, {self._index(column, width)}")
                return self.let(f"load double, ptr {self._item('double', address, at)}")
            case ["length", table]:
                return self.let(f"sitofp i64 {self._table(table)[1]} to double")
            case [word, *operands]:
                return self._operation(word, [self._value(each) for each in operands])
        return double(node)

    def _operation(self, word: str, values: list[str]) -> str:
        listed = ", ".join(values)
        if word in _INSTRUCTIONS:
            return self.let(f"{_INSTRUCTIONS[word]} double {listed}")
        if word in _COMPARISONS:
            holds = self.let(f"fcmp {_COMPARISONS[word]} double {listed}")
            return self.let(f"uitofp i1 {holds} to double")
        if word in _BITS:
            left, right = (self.let(f"call i32 @int32(double {each})") for each in values)
            bits = self.let(f"{_BITS[word]} i32 {left}, {right}")
            return self.let(f"sitofp i32 {bits} to double")
        if word in _FUNCTIONS:
            return self._call(_FUNCTIONS[word], *values)
        if word == "/":
            return self._call("guard", self.let(f"fdiv double {listed}"))
        return self._call("guard", self._call(_GUARDED.get(word, f"libm.{word}"), *values))

    def _begin_loop(self, count: str) -> tuple[str, str, str]:
        """The turn, and the labels for going on to the next and for the end."""
        before, turn, again, done = (self.name() for _ in range(4))
        self.go_on_at(before)
        self.go_on_at(f"{again}.test")
        self.lines.append(f"{turn} = phi i64 [0, {before}], [{again}.turn, {again}]")
        self.lines.append(f"{again}.turn = add i64 {turn}, 1")
        self.only_if(self.let(f"icmp slt i64 {turn}, {count}"), done)
        return turn, again, done

    def _end_loop(self, again: str, done: str) -> None:
        self.go_on_at(again)
        self.jump(f"{again}.test", done)

    def _truth(self, node: Node) -> str:
        return self.let(f"fcmp une double {self._value(node)}, 0.0")

    def _index(self, node: Node, length: str) -> str:
        return self.let(f"call i64 @index(double {self._value(node)}, i64 {length})")

    def _table(self, table: int) -> list[str]:
        return [f"%word{1 + len(self._slots) + 3 * table + n}" for n in range(3)]

    def _cell(self, slot: int, row: str) -> str:
        return self._item(self._cell_types[slot], f"%word{1 + slot - len(WORLD)}", row)

    def _item(self, kind: str, address: str, index: str) -> str:
        first = self.let(f"inttoptr i64 {address} to ptr")
        return self.let(f"getelementptr {kind}, ptr {first}, i64 {index}")

    def _store(self, slot: int, value: str) -> None:
        self.lines.append(f"store double {value}, ptr %slot{slot}")

    def _call(self, function: str, *values: str) -> str:
        return self.let(f"call double @{function}({', '.join('double ' + v for v in values)})")
