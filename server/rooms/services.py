"""What all rooms share."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from game.engine.ecs.timers import Timers
from game.engine.world.memories import Memories
from server.cluster.interface import Cluster
from server.matches.scheduler import Scheduler
from server.monitoring.faults import Faults
from server.person_registry import People
from server.record_book import RecordBook
from server.rooms.modes import ModeRegistry


@dataclass
class Services:
    modes: ModeRegistry
    people: People
    records: RecordBook
    memories: Memories
    random: np.random.Generator
    cluster: Cluster
    timers: Timers = field(default_factory=Timers)
    time_limits: Timers = field(default_factory=Timers)  # this clock stands still in a pause
    faults: Faults = field(default_factory=Faults)
    scheduler: Scheduler = field(init=False)
    match_numbers: Iterator[int] = field(default_factory=lambda: itertools.count(1))

    def __post_init__(self) -> None:
        self.scheduler = Scheduler(self.faults)
