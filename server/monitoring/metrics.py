"""/metrics, for Prometheus."""

import dataclasses
import time
from collections import Counter
from collections.abc import Iterator, Mapping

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
from server.core import GameServer
from server.monitoring.counters import drops, traffic
from server.storage.database import Database
from server.transport.limits import Allowance, Rate

TICK_BUCKETS = 0.0005, 0.001, 0.002, 0.004, 0.006, 1 / 120, 0.016, 0.05, 0.25
READINGS = Rate(10, 50)  # fresh ones, for everyone together: each takes a millisecond


class Metrics(Collector):
    def __init__(self, server: GameServer, database: Database) -> None:
        self._server, self._database = server, database
        self.registry = CollectorRegistry()
        self.tick_seconds = Histogram(
            "eraser_tick_seconds", "Time of a tick", buckets=TICK_BUCKETS, registry=self.registry
        )
        ProcessCollector(registry=self.registry)
        self.registry.register(self)
        self._allowance, self._text = Allowance(READINGS), b""

    def text(self) -> bytes:
        if self._allowance.spend(time.monotonic()):
            self._text = generate_latest(self.registry)
        return self._text

    def collect(self) -> Iterator[Metric]:
        server, gauge, counter = self._server, GaugeMetricFamily, CounterMetricFamily
        rooms = Counter(str(room.phase) for room in {*server.rooms, *server.services.playing})
        yield gauge("eraser_players", "People, connected or awaited", len(server.sessions))
        yield gauge("eraser_worlds", "esper worlds", len(esper.list_worlds()))
        yield gauge("eraser_saving", "1 while the disk takes writes", not self._database.failing)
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
