"""What all rooms share."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from server.cluster.interface import Cluster
from server.monitoring.faults import Faults
from server.rooms.modes import ModeRegistry
from server.storage.records import Records
from server.timers import Timers


class Playing(Protocol):
    def step(self) -> None: ...


@dataclass
class Services:
    modes: ModeRegistry
    records: Records
    timers: Timers
    random: np.random.Generator
    cluster: Cluster
    faults: Faults = field(default_factory=Faults)
    playing: dict[Playing, None] = field(default_factory=dict)  # the rooms that get ticks
    match_numbers: Iterator[int] = field(default_factory=lambda: itertools.count(1))
