"""What all rooms share."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from server.cluster.interface import Neighbours
from server.monitoring.faults import Faults
from server.rooms.modes import Playbook
from server.storage.records import Records
from server.timers import Timers

if TYPE_CHECKING:
    from server.rooms.room import Room


@dataclass
class House:
    playbook: Playbook
    records: Records
    timers: Timers
    random: np.random.Generator
    neighbours: Neighbours
    faults: Faults = field(default_factory=Faults)
    playing: dict["Room", None] = field(default_factory=dict)  # the rooms that get ticks
    match_numbers: Iterator[int] = field(default_factory=lambda: itertools.count(1))
