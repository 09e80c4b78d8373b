"""A browser has no LLVM, so it asks its server for each kernel and rule as WebAssembly."""

from collections.abc import Callable
from dataclasses import dataclass

from netcode.compiled.llvm import Function, Job
from netcode.protocol.worker import JobName


@dataclass
class _Awaited:
    has_come: bool = False
    function: Function | None = None

    def done(self) -> bool:
        return self.has_come

    def result(self) -> Function | None:
        return self.function


class RemoteCompiler:
    def __init__(self, link: Callable[[bytes], Function | None]) -> None:
        """`link` makes a Python function of a module."""
        self._link = link
        self._jobs: dict[JobName, _Awaited] = {}
        self._wanted: list[JobName] = []

    def compile_soon(self, job: Job) -> _Awaited:
        if job.name not in self._jobs:
            self._jobs[job.name] = _Awaited()
            self._wanted.append(job.name)
        return self._jobs[job.name]

    def take_wanted(self) -> list[JobName]:
        wanted, self._wanted = self._wanted, []
        return wanted

    def take(self, name: JobName, module: bytes | None) -> None:
        awaited = self._jobs[name]
        awaited.has_come, awaited.function = True, self._link(module) if module else None
