"""What all rooms share."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from game.engine.ecs.timers import Timers
from server.cluster.interface import Cluster
from server.monitoring.faults import Faults
from server.rooms.modes import ModeRegistry
from server.rooms.scheduler import Scheduler
from server.storage.records import Records
from server.storage.replays import Replays


@dataclass
class Services:
    modes: ModeRegistry
    records: Records
    timers: Timers
    random: np.random.Generator
    cluster: Cluster
    faults: Faults = field(default_factory=Faults)
    replays: Replays = field(default_factory=Replays)
    is_saving: Callable[[], bool] = bool  # whether an event has yet to reach the disk
    scheduler: Scheduler = field(init=False)
    match_numbers: Iterator[int] = field(default_factory=lambda: itertools.count(1))

    def __post_init__(self) -> None:
        self.scheduler = Scheduler(self.faults)
