"""A system's place in one world: its instance there, and how long it has been taking."""

import time
from collections import defaultdict

import esper

from game.engine.ecs.ruleset import SystemEntry
from game.engine.mods.catalog import is_built_in
from netcode.basics import TICK_SECONDS

OVERRUNS_TO_REPORT = 30
seconds_by_system: defaultdict[str, float] = defaultdict(float)  # in all worlds together


class Scheduled:
    def __init__(self, entry: SystemEntry) -> None:
        self.entry = entry
        self.title = f"{entry.mod}: system {entry.kind.__name__}"
        self._label = f"{entry.mod}.{entry.name}"
        self.built_in = is_built_in(entry.kind)
        self._system: esper.Processor | None = None
        self._overruns = 0  # less the ticks on time since

    @property
    def keeps_overrunning(self) -> bool:
        return self._overruns >= OVERRUNS_TO_REPORT

    def reset(self) -> None:
        self._system = None

    def process(self, dt: float) -> None:
        if self._system is None:
            self._system = self.entry.kind()
        began = time.perf_counter()
        self._system.process(dt)
        seconds_by_system[self._label] += (seconds := time.perf_counter() - began)
        if seconds > TICK_SECONDS:
            self._overruns += 1
        elif self._overruns:
            self._overruns -= 1
