"""Turns LLVM's assembly into machine code, on a thread of its own."""

import ctypes
import functools
import re
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from netcode.compiled import image
from netcode.compiled.cache import Cache

thread = ThreadPoolExecutor(1, "compiler")
cache: Cache | None = None  # A server that has a folder for it sets this.


def finish(timeout: float | None = None) -> None:
    """Waits for all that has been asked for."""
    wait([thread.submit(int)], timeout)


def compiled(assembly: str, signature: type) -> Callable[..., Any]:
    if not image.IS_POSSIBLE:
        return _linked_by_llvm(assembly, signature)
    if not (code := cache and cache.find(assembly)):
        machine = _this_machine()
        code = image.link(machine.emit_object(optimised(assembly, machine)))
        if cache:
            cache.keep(assembly, code)
    return image.load(code, signature, _address_of)


def _linked_by_llvm(assembly: str, signature: type) -> Callable[..., Any]:
    import llvmlite.binding as llvm

    llvm.check_jit_execution()
    for name in re.findall(r"^declare .* @((?:libm|python)\.\w+)", assembly, re.MULTILINE):
        llvm.add_symbol(name, _address_of(name))
    machine = _this_machine()
    engine = llvm.create_mcjit_compiler(optimised(assembly, machine), machine)
    engine.finalize_object()
    run: Callable[..., Any] = signature(engine.get_function_address("run"))
    vars(run)["engine"] = engine  # which owns the code
    return run


def _this_machine() -> Any:
    """It uses nothing that another processor of the family may lack, so a cache can travel."""
    import llvmlite.binding as llvm  # It is large, and often not needed at all.

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_default_triple().create_target_machine(jit=True)


@functools.cache
def _address_of(name: str) -> int:
    library, _, function = name.partition(".")
    if library not in ("libm", "python"):
        raise RuntimeError(f"the code calls for {name}")
    libm = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    found = (libm if library == "libm" else ctypes.pythonapi)[function]
    return ctypes.cast(found, ctypes.c_void_p).value or 0


def optimised(assembly: str, machine: Any) -> Any:
    import llvmlite.binding as llvm

    module = llvm.parse_assembly(assembly)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(2))
    passes.getModulePassManager().run(module, passes)
    return module
