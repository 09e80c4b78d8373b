"""Writes a kernel as LLVM's assembly: a function that takes the tuple of its arguments.

A value is a 64-bit integer or a double, and a local keeps the type of its first value. Arrays are
reached by Python's buffer protocol. The functions that a kernel calls are written out in place.
"""

import ast
import builtins
import functools
import inspect
import linecache
from collections import ChainMap
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from netcode.compiled.llvm import ATTRIBUTES, Writer, double

FAULT = -(2**63)  # is returned for an index out of range
INT, FLOAT = "i64", "double"
_DECLARATIONS = """
declare ptr @python.PyTuple_GetItem(ptr, SIZE)
declare i64 @python.PyLong_AsLongLong(ptr)
declare double @python.PyFloat_AsDouble(ptr)
declare i32 @python.PyObject_GetBuffer(ptr, ptr, i32)
declare void @python.PyBuffer_Release(ptr)
declare double @libm.rint(double)
declare double @libm.sin(double)
declare double @libm.cos(double)
declare double @llvm.sqrt.f64(double)
declare i64 @llvm.fptosi.sat.i64.f64(double)
; buf, obj, len, itemsize, readonly, ndim, format, shape, and the rest
%Py_buffer = type {ptr, ptr, SIZE, SIZE, i32, i32, ptr, ptr, [3 x ptr]}
"""
_CONTIGUOUS, _WRITABLE = 8, 1  # flags of the buffer protocol
_CELLS = {"u8": ("i8", 1), "u16": ("i16", 2), "u32": ("i32", 4), INT: (INT, 8), FLOAT: (FLOAT, 8)}
# For integers, and for doubles.
_ARITHMETIC: dict[type, tuple[str, ...]] = {
    ast.Add: ("add", "fadd"),
    ast.Sub: ("sub", "fsub"),
    ast.Mult: ("mul", "fmul"),
    ast.Div: ("", "fdiv"),
    ast.BitAnd: ("and",),
    ast.BitOr: ("or",),
    ast.LShift: ("shl",),
    ast.RShift: ("ashr",),
}
_COMPARISONS: dict[type, tuple[str, str]] = {
    ast.Lt: ("slt", "olt"),
    ast.LtE: ("sle", "ole"),
    ast.Gt: ("sgt", "ogt"),
    ast.GtE: ("sge", "oge"),
    ast.Eq: ("eq", "oeq"),
    ast.NotEq: ("ne", "une"),
}


class Number(NamedTuple):
    kind: str
    text: str


class Variable(NamedTuple):
    kind: str
    address: str


@dataclass
class Buffer:
    cell: str
    name: str  # of its Py_buffer. Its .data, .count, .rows and .width are named after that
    source: str
    flags: int = _CONTIGUOUS


@dataclass
class Scope:
    """Of one call. A name may also stand for a dict: a named tuple."""

    function: Callable[..., object]
    names: dict[str, Any]
    end: str
    loops: list[tuple[str, str]] = field(default_factory=list)  # labels: continue, and break


def assembly(function: Callable[..., object], size: str) -> str:
    """`size` is the type of Py_ssize_t."""
    return _DECLARATIONS.replace("SIZE", size) + _KernelWriter(size).function(function)


