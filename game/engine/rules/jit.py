"""A rule's machine code, and how it is bound to a world's columns."""

import ctypes
import functools
from collections.abc import Callable, Sequence

import numpy as np

from game.engine.rules import compiler
from game.engine.rules.tree import WORLD, decode
from netcode.basics import Array
from netcode.compiled import llvm
from netcode.compiled.llvm import Compiling, Function
from netcode.protocol.display import NumberTable

# It keeps the GIL: a run is shorter than the wait to get that back.
_SIGNATURE = ctypes.PYFUNCTYPE(None, ctypes.c_void_p, *[ctypes.c_double] * len(WORLD))


@functools.lru_cache(256)
def compile_soon(text: str, column_kinds: str) -> Compiling:
    return llvm.compile_soon(job_for(text, column_kinds))


def job_for(text: str, column_kinds: str) -> llvm.Job:
    """The tree is checked as its assembly is written."""

    def assembly(size: str) -> str:
        return compiler.assembly(decode(text)[0], column_kinds)

    return llvm.Job(("rule", text, column_kinds), assembly, _SIGNATURE)


def bind(
    function: Function, columns: Sequence[Array], tables: Sequence[NumberTable]
) -> Callable[..., None]:
    """What to call with the facts of the world, for as long as these are its columns."""
    arrays = [np.asarray(rows, float) for rows in tables]  # A level's tiles change in place.
    words = [len(columns[0]), *(column.ctypes.data for column in columns)]
    for array in arrays:
        words += array.ctypes.data, *array.shape
    frame = np.array(words, np.uint64)
    run = functools.partial(function, frame.ctypes.data)
    vars(run)["memory"] = frame, arrays, list(columns)  # the addresses must outlive it
    return run
