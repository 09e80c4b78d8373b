"""Turns trees into machine code, on a thread of its own so that no tick waits for it."""

import ctypes
import functools
import logging
import re
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from game.engine.rules import compiler
from game.engine.rules.tree import WORLD, Tree, decode
from netcode.basics import Array
from netcode.protocol.display import NumberTable

log = logging.getLogger(__name__)
Function = Callable[..., None]
# It keeps the GIL: a run is shorter than the wait to get that back.
_SIGNATURE = ctypes.PYFUNCTYPE(None, ctypes.c_void_p, *[ctypes.c_double] * len(WORLD))
_thread = ThreadPoolExecutor(1, "rule compiler")


@functools.lru_cache(256)
def compile_soon(text: str, column_kinds: str) -> Future[Function | None]:
    """None, with a warning, where this machine does not allow it."""
    return _thread.submit(_compile_or_warn, decode(text)[0], column_kinds)


def bind(
    function: Function, columns: Sequence[Array], tables: Sequence[NumberTable]
) -> Callable[..., None]:
    """What to call with the facts of the world, for as long as these are its columns."""
    arrays = [np.array(rows, float) for rows in tables]
    words = [len(columns[0]), *(column.ctypes.data for column in columns)]
    for array in arrays:
        words += array.ctypes.data, *array.shape
    frame = np.array(words, np.uint64)
    run = functools.partial(function, ctypes.c_void_p(frame.ctypes.data))
    vars(run)["memory"] = frame, arrays, list(columns)  # the addresses must outlive it
    return run


def _compile_or_warn(tree: Tree, column_kinds: str) -> Function | None:
    try:
        return _compile(compiler.assembly(tree, column_kinds))
    except (ImportError, OSError) as error:
        _warn(str(error))
        return None


@functools.cache
def _warn(cause: str) -> None:
    log.warning("Rules are interpreted, which is slower, since they cannot be compiled: %s", cause)


def _compile(assembly: str) -> Function:
    import llvmlite.binding as llvm  # only a server pays for loading it

    llvm.check_jit_execution()
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    c_library = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    for name in re.findall(r"^declare double @libm\.(\w+)", assembly, re.MULTILINE):
        llvm.add_symbol(f"libm.{name}", ctypes.cast(c_library[name], ctypes.c_void_p).value)
    machine = llvm.Target.from_default_triple().create_target_machine(jit=True)
    module = llvm.parse_assembly(assembly)
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(2))
    passes.getModulePassManager().run(module, passes)
    engine = llvm.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    function = _SIGNATURE(engine.get_function_address("run"))
    vars(function)["engine"] = engine  # which owns the code
    return function
