"""Writes LLVM's assembly, and asks for its machine code."""

import functools
import itertools
import logging
import struct
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

log = logging.getLogger(__name__)
Function = Callable[..., Any]
# Or LLVM would call on library functions that are not there to be called.
ATTRIBUTES = '"no-builtins" "no-stack-arg-probe"'


class Job(NamedTuple):
    """`name` is all that another machine needs to write the same assembly. `assembly` is given the
    type of Python's sizes there. `signature` is that of its function `run`, as ctypes has it."""

    name: tuple[str, ...]
    assembly: Callable[[str], str]
    signature: Any


class Compiling(Protocol):
    def done(self) -> bool: ...

    def result(self) -> Function | None: ...


class _Refused:
    def __init__(self, cause: Exception) -> None:
        _warn(str(cause))

    def done(self) -> bool:
        return True

    def result(self) -> Function | None:
        return None


class Writer:
    """The lines of one function."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._numbers = itertools.count()

    def name(self) -> str:
        """For a value or a label."""
        return f"%n{next(self._numbers)}"

    def let(self, instruction: str) -> str:
        self.lines.append(f"{(name := self.name())} = {instruction}")
        return name

    def only_if(self, condition: str, otherwise: str) -> None:
        then = self.name()
        self.lines += f"br i1 {condition}, label {then}, label {otherwise}", f"{then[1:]}:"

    def jump(self, label: str, following: str) -> None:
        self.lines += f"br label {label}", f"{following[1:]}:"

    def go_on_at(self, label: str) -> None:
        self.jump(label, label)


def double(number: float) -> str:
    return "0x" + struct.pack(">d", number).hex()


def compile_here(job: Job) -> Compiling:
    """The result is None, with one warning, where this machine does not allow it."""
    try:
        from netcode.compiled import machine_code  # which a browser's Python cannot import
    except ImportError as error:
        return _Refused(error)

    def attempt() -> Function | None:
        try:
            return machine_code.compiled(job.assembly("i64"), job.signature)
        except (ImportError, OSError, RuntimeError) as error:
            return _Refused(error).result()

    return machine_code.thread.submit(attempt)


compile_soon: Callable[[Job], Compiling] = compile_here  # A browser has its server do it instead.


@functools.cache
def _warn(cause: str) -> None:
    log.warning("Nothing can be compiled, so only small games will keep their speed: %s", cause)
