"""A kernel is a plain function over arrays. It runs as Python until its machine code is ready.

On the small arrays of one room, numpy's cost for each call is far more than the work. A kernel
takes numbers, the arrays below, and named tuples of those, and may return an int. It can use `if`,
`for` over a range, `while`, arithmetic, and functions of the same kind. Each index is checked.
"""

import ctypes
import functools
from collections.abc import Callable
from concurrent.futures import Future
from typing import Annotated, Any, ParamSpec, TypeVar, cast

from netcode.basics import Array
from netcode.compiled import llvm
from netcode.compiled.kernel_compiler import FAULT, assembly

# Contiguous, with one or two dimensions.
Flags = Annotated[Array, "u8"]
Bytes = Annotated[Array, "u8"]
Shorts = Annotated[Array, "u16"]
Words = Annotated[Array, "u32"]
Ints = Annotated[Array, "i64"]
Floats = Annotated[Array, "double"]

Given = ParamSpec("Given")
Result = TypeVar("Result", int, None)
_SIGNATURE = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.py_object)
_starters: list[Callable[[], object]] = []


def kernel(function: Callable[Given, Result]) -> Callable[Given, Result]:
    compiled: llvm.Function | None = None

    @functools.cache
    def start() -> Future[llvm.Function | None]:
        return llvm.compile_soon(functools.partial(assembly, function), _SIGNATURE)

    @functools.wraps(function)
    def run(*given: Any) -> Any:
        nonlocal compiled
        if not (compiled or (start().done() and (compiled := start().result()))):
            return in_python(function, *given)
        if (result := compiled(given)) == FAULT:
            raise IndexError(f"{function.__name__} was given an array of the wrong size or type")
        return result

    _starters.append(start)
    return cast(Callable[Given, Result], run)


def compile_all_soon() -> None:
    for start in _starters:
        start()


def in_python(function: Callable[..., Any], *given: Any) -> Any:
    return function(*map(_plain, given))


def _plain(value: Any) -> Any:
    """A memoryview's items are Python's own numbers."""
    if isinstance(value, tuple):
        return cast(Any, value)._make(map(_plain, value))
    return value if isinstance(value, int | float) else memoryview(value)
