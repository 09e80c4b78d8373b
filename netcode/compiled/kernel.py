"""A kernel is a plain function over arrays. It runs as Python until its machine code is ready.

On the small arrays of one room, numpy's cost for each call is far more than the work. A kernel
takes numbers, the arrays below, and named tuples of those, and may return an int. It can use `if`,
`for` over a range, `while`, arithmetic, and functions of the same kind. Each index is checked.
"""

import ctypes
import functools
from collections.abc import Callable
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
Held = TypeVar("Held", bound=tuple[Any, ...])
_SIGNATURE = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.py_object)


class Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        name = "kernel", f"{function.__module__}.{function.__name__}"
        self.job = llvm.Job(name, functools.partial(assembly, function), _SIGNATURE)
        self.code: llvm.Function | None = None
        self._compiling: llvm.Compiling | None = None

    def start(self) -> llvm.Compiling:
        if not self._compiling:
            self._compiling = llvm.compile_soon(self.job)
        return self._compiling

    def run(self, *given: Any) -> Any:
        if not self.code and (compiling := self.start()).done():
            self.code = compiling.result()
        if not self.code:
            return in_python(self.function, *given)
        if (result := self.code(given)) == FAULT:
            raise IndexError(f"{self.function.__name__} has an array of the wrong size or type")
        return result


KERNELS: list[Kernel] = []


def kernel(function: Callable[Given, Result]) -> Callable[Given, Result]:
    KERNELS.append(Kernel(function))
    return cast(Callable[Given, Result], KERNELS[-1].run)


def compile_all_soon() -> None:
    for each in KERNELS:
        each.start()


def as_views(arrays: Held) -> Held:
    """A named tuple that is passed again and again. A kernel opens a memoryview several times as
    fast as an array."""
    return cast(Held, _plain(arrays))


def in_python(function: Callable[..., Any], *given: Any) -> Any:
    return function(*map(_plain, given))


def _plain(value: Any) -> Any:
    """A memoryview's items are Python's own numbers."""
    if isinstance(value, tuple):
        return cast(Any, value)._make(map(_plain, value))
    return value if isinstance(value, int | float) else memoryview(value)
