"""Turns LLVM's assembly into a WebAssembly module, for a Python that runs in a browser.

An object file is itself a valid module, so no linker is needed. It exports one function, `entry`,
which has the form of a Python function written in C.
"""

import ctypes

from netcode.compiled.llvm import ATTRIBUTES, Job
from netcode.compiled.machine_code import optimised

TRIPLE = "wasm32-unknown-emscripten"
FEATURES = "-reference-types,-multivalue"  # which older browsers lack
# The type of an argument of `run`, and the function that gets it out of a Python object.
_READERS = {
    ctypes.c_void_p: ("ptr", "PyLong_AsVoidPtr"),
    ctypes.c_double: ("double", "PyFloat_AsDouble"),
}
_DECLARATIONS = """
declare ptr @python.PyTuple_GetItem(ptr, i32)
declare ptr @python.PyLong_AsVoidPtr(ptr)
declare double @python.PyFloat_AsDouble(ptr)
declare ptr @python.PyLong_FromLongLong(i64)
declare ptr @python.PyErr_Occurred()
"""


def compiled(job: Job) -> bytes:
    import llvmlite.binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(TRIPLE)
    machine = target.create_target_machine(features=FEATURES, codemodel="default")
    assembly = job.assembly("i32")
    lacking = [line for line in _DECLARATIONS.splitlines() if line not in assembly]
    module = optimised("\n".join([assembly, *lacking, *_entry(job)]), machine)
    if any(module.global_variables):
        raise RuntimeError("it has data, which only a linker could give a place")
    return bytes(machine.emit_object(module))


def _entry(job: Job) -> list[str]:
    """It takes the tuple of the arguments, and returns an int."""
    lines = [f'define ptr @entry(ptr %self, ptr %tuple) {ATTRIBUTES} "wasm-export-name"="entry" {{']
    arguments = []
    for n, kind in enumerate(job.signature._argtypes_):
        lines.append(f"%item{n} = call ptr @python.PyTuple_GetItem(ptr %tuple, i32 {n})")
        if kind is ctypes.py_object:
            arguments.append(f"ptr %item{n}")
        else:
            type_, reader = _READERS[kind]
            lines.append(f"%value{n} = call {type_} @python.{reader}(ptr %item{n})")
            arguments.append(f"{type_} %value{n}")
    if job.signature._restype_:
        lines.append(f"%result = call i64 @run({', '.join(arguments)})")
    else:
        lines += f"call void @run({', '.join(arguments)})", "%result = add i64 0, 0"
    return [
        *lines,
        "%error = call ptr @python.PyErr_Occurred()",
        "%is_fine = icmp eq ptr %error, null",
        "br i1 %is_fine, label %fine, label %failed",
        "fine:",
        "%number = call ptr @python.PyLong_FromLongLong(i64 %result)",
        "ret ptr %number",
        "failed:",
        "ret ptr null",
        "}",
    ]
