"""Turns LLVM's assembly into machine code, on a thread of its own."""

import ctypes
import re
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

thread = ThreadPoolExecutor(1, "compiler")


def finish(timeout: float | None = None) -> None:
    """Waits for all that has been asked for."""
    wait([thread.submit(int)], timeout)


def compiled(assembly: str, signature: type) -> Callable[..., Any]:
    import llvmlite.binding as llvm  # it is large, and a client's menus need none of it

    llvm.check_jit_execution()
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    libm = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    for library, name in re.findall(r"^declare .* @(libm|python)\.(\w+)", assembly, re.MULTILINE):
        function = (libm if library == "libm" else ctypes.pythonapi)[name]
        llvm.add_symbol(f"{library}.{name}", ctypes.cast(function, ctypes.c_void_p).value)
    machine = llvm.Target.from_default_triple().create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(optimised(assembly, machine), machine)
    engine.finalize_object()
    run: Callable[..., Any] = signature(engine.get_function_address("run"))
    vars(run)["engine"] = engine  # which owns the code
    return run


def optimised(assembly: str, machine: Any) -> Any:
    import llvmlite.binding as llvm

    module = llvm.parse_assembly(assembly)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(2))
    passes.getModulePassManager().run(module, passes)
    return module
