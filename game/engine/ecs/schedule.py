"""The systems of one world, in running order: the ruleset's, and those given to esper itself."""

import inspect
import time
from collections import defaultdict
from collections.abc import Callable, Iterable

import esper

from game.engine.ecs.esper_context import EsperContext
from game.engine.ecs.migration import Successors
from game.engine.ecs.ruleset import Side, SystemEntry, is_built_in, running_order
from netcode.basics import TICK_SECONDS

OVERRUNS_TO_REPORT = 30
seconds_by_system: defaultdict[str, float] = defaultdict(float)  # in all worlds together


class Scheduled:
    """A system's instance in one world, and how long it has been taking."""

    def __init__(
        self, entry: SystemEntry, context: EsperContext, given: esper.Processor | None = None
    ) -> None:
        self.entry, self.instance = entry, given
        self.title = f"{entry.mod}: system {entry.kind.__name__}"
        self.built_in = is_built_in(entry.kind)
        self.order = running_order(entry.phase, (given or entry.kind).priority)
        self.removed = False  # by esper.remove_processor, for the rest of the round
        self._label, self._context = f"{entry.mod}.{entry.name}", context
        self.run: Callable[[float], object] = self._run_first  # with no timing
        self._overruns = 0  # less the ticks on time since

    @property
    def keeps_overrunning(self) -> bool:
        return self._overruns >= OVERRUNS_TO_REPORT

    def prepare(self) -> None:
        if self.instance is None:
            self.instance = self.entry.kind()
            self._context.processor_of.setdefault(self.entry.kind, self.instance)

    def reset(self) -> None:
        if self.instance is not None:
            self._context.forget(self.instance)
        self.instance, self.run, self.removed = None, self._run_first, False

    def _run_first(self, dt: float) -> None:
        self.prepare()
        assert self.instance is not None
        self.run = _taking_dt(self.instance.process)
        self.run(dt)

    def process(self, dt: float, ticks: int = 1) -> None:
        """Runs it, and counts its time for this many `ticks`."""
        began = time.perf_counter()
        self.run(dt)
        seconds_by_system[self._label] += (seconds := time.perf_counter() - began) * ticks
        if seconds > TICK_SECONDS:
            self._overruns += 1
        elif self._overruns:
            self._overruns -= 1


class Schedule:
    def __init__(self, context: EsperContext, side: Side) -> None:
        """A processor that is given to esper runs on this `side`, in the phase "update"."""
        self.each_tick: list[Scheduled] = []
        self.each_frame: list[Scheduled] = []
        self.has_mods = False
        self._context, self._side = context, side
        self._declared: list[Scheduled] = []
        self._given: list[Scheduled] = []
        self._migrated: list[esper.Processor] = []  # each stays until its mod adds another like it

    def install(self, entries: Iterable[SystemEntry]) -> None:
        """Those that are unchanged keep their instances."""
        kept = {system.entry: system for system in self._declared}
        self._declared = [
            kept.pop(entry) if entry in kept else Scheduled(entry, self._context)
            for entry in entries
        ]
        for system in kept.values():
            system.reset()
        self._context.processors.take_back()
        self._arrange()

    def migrate(self, successors: Successors) -> None:
        """Processors that were given to esper take up their mod's new code, or go with the old."""
        context = self._context
        for processor in context.processors[:]:
            if (kind := successors.of(type(processor))) is not type(processor):
                context.forget(processor)
                if kind and issubclass(kind, esper.Processor):
                    processor.__class__ = kind
                    esper.add_processor(processor, processor.priority)
                    self._migrated.append(processor)
                self._given = [each for each in self._given if each.instance is not processor]

    def replace(self, old: Scheduled, new: SystemEntry) -> None:
        self.install(new if system is old else system.entry for system in self._declared)

    def reset(self) -> None:
        for processor in self._context.processors[:]:
            self._context.forget(processor)
        for system in self._declared:
            system.reset()
        self._context.processors.take_back()
        self._arrange()

    def follow_esper(self) -> None:
        """Takes up `esper.add_processor` and `esper.remove_processor`."""
        processors = self._context.processors
        for old in self._migrated:
            if any(type(each) is type(old) and each is not old for each in processors[:]):
                self._context.forget(old)
        self._migrated = [each for each in self._migrated if each in processors]
        known = {id(system.instance): system for system in self._given}
        self._given = [known.get(id(each)) or self._schedule(each) for each in processors[:]]
        for system in self._declared:
            system.removed |= system.instance in processors.retired
        processors.changed, processors.retired = False, []
        self._arrange()

    def _schedule(self, processor: esper.Processor) -> Scheduled:
        kind = type(processor)
        entry = SystemEntry(kind.__name__, kind, "update", self._side, kind.__module__)
        return Scheduled(entry, self._context, processor)

    def _arrange(self) -> None:
        systems = [system for system in self._declared if not system.removed]
        if self._given and not self._context.processors.run_by_a_mod:
            systems = sorted(systems + self._given, key=lambda system: system.order)
        self.each_tick = [system for system in systems if system.entry.side != "client"]
        self.each_frame = [system for system in systems if system.entry.side == "client"]
        self.has_mods = not all(system.built_in for system in systems)
        unmade = (system for system in systems if system.instance is None)
        self._context.processor_of.makers = {each.entry.kind: each.prepare for each in unmade}


def _taking_dt(process: Callable[..., object]) -> Callable[[float], object]:
    """esper's own examples have `process(self)`."""
    return process if inspect.signature(process).parameters else lambda dt: process()
