"""Translates a function's statements into a tree's, or says why it cannot."""

import ast
import inspect
from collections.abc import Sequence
from types import FunctionType

from game.engine.advice import loses_fractions
from game.engine.ecs.ruleset import Settings
from game.engine.rules import library
from game.engine.rules.builder import (
    Builder,
    Held,
    Known,
    Meaning,
    Row,
    Several,
    constant,
    in_turn,
    is_number,
    operate,
)
from game.engine.rules.expressions import ELSEWHERE, Expressions
from game.engine.rules.source import UnsupportedError
from game.engine.rules.tree import MOST_LOCALS, MOST_STEPS, Node

ADVICE: dict[type, str] = {
    ast.While: "a rule cannot use while. Write `for _ in range(10):`, with break to stop early",
    ast.Match: "a rule cannot use match. Write if and elif",
    ast.Try: "a rule needs no try: dividing by 0 gives 0, and nothing raises",
    ast.Global: "a rule cannot use global. Keep the value in a replicated component",
    ast.Import: "a rule cannot import. Do that at the top of the file",
    ast.ImportFrom: "a rule cannot import. Do that at the top of the file",
    ast.FunctionDef: "a rule cannot hold a def. Move that function out of it",
}


class Translator(Expressions):
    """Of one call to one function."""

    def __init__(
        self,
        function: FunctionType,
        builder: Builder,
        settings: Sequence[Settings],
        callers: tuple[FunctionType, ...] = (),
    ) -> None:
        super().__init__(function, builder, settings)
        self._callers = (*callers, function)
        self._blocks: list[str] = []  # those that are open, each named for the word that leaves it
        self._result: list[int] | None = None  # the slots of what it returns
        self._returns_tuple = self._gives_none = False
        self._variables: dict[str, int] = {}  # the slots of names that are set more than once

    def call(self, arguments: dict[str, Meaning]) -> Meaning:
        for name, meaning in arguments.items():
            self._bind(name, meaning)
        self.builder.emit(*self._block("return", self.source.definition.body))
        if self._result is None:
            return Known(None)
        if len(self._callers) > 1 and (self._gives_none or not _ends(self.source.definition.body)):
            name = self.function.__name__
            raise UnsupportedError(f"{name} sometimes returns nothing. Make it return 0 or False")
        values = tuple(["get", slot] for slot in self._result)
        return Several(values) if self._returns_tuple else values[0]

    def inline(
        self, function: FunctionType, arguments: list[Meaning], named: dict[str, Meaning]
    ) -> Meaning:
        name = function.__name__.lstrip("_")
        if function in self._callers:
            raise UnsupportedError(f"{name} calls itself. Write a for loop")
        if self.builder.locals > MOST_LOCALS:
            raise UnsupportedError("the rule is too long. Do some of it in a Processor")
        signature = inspect.signature(function, follow_wrapped=False)
        try:
            given = signature.bind(*arguments, **named).arguments
        except TypeError as error:
            raise UnsupportedError(f"in a rule, {name} cannot be called so: {error}") from None
        for each in signature.parameters.values():
            if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
                raise UnsupportedError(f"a rule cannot call {name}, which takes {each}")
            given.setdefault(each.name, constant(each.default))
        try:
            return Translator(function, self.builder, self.settings, self._callers).call(given)
        except UnsupportedError as error:
            if function.__module__ == library.__name__ or _package(function) == _package(
                self.function
            ):
                raise
            # A line inside a library is no help to a modder.
            raise UnsupportedError(f"a rule cannot call {name}: {error}") from None

    def _body(self, statements: list[ast.stmt]) -> Node:
        with self.builder.apart() as nodes:
            for statement in statements:
                with self.at(statement):
                    self._statement(statement)
        return in_turn(nodes)

    def _block(self, word: str, statements: list[ast.stmt]) -> Node:
        self._blocks.append(word)
        body = self._body(statements)
        self._blocks.pop()
        return ["block", body]

    def _exit(self, word: str) -> None:
        self.builder.emit("exit", self._blocks[::-1].index(word))

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
                pass
            case ast.Expr(value):
                if is_number(meaning := self.meaning(value)):
                    self.builder.kept(meaning)  # for what its calls do
            case ast.Assign([target], value) | ast.AnnAssign(target, value=ast.expr() as value):
                self._assign(target, self.meaning(value))
            case ast.Assign(targets, value):
                number = self.builder.kept(self.number(value))
                for each in targets:
                    self._assign(each, number)
            case ast.AugAssign(target, operator, value):
                old = self.number(target)
                self._assign(target, self.arithmetic(operator, old, self.number(value)))
            case ast.If(test, yes, no):
                self._branch(test, yes, no)
            case ast.For(target, items, body, []):
                self._loop(target, items, body)
            case ast.For():
                raise UnsupportedError("a rule's for has no else. Set a flag before you break")
            case ast.Break():
                self._exit("break")
            case ast.Continue():
                self._exit("continue")
            case ast.Return(value):
                self._return(self.meaning(value) if value else Known(None))
            case _:
                first_line = ast.unparse(node).partition("\n")[0]
                fallback = f"a rule cannot use `{first_line}`. {ELSEWHERE}"
                raise UnsupportedError(ADVICE.get(type(node), fallback))

    def _branch(self, test: ast.expr, yes: list[ast.stmt], no: list[ast.stmt]) -> None:
        """Afterwards a name has a value only if it has one whichever way the run came."""
        condition, before = self.number(test, True), self.names
        bodies, outcomes = [], []
        for statements in yes, no:
            self.names = dict(before)
            bodies.append(self._body(statements))
            outcomes += [] if _ends(statements) else [self.names]
        last = outcomes[-1] if outcomes else before
        self.names = {name: last[name] for name in last if all(name in each for each in outcomes)}
        self.builder.emit("if", condition, *bodies)

    def _assign(self, target: ast.expr, meaning: Meaning) -> None:
        match target:
            case ast.Name(name):
                self._bind(name, meaning)
            case ast.Tuple(targets) | ast.List(targets):
                width = (
                    self.builder.width(meaning.table)
                    if isinstance(meaning, Row)
                    else self.length(meaning)
                )
                if width not in (None, len(targets)):
                    raise UnsupportedError(f"there are not {len(targets)} values to unpack here")
                for n, each in enumerate(targets):
                    self._assign(each, self.item(meaning, float(n)))
            case ast.Attribute(owner, name) if isinstance(held := self.meaning(owner), Held):
                slot = self.field(held, name)
                if not is_number(meaning):
                    raise UnsupportedError(f"{ast.unparse(target)} takes a number")
                is_flag = (kind := held.kind._columns[name].kind) is bool
                if kind is int and self.builder.has_fractions(meaning):
                    place = f"{self.function.__code__.co_filename}, line {target.lineno}"
                    self.builder.advice[place] = loses_fractions(f"{held.kind.__name__}.{name}")
                self.builder.emit("set", slot, operate("!=", meaning, 0.0) if is_flag else meaning)
            case _:
                raise UnsupportedError(
                    f"a rule changes only its own components, not {ast.unparse(target)}. "
                    "Do that in a Processor"
                )

    def _bind(self, name: str, meaning: Meaning) -> None:
        if self.source.assignments[name] == 1:
            self.names[name] = self.builder.kept(meaning) if is_number(meaning) else meaning
        elif is_number(meaning):
            if name not in self._variables:
                self._variables[name] = self.builder.local()
            self.builder.emit("set", self._variables[name], meaning)
            self.names[name] = ["get", self._variables[name]]
        else:
            raise UnsupportedError(f"only a number can be set twice. Give this {name} its own name")

    def _loop(self, target: ast.expr, items: ast.expr, body: list[ast.stmt]) -> None:
        sequence = self.meaning(items)
        if not isinstance(count := self.length(sequence), float):
            raise UnsupportedError("a rule's loop has a fixed length. Write `for n in range(10):`")
        if count > MOST_STEPS:
            raise UnsupportedError(f"the rule is too large: it could take over {MOST_STEPS} steps")
        if not count:
            return
        turn = self.builder.local()
        self._blocks.append("break")
        with self.builder.apart() as first:
            match sequence:
                case Known(range(start=start, step=step)):
                    item = operate("+", float(start), operate("*", float(step), ["get", turn]))
                case _:
                    item = self.item(sequence, ["get", turn])
            is_row = isinstance(item, Row) and isinstance(target, ast.Name)
            if is_row and self._is_only_a_loops(ast.unparse(target), body):
                self.names[ast.unparse(target)] = item
            else:
                self._assign(target, item)
        each_turn = ["do", *first, self._block("continue", body)]
        self._blocks.pop()
        self.builder.emit("block", ["repeat", turn, int(count), each_turn])

    def _is_only_a_loops(self, name: str, body: list[ast.stmt]) -> bool:
        """So that two loops, one after the other, can both call their row by this name."""
        inner = (node for statement in body for node in ast.walk(statement))
        stored = (n.id for n in inner if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
        return name not in stored and name not in self._variables

    def _return(self, meaning: Meaning) -> None:
        self._gives_none |= meaning == Known(None)
        if meaning != Known(None):
            is_tuple = not is_number(meaning)
            count = self.length(meaning) if isinstance(meaning, Several | Known) else 1.0
            values = [
                self.item(meaning, float(n)) if is_tuple else meaning for n in range(int(count))
            ]
            if self._result is None:
                self._result = [self.builder.local() for _ in values]
                self._returns_tuple = is_tuple
            alike = (len(values), is_tuple) == (len(self._result), self._returns_tuple)
            if isinstance(meaning, Row) or not (alike and all(map(is_number, values))):
                raise UnsupportedError("each return gives one number, or each as many of them")
            for slot, value in zip(self._result, values, strict=True):
                self.builder.emit("set", slot, value)
        self._exit("return")


def _ends(statements: list[ast.stmt]) -> bool:
    """Whether a run never goes on past these."""
    match statements[-1:]:
        case [ast.If(_, yes, no)]:
            return _ends(yes) and _ends(no)
        case [last]:
            return isinstance(last, ast.Return | ast.Break | ast.Continue)
    return False


def _package(function: FunctionType) -> str:
    return str(function.__module__).partition(".")[0]
