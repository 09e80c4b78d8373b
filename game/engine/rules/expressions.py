"""What the expressions of one function mean. A call to another function is written out in place."""

import ast
import contextlib
import dataclasses
import enum
import functools
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from types import BuiltinFunctionType, FunctionType, ModuleType

import numpy as np

from game.engine.advice import no_such_field
from game.engine.ecs.ruleset import Settings
from game.engine.rules import library
from game.engine.rules.builder import (
    Builder,
    Facts,
    Held,
    Known,
    Meaning,
    Row,
    Several,
    Table,
    constant,
    in_turn,
    is_number,
    operate,
)
from game.engine.rules.operations import UNARY
from game.engine.rules.source import UnsupportedError, outer_value, source_of
from game.engine.rules.tree import WORLD, Node
from game.engine.world.world import world

OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "pow",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
MOST_AMONG = 50
SEQUENCES = tuple, list, range, np.ndarray
FACTS = {"": ("tick", "time", "round_time"), "backdrop": ("width", "height")}
ELSEWHERE = "Do that in a Processor, and leave the result in a replicated component"


class Expressions(ABC):
    def __init__(self, function: FunctionType, builder: Builder, settings: Sequence[Settings]):
        self.function, self.source = function, source_of(function)
        self.builder, self.settings = builder, settings
        self.names: dict[str, Meaning] = {}

    @abstractmethod
    def inline(
        self, function: FunctionType, arguments: list[Meaning], named: dict[str, Meaning]
    ) -> Meaning: ...

    @contextlib.contextmanager
    def at(self, node: ast.expr | ast.stmt) -> Iterator[None]:
        """A refusal gets the innermost line that is the modder's own."""
        try:
            yield
        except UnsupportedError as error:
            if not error.place and self.function.__module__ != library.__name__:
                error.place = f"{self.function.__code__.co_filename}, line {node.lineno}"
            raise

    def number(self, node: ast.expr, as_truth: bool = False) -> Node:
        with self.at(node), self.builder.apart() as first:
            meaning = self.meaning(node)
            if as_truth and isinstance(meaning, Held):
                meaning = ["get", self.builder.slot_of[meaning.part, ""]]
            elif as_truth and meaning == Known(None):
                meaning = 0.0
            elif not is_number(meaning):
                raise UnsupportedError(f"{ast.unparse(node)} is not a number, as a rule needs")
        return ["after", in_turn(first), meaning] if first else meaning

    def meaning(self, node: ast.expr) -> Meaning:
        with self.at(node):
            match node:
                case ast.Constant(value):
                    return constant(value)
                case ast.Name(name):
                    return self._name(name)
                case ast.Attribute(owner, name):
                    return self._attribute(self.meaning(owner), name, ast.unparse(node))
                case ast.Subscript(owner, index):
                    return self.item(self.meaning(owner), self.number(index))
                case ast.Tuple(items) | ast.List(items):
                    return self._tuple(items)
                case ast.Call():
                    return self._call(node)
                case ast.BinOp(left, operator, right):
                    return self.arithmetic(operator, self.number(left), self.number(right))
                case ast.UnaryOp(operator, operand):
                    return self._unary(operator, operand)
                case ast.BoolOp(operator, operands):
                    return self._either(isinstance(operator, ast.And), operands)
                case ast.Compare(left, operators, rights):
                    return self._comparison(
                        self._argument(left, _has_a_call(rights)), operators, rights
                    )
                case ast.IfExp(test, yes, no):
                    return ["choose", self.number(test, True), self.number(yes), self.number(no)]
            raise UnsupportedError(
                f"a rule cannot use {ast.unparse(node)}. Write it with numbers, if and for"
            )

    def arithmetic(self, operator: ast.operator, left: Node, right: Node) -> Node:
        if isinstance(operator, ast.LShift | ast.RShift):
            word = "*" if isinstance(operator, ast.LShift) else "//"
            return operate(word, left, operate("pow", 2.0, right))
        if type(operator) not in OPERATORS:
            raise UnsupportedError("a rule cannot use @. Write * to multiply")
        return operate(OPERATORS[type(operator)], left, right)

    def field(self, held: Held, name: str) -> int:
        if (slot := self.builder.slot_of.get((held.part, name))) is not None:
            return slot
        kind = held.kind.__name__
        fields = [field.name for field in dataclasses.fields(held.kind)]
        if name not in fields and hasattr(held.kind, name):
            raise UnsupportedError(f"a rule works on numbers, so use x and y for {kind}.{name}")
        if name in fields:
            raise UnsupportedError(f"a rule works on numbers, and {kind}.{name} is not one")
        raise UnsupportedError(no_such_field(kind, name, fields))

    def length(self, meaning: Meaning) -> Node:
        match meaning:
            case Table(number):
                return ["length", number]
            case Several(items):
                return float(len(items))
            case Known(items) if isinstance(items, SEQUENCES):
                return float(len(items))
        raise UnsupportedError("only a tuple or a table has a length in a rule")

    def item(self, owner: Meaning, index: Node) -> Meaning:
        match owner:
            case Known(items) if isinstance(items, SEQUENCES):
                if isinstance(index, float) and len(items):
                    return constant(items[int(index) % len(items)])
                return self.item(self.builder.constant_table(items), index)
            case Several(items) if items and isinstance(index, float):
                return items[int(index) % len(items)]
            case Several(items) if all(isinstance(each, float) for each in items):
                return self.item(Known(items), index)
            case Table(number, flat=True):
                return ["cell", number, index, 0.0]
            case Table(number):
                return Row(number, self.builder.kept(index))
            case Row(table, row):
                return ["cell", table, row, index]
        raise UnsupportedError("a rule can look things up only in a tuple of constants, or a table")

    def _tuple(self, nodes: list[ast.expr]) -> Meaning:
        items = [self._argument(each, keep=True) for each in nodes]
        if all(map(is_number, items)):
            return Several(tuple(items))
        rows = [each.items for each in items if isinstance(each, Several)]
        if len(rows) == len(items) and all(isinstance(n, float) for row in rows for n in row):
            return Known(tuple(rows))
        raise UnsupportedError("in a rule, a tuple holds numbers, or rows of constants")

    def _name(self, name: str) -> Meaning:
        if name in self.names:
            return self.names[name]
        if name in self.source.assignments:
            raise UnsupportedError(f"{name} may have no value here. Give it one further up")
        return _outer(name, outer_value(self.function, name))

    def _attribute(self, owner: Meaning, name: str, text: str) -> Meaning:
        match owner:
            case Held():
                return ["get", self.field(owner, name)]
            case Facts(member) if name in FACTS.get(member, ()):
                return ["get", WORLD.index(name)]
            case Facts("") if name in ("backdrop", "settings", "table"):
                return Facts(name)
            case Facts():
                raise UnsupportedError(f"a client cannot predict {text}. {ELSEWHERE}")
            case float() if name == "value":  # of an enum's member
                return owner
            case Known(value) if not hasattr(value, name):
                raise UnsupportedError(f"{text} does not exist")
            case Known(Settings() | tuple() | enum.EnumType() as value):
                return constant(getattr(value, name))
            case Known(value) if isinstance(value, ModuleType) or name.isupper():
                return _outer(name, getattr(value, name))
        raise UnsupportedError(f"{text} could change while the game runs. {ELSEWHERE}")

    def _call(self, call: ast.Call) -> Meaning:
        callee, keep = self.meaning(call.func), _has_a_call([*call.args[1:], *call.keywords])
        arguments = [self._argument(each, keep) for each in call.args]
        named = {each.arg or "**": self._argument(each.value, keep) for each in call.keywords}
        match callee, arguments:
            case Known(function), [] if function is world:
                return Facts()
            case Known(function), [sized] if function is len:
                return self.length(sized)
            case Known(function), _ if function is range:
                return Known(_range(arguments))
            case Facts("table"), [Known(str(name))]:
                return self.builder.world_table(name)
            case Facts("settings"), [Known(type() as kind)] if issubclass(kind, Settings):
                return Known(settings_of(kind, self.settings))
            case Known(FunctionType() | BuiltinFunctionType() | type() as function), _:
                word = library.OPERATIONS.get(function)
                if word in ("min", "max") and len(arguments) == 1:
                    arguments = self._items(arguments[0])
                if word and not named and all(map(is_number, arguments)):
                    if len(arguments) == (1 if word in UNARY else 2):
                        return operate(word, *arguments)
                    if arguments and word in ("min", "max"):
                        return functools.reduce(functools.partial(operate, word), arguments)
                function = library.SUBSTITUTES.get(function, function)
                if isinstance(function, FunctionType):
                    return self.inline(function, arguments, named)
        raise UnsupportedError(
            f"a rule cannot call {ast.unparse(call)}. It can call math's functions, abs, min, "
            "max, round, int and your own. Do the rest in a Processor"
        )

    def _argument(self, node: ast.expr, keep: bool = False) -> Meaning:
        """A number is worked out when it is used. With `keep` it is worked out now, before a later
        call can change what it reads."""
        with self.builder.apart() as first:
            meaning = self.meaning(node)
        if is_number(meaning):
            number = ["after", in_turn(first), meaning] if first else meaning
            return self.builder.kept(number) if keep else number
        for statement in first:
            self.builder.emit(*statement)
        return meaning

    def _unary(self, operator: ast.unaryop, operand: ast.expr) -> Node:
        match operator:
            case ast.Not():
                return operate("==", self.number(operand, True), 0.0)
            case ast.USub():
                return operate("negate", self.number(operand))
            case ast.Invert():
                return operate("-", -1.0, self.number(operand))
        return self.number(operand)

    def _either(self, needs_all: bool, operands: list[ast.expr]) -> Node:
        first = self.number(operands[0], True)
        if len(operands) == 1:
            return first
        with self.builder.apart() as before:
            rest = self._either(needs_all, operands[1:])
        rest = ["after", in_turn(before), rest] if before else rest
        if needs_all:
            return ["choose", first, rest, 0.0]
        first = self.builder.kept(first)
        return ["choose", first, first, rest]

    def _comparison(
        self, left: Meaning, operators: list[ast.cmpop], rights: list[ast.expr]
    ) -> Node:
        operator, right = operators[0], self._argument(rights[0])
        if isinstance(operator, ast.Is | ast.IsNot | ast.Eq | ast.NotEq) and right == Known(None):
            held = ["get", self.builder.slot_of[left.part, ""]] if isinstance(left, Held) else 1.0
            held = 0.0 if left == Known(None) else held
            return operate("==" if isinstance(operator, ast.Is | ast.Eq) else "!=", held, 0.0)
        if isinstance(operator, ast.In | ast.NotIn) and is_number(left) and len(operators) == 1:
            return self._membership(self.builder.kept(left), right, isinstance(operator, ast.In))
        if not (type(operator) in OPERATORS and is_number(left) and is_number(right)):
            raise UnsupportedError("a rule compares numbers, with ==, !=, <, <=, > or >=")
        if len(operators) == 1:
            return operate(OPERATORS[type(operator)], left, right)
        left, right = self.builder.kept(left), self.builder.kept(right)
        rest = self._comparison(right, operators[1:], rights[1:])
        return ["choose", operate(OPERATORS[type(operator)], left, right), rest, 0.0]

    def _items(self, among: Meaning) -> list[Meaning]:
        count = self.length(among)
        places = range(int(count) if isinstance(count, float) and count <= MOST_AMONG else 0)
        items = [self.item(among, float(n)) for n in places]
        if not (items and all(map(is_number, items))):
            raise UnsupportedError(f"a rule needs a tuple of 1 to {MOST_AMONG} numbers here")
        return items

    def _membership(self, value: Node, among: Meaning, wanted: bool) -> Node:
        items = self._items(among)
        found = functools.reduce(
            functools.partial(operate, "max"), (operate("==", value, each) for each in items)
        )
        return found if wanted else operate("==", found, 0.0)


def settings_of(kind: type[Settings], among: Sequence[Settings]) -> Settings:
    """The host's values, or before there are any, the defaults."""
    return next((each for each in among if type(each) is kind), None) or kind()


def _has_a_call(nodes: Sequence[ast.AST]) -> bool:
    return any(isinstance(each, ast.Call) for node in nodes for each in ast.walk(node))


def _range(limits: list[Node]) -> range:
    try:
        len(numbers := range(*map(int, limits)))
    except (TypeError, ValueError, OverflowError):
        raise UnsupportedError(
            "a rule's range takes constants. Write the most that it needs, and break"
        ) from None
    return numbers


def _outer(name: str, value: object) -> Meaning:
    if isinstance(value, list | np.ndarray) and not name.isupper():
        raise UnsupportedError(f"{name} could change while the game runs. Make it a tuple")
    return constant(value)
