"""Writes LLVM's assembly, and turns it into machine code on a thread of its own."""

import ctypes
import functools
import itertools
import logging
import re
import struct
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

log = logging.getLogger(__name__)
Function = Callable[..., Any]
# Or LLVM would call on library functions that are not there to be called.
ATTRIBUTES = '"no-builtins" "no-stack-arg-probe"'
_thread = ThreadPoolExecutor(1, "compiler")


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


def compile_soon(assembly: Callable[[], str], signature: type) -> Future[Function | None]:
    """The assembly's `run`. None, with one warning, where this machine does not allow it."""

    def attempt() -> Function | None:
        try:
            return _compile(assembly(), signature)
        except (ImportError, OSError, RuntimeError) as error:
            _warn(str(error))
            return None

    return _thread.submit(attempt)


def finish(timeout: float | None = None) -> None:
    """Waits for all that has been asked for."""
    wait([_thread.submit(int)], timeout)


@functools.cache
def _warn(cause: str) -> None:
    log.warning("Nothing can be compiled, so only small games will keep their speed: %s", cause)


def _compile(assembly: str, signature: type) -> Function:
    import llvmlite.binding as llvm  # it is large, and a client's menus need none of it

    llvm.check_jit_execution()
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    libm = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    for library, name in re.findall(r"^declare .* @(libm|python)\.(\w+)", assembly, re.MULTILINE):
        function = (libm if library == "libm" else ctypes.pythonapi)[name]
        llvm.add_symbol(f"{library}.{name}", ctypes.cast(function, ctypes.c_void_p).value)
    machine = llvm.Target.from_default_triple().create_target_machine(jit=True)
    module = llvm.parse_assembly(assembly)
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(2))
    passes.getModulePassManager().run(module, passes)
    engine = llvm.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    run: Function = signature(engine.get_function_address("run"))
    vars(run)["engine"] = engine  # which owns the code
    return run