class _KernelWriter(Writer):
    def __init__(self, size: str) -> None:
        super().__init__()
        self._size = size
        self._variables: list[Variable] = []
        self._buffers: list[Buffer] = []

    def function(self, function: Callable[..., object]) -> str:
        arguments = self._unpack("%given", function)
        unpacking, self.lines = self.lines, []
        result = self._inline(function, list(arguments.values())) or Number(INT, "0")
        body, self.lines = self.lines, unpacking
        for buffer in self._buffers:  # only now is it known which are written to
            self._open(buffer)
        self.lines += [*body, "br label %done", "done:", "br label %end", "fault:"]
        self.lines += "br label %end", "end:"
        outcome = self.let(f"phi i64 [{result.text}, %done], [{FAULT}, %fault]")
        head = [f"define i64 @run(ptr %given) {ATTRIBUTES} {{"]
        head += (f"{address} = alloca {kind}" for kind, address in self._variables)
        for each in self._buffers:
            head += (
                f"{each.name} = alloca %Py_buffer",
                f"store %Py_buffer zeroinitializer, ptr {each.name}",
            )
            self.lines.append(f"call void @python.PyBuffer_Release(ptr {each.name})")
        return "\n".join([*head, *self.lines, f"ret i64 {outcome}", "}"])

    def _unpack(self, items: str, declaration: Callable[..., object]) -> dict[str, Any]:
        unpacked: dict[str, Any] = {}
        for n, (name, parameter) in enumerate(inspect.signature(declaration).parameters.items()):
            kind = parameter.annotation
            item = self.let(f"call ptr @python.PyTuple_GetItem(ptr {items}, {self._size} {n})")
            self.only_if(self.let(f"icmp ne ptr {item}, null"), "%fault")
            if kind in (int, float):
                type_, reader = (
                    (INT, "PyLong_AsLongLong") if kind is int else (FLOAT, "PyFloat_AsDouble")
                )
                unpacked[name] = Number(
                    type_, self.let(f"call {type_} @python.{reader}(ptr {item})")
                )
            elif hasattr(kind, "_fields"):
                unpacked[name] = self._unpack(item, kind)
            else:
                unpacked[name] = Buffer(kind.__metadata__[0], self.name(), item)
                self._buffers.append(unpacked[name])
        return unpacked

    def _open(self, buffer: Buffer) -> None:
        def member(index: int) -> str:
            return self.let(f"getelementptr %Py_buffer, ptr {view}, i32 0, i32 {index}")

        def size_at(address: str) -> str:
            size = self.let(f"load {self._size}, ptr {address}")
            return size if self._size == INT else self.let(f"zext {self._size} {size} to i64")

        view, size = buffer.name, _CELLS[buffer.cell][1]
        call = f"PyObject_GetBuffer(ptr {buffer.source}, ptr {view}, i32 {buffer.flags})"
        self.only_if(self.let(f"icmp eq i32 {self.let(f'call i32 @python.{call}')}, 0"), "%fault")
        self.only_if(self.let(f"icmp eq i64 {size_at(member(3))}, {size}"), "%fault")
        dimensions = self.let(f"load i32, ptr {member(5)}")
        self.only_if(self.let(f"icmp sgt i32 {dimensions}, 0"), "%fault")
        shape = self.let(f"load ptr, ptr {member(7)}")
        is_matrix = self.let(f"icmp eq i32 {dimensions}, 2")
        last = self.let(f"zext i1 {is_matrix} to i64")
        width = size_at(self.let(f"getelementptr {self._size}, ptr {shape}, i64 {last}"))
        self.lines.append(f"{view}.data = load ptr, ptr {member(0)}")
        self.lines.append(f"{view}.count = udiv i64 {size_at(member(2))}, {size}")
        self.lines.append(f"{view}.rows = add i64 {size_at(shape)}, 0")
        self.lines.append(f"{view}.width = select i1 {is_matrix}, i64 {width}, i64 0")

    def _inline(self, function: Callable[..., object], arguments: list[Any]) -> Number | None:
        file = _definitions_in(function.__code__.co_filename)
        definition, scope = file[function.__name__], Scope(function, {}, self.name())
        for parameter, argument in zip(definition.args.args, arguments, strict=True):
            self._assign(ast.Name(parameter.arg), argument, scope)
        self._block(definition.body, scope)
        self.go_on_at(scope.end)
        return self._read(scope.names["return"]) if "return" in scope.names else None

    def _block(self, statements: list[ast.stmt], scope: Scope) -> None:
        for node in statements:
            match node:
                case ast.Expr(ast.Constant()):
                    pass
                case ast.Expr(value):
                    self._value(value, scope)
                case ast.AnnAssign(target, _, ast.expr() as value):
                    self._assign(target, self._value(value, scope), scope)
                case ast.Assign(targets, value):
                    result = self._value(value, scope)
                    for each in targets:
                        self._assign(each, result, scope)
                case ast.AugAssign(target, operator, value):
                    self._assign(
                        target, self._value(ast.BinOp(target, operator, value), scope), scope
                    )
                case ast.If(test, yes, no):
                    self.only_if(self._truth(test, scope), otherwise := self.name())
                    self._block(yes, scope)
                    self.jump(end := self.name(), otherwise)
                    self._block(no, scope)
                    self.go_on_at(end)
                case ast.While() | ast.For():
                    self._loop(node, scope)
                case ast.Continue() | ast.Break():
                    self.jump(scope.loops[-1][isinstance(node, ast.Break)], self.name())
                case ast.Return(value):
                    if value:
                        self._assign(ast.Name("return"), self._value(value, scope), scope)
                    self.jump(scope.end, self.name())
                case _:
                    raise SyntaxError(f"a kernel cannot use {ast.unparse(node)}")

    def _loop(self, node: ast.While | ast.For, scope: Scope) -> None:
        scope.loops.append(labels := (self.name(), self.name()))
        match node:
            case ast.While(test):
                self.go_on_at(labels[0])
                self.only_if(self._truth(test, scope), labels[1])
            case ast.For(target, ast.Call(ast.Name("range"), [_] | [_, _] as limits)):
                *start, stop = (self._value(each, scope) for each in limits)
                self._write(counter := self._variable(INT), start[0] if start else Number(INT, "0"))
                self.go_on_at(labels[0])
                turn = self._read(counter)
                self.only_if(self._compare(ast.Lt(), turn, stop), labels[1])
                self._write(counter, Number(INT, self.let(f"add nsw i64 {turn.text}, 1")))
                self._assign(target, turn, scope)
            case _:
                raise SyntaxError(
                    f"a kernel loops over range(start, stop), not {ast.unparse(node)}"
                )
        self._block(node.body, scope)
        self.jump(*scope.loops.pop())

    def _assign(self, target: ast.expr, value: Any, scope: Scope) -> None:
        match target:
            case ast.Tuple(targets):
                for each, item in zip(targets, value, strict=True):
                    self._assign(each, item, scope)
            case ast.Name(name) if isinstance(value, Number):
                if name not in scope.names:
                    scope.names[name] = self._variable(value.kind)
                self._write(scope.names[name], value)
            case ast.Name(name) if name not in scope.names:
                scope.names[name] = value
            case ast.Subscript():
                buffer, address = self._cell(target, scope)
                buffer.flags |= _WRITABLE
                if (cell := _CELLS[buffer.cell][0]) not in (INT, FLOAT):
                    value = Number(cell, self.let(f"trunc i64 {value.text} to {cell}"))
                self._write(Variable(cell, address), value)
            case _:
                raise SyntaxError(f"a kernel cannot set {ast.unparse(target)}")

    def _value(self, node: ast.expr, scope: Scope) -> Any:
        match node:
            case ast.Constant(value):
                return _constant(value)
            case ast.Name(name) if name in scope.names:
                found = scope.names[name]
                return self._read(found) if isinstance(found, Variable) else found
            case ast.Name(name):
                return _constant(ChainMap(scope.function.__globals__, vars(builtins))[name])
            case ast.Attribute(owner, name):
                found = self._value(owner, scope)
                return found[name] if isinstance(found, dict) else _constant(getattr(found, name))
            case ast.Tuple(items):
                return [self._value(each, scope) for each in items]
            case ast.Subscript():
                buffer, address = self._cell(node, scope)
                cell = self._read(Variable(_CELLS[buffer.cell][0], address))
                narrow = cell.kind not in (INT, FLOAT)
                return (
                    Number(INT, self.let(f"zext {cell.kind} {cell.text} to i64"))
                    if narrow
                    else cell
                )
            case ast.BinOp(left, operator, right):
                return self._operate(operator, self._value(left, scope), self._value(right, scope))
            case ast.UnaryOp(ast.USub(), operand):
                return self._operate(ast.Sub(), Number(INT, "0"), self._value(operand, scope))
            case ast.IfExp(test, yes, no):
                self.only_if(self._truth(test, scope), otherwise := self.name())
                first = self._value(yes, scope)
                self._write(result := self._variable(first.kind), first)
                self.jump(end := self.name(), otherwise)
                self._write(result, self._value(no, scope))
                self.go_on_at(end)
                return self._read(result)
            case ast.Call(function, arguments, []):
                return self._call(
                    self._value(function, scope), [self._value(a, scope) for a in arguments]
                )
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
                return Number(INT, self.let(f"zext i1 {self._truth(node, scope)} to i64"))
        raise SyntaxError(f"a kernel cannot use {ast.unparse(node)}")

    def _truth(self, node: ast.expr, scope: Scope) -> str:
        match node:
            case ast.Compare(left, [operator], [right]):
                return self._compare(operator, self._value(left, scope), self._value(right, scope))
            case ast.Compare():
                raise SyntaxError(f"a kernel compares two at a time, not {ast.unparse(node)}")
            case ast.UnaryOp(ast.Not(), operand):
                return self.let(f"xor i1 {self._truth(operand, scope)}, true")
            case ast.BoolOp(operator, operands):
                result, end = self._variable("i1"), self.name()
                for operand in operands:
                    self._write(result, Number("i1", truth := self._truth(operand, scope)))
                    self.only_if(
                        self.let(f"icmp eq i1 {truth}, {int(isinstance(operator, ast.And))}"), end
                    )
                self.go_on_at(end)
                return self._read(result).text
        return self._compare(ast.NotEq(), self._value(node, scope), Number(INT, "0"))

    def _call(self, function: Callable[..., object], given: list[Any]) -> Number | None:
        match function.__name__, given:
            case _ if inspect.isfunction(function):
                return self._inline(function, given)
            case "len", [Buffer(name=name)]:
                return Number(INT, f"{name}.rows")
            case "abs", [number]:
                return self._call(max, [number, self._operate(ast.Sub(), Number(INT, "0"), number)])
            case "min" | "max" as word, [_, _]:
                a, b = self._alike(*given)
                better = self._compare(ast.Lt() if word == "min" else ast.Gt(), b, a)
                return Number(
                    a.kind, self.let(f"select i1 {better}, {b.kind} {b.text}, {a.kind} {a.text}")
                )
            case "sqrt", [Number("double", text)]:
                return Number(FLOAT, self.let(f"call double @llvm.sqrt.f64(double {text})"))
            case "sin" | "cos" as name, [Number("double", text)]:
                return Number(FLOAT, self.let(f"call double @libm.{name}(double {text})"))
            case "round", [Number("double", text)]:
                whole = self.let(f"call double @libm.rint(double {text})")
                return self._call(int, [Number(FLOAT, whole)])
            case "int", [Number("double", text)]:
                return Number(INT, self.let(f"call i64 @llvm.fptosi.sat.i64.f64(double {text})"))
        raise SyntaxError(f"a kernel cannot call {function.__name__} so")

    def _operate(self, operator: ast.operator, a: Number, b: Number) -> Number:
        a, b = self._alike(a, self._as(FLOAT, b) if isinstance(operator, ast.Div) else b)
        instruction = _ARITHMETIC[type(operator)][a.kind == FLOAT]
        return Number(a.kind, self.let(f"{instruction} {a.kind} {a.text}, {b.text}"))

    def _compare(self, operator: ast.cmpop, a: Number, b: Number) -> str:
        a, b = self._alike(a, b)
        test = _COMPARISONS[type(operator)][a.kind == FLOAT]
        return self.let(
            f"{'fcmp' if a.kind == FLOAT else 'icmp'} {test} {a.kind} {a.text}, {b.text}"
        )

    def _alike(self, a: Number, b: Number) -> tuple[Number, Number]:
        kind = FLOAT if FLOAT in (a.kind, b.kind) else INT
        return self._as(kind, a), self._as(kind, b)

    def _as(self, kind: str, number: Number) -> Number:
        if number.kind == kind:
            return number
        if kind != FLOAT:
            raise TypeError("a kernel's variable began as an int, and is given a float")
        return Number(FLOAT, self.let(f"sitofp i64 {number.text} to double"))

    def _cell(self, node: ast.Subscript, scope: Scope) -> tuple[Buffer, str]:
        buffer, index = self._value(node.value, scope), self._value(node.slice, scope)
        limits = (
            {"count": index}
            if isinstance(index, Number)
            else dict(zip(("rows", "width"), index, strict=True))
        )
        for limit, number in limits.items():
            self.only_if(self.let(f"icmp ult i64 {number.text}, {buffer.name}.{limit}"), "%fault")
        if not isinstance(index, Number):
            start = self._operate(ast.Mult(), index[0], Number(INT, f"{buffer.name}.width"))
            index = self._operate(ast.Add(), start, index[1])
        cell = _CELLS[buffer.cell][0]
        return buffer, self.let(f"getelementptr {cell}, ptr {buffer.name}.data, i64 {index.text}")

    def _variable(self, kind: str) -> Variable:
        self._variables.append(Variable(kind, self.name()))
        return self._variables[-1]

    def _read(self, variable: Variable) -> Number:
        return Number(variable.kind, self.let(f"load {variable.kind}, ptr {variable.address}"))

    def _write(self, variable: Variable, number: Number) -> None:
        kind, address = variable
        self.lines.append(f"store {kind} {self._as(kind, number).text}, ptr {address}")


@functools.lru_cache(4)
def _definitions_in(file: str) -> dict[str, ast.FunctionDef]:
    statements = ast.parse("".join(linecache.getlines(file))).body
    return {each.name: each for each in statements if isinstance(each, ast.FunctionDef)}


def _constant(value: object) -> Any:
    if isinstance(value, int):
        return Number(INT, str(int(value)))
    return Number(FLOAT, double(value)) if isinstance(value, float) else value
