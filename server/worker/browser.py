"""What assets/web/sandbox/worker.js calls. This is the only module that knows Pyodide."""

import builtins
import ctypes
import logging
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

import numpy.random  # noqa: F401  It loads slowly, so do that before a pupil waits for it.

import game.api  # noqa: F401
from game.engine.advice import mod_frames
from game.engine.mods.problems import ModProblems
from netcode.compiled import kernel, llvm
from server.worker.compiling import RemoteCompiler
from server.worker.project import FOLDER
from server.worker.runner import Runner

TAKES_A_TUPLE = 1  # METH_VARARGS


class _MethodDefinition(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


def start(
    instantiate: Callable[[bytes], int], note: Callable[[str], None], halt: Callable[[str], None]
) -> Callable[[Any], bytes]:
    """`instantiate` gives the address of a module's entry, or 0. When the worker raises SIGINT,
    `halt` is given the pupil's line that is running. Returns what handles a list of orders."""
    definitions: list[_MethodDefinition] = []  # which must outlive their functions
    new_function = ctypes.PYFUNCTYPE(ctypes.py_object, *[ctypes.c_void_p] * 3)(
        ("PyCFunction_NewEx", ctypes.pythonapi)
    )

    def link(module: bytes) -> llvm.Function | None:
        if not (address := instantiate(module)):
            return None
        definitions.append(_MethodDefinition(b"compiled", address, TAKES_A_TUPLE, None))
        function: llvm.Function = new_function(ctypes.addressof(definitions[-1]), None, None)
        return function

    def name_the_line(number: int, frame: FrameType | None) -> None:
        if own := next(mod_frames(frame), None):
            halt(f"{FOLDER}/{Path(own.f_code.co_filename).name}, line {own.f_lineno}: ")

    def handle(orders: Any) -> bytes:
        try:
            return runner.handle(orders.to_bytes())
        finally:
            sys.stdout.flush()
            for text in problems.take():
                note(text)

    compiler = RemoteCompiler(link)
    llvm.compile_soon = compiler.compile_soon
    kernel.compile_all_soon()
    runner, problems = Runner(Path("/games"), compiler), ModProblems()
    logging.getLogger().addHandler(problems)
    signal.signal(signal.SIGINT, name_the_line)
    builtins.input = _refusing(
        'input() would stop the game. Ask with world().ask("Why?", typed=True)'
    )
    time.sleep = _refusing("sleep() would stop the game. To wait, use world().after()")
    return handle


def _refusing(advice: str) -> Any:
    def refuse(*_: object) -> None:
        raise RuntimeError(advice)

    return refuse
