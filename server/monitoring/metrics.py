"""/metrics, for Prometheus."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Protocol

import esper
from prometheus_client import (
    CollectorRegistry,
    Histogram,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from game.engine.ecs.schedule import seconds_by_system
from server.monitoring.counters import drops, traffic
from server.storage.database import Database

TICK_BUCKETS = 0.0005, 0.001, 0.002, 0.004, 0.006, 1 / 120, 0.016, 0.05, 0.25


class Census(Protocol):
    def population(self) -> int: ...

    def phases(self) -> Mapping[str, int]:
        """How many rooms and heats are in each."""


class Pace(Protocol):
    load: float
    speed: float

    @property
    def is_busy(self) -> bool: ...

    @property
    def resting(self) -> int: ...


class Metrics(Collector):
    def __init__(self, census: Census, database: Database, pace: Pace) -> None:
        self._census, self._database, self._pace = census, database, pace
        self.registry = CollectorRegistry()
        self.tick_seconds = Histogram(
            "eraser_tick_seconds", "Time of a tick", buckets=TICK_BUCKETS, registry=self.registry
        )
        ProcessCollector(registry=self.registry)
        self.registry.register(self)

    def text(self) -> bytes:
        return generate_latest(self.registry)

    def collect(self) -> Iterator[Metric]:
        gauge, counter, rooms = GaugeMetricFamily, CounterMetricFamily, self._census.phases()
        yield gauge("eraser_players", "People, connected or awaited", self._census.population())
        yield gauge("eraser_worlds", "esper worlds", len(esper.list_worlds()))
        yield gauge("eraser_saving", "1 while the disk takes writes", not self._database.failing)
        yield gauge("eraser_load", "The share of the time that is spent working", self._pace.load)
        yield gauge("eraser_busy", "1 while ordinary rounds are refused", self._pace.is_busy)
        yield gauge("eraser_room_speed", "Of ordinary rooms: 1 is full speed", self._pace.speed)
        yield gauge("eraser_resting_rooms", "In play, with nobody connected", self._pace.resting)
        yield _labelled(gauge, "eraser_rooms", "Rooms and heats", "phase", rooms)
        yield _labelled(counter, "eraser_system_seconds", "Time taken", "system", seconds_by_system)
        yield _labelled(counter, "eraser_bytes", "Payload", "flow", dataclasses.asdict(traffic))
        yield _labelled(counter, "eraser_drops", "Refused, cut or not sent", "cause", drops)


def _labelled(
    kind: type[GaugeMetricFamily | CounterMetricFamily],
    name: str,
    description: str,
    label: str,
    values: Mapping[str, float],
) -> Metric:
    family = kind(name, description, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
