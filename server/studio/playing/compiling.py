"""WebAssembly for the workers. Only our own kernels are compiled, and trees that pass the check."""

import functools
import logging
from concurrent.futures import Future

from game.engine.rules import jit
from netcode.compiled import kernel, machine_code, web_assembly
from netcode.protocol.worker import JobName

log = logging.getLogger(__name__)


@functools.lru_cache(256)
def compile_soon(name: JobName) -> Future[bytes | None]:
    return machine_code.thread.submit(_compiled, name)


def compile_kernels_soon() -> None:
    for each in kernel.KERNELS:
        compile_soon(each.job.name)


def _compiled(name: JobName) -> bytes | None:
    """With None, the worker does without, and is slower."""
    kernels = {each.job.name: each.job for each in kernel.KERNELS}
    try:
        return web_assembly.compiled(kernels.get(name) or jit.job_for(*name[1:]))
    except Exception as error:  # The name is a stranger's, and may be wrong in any way.
        log.info("A %r was not compiled for the Studio: %r", name[0][:20], str(error)[:200])
        return None
