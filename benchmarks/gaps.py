"""Whether a server holds a load, judged by the snapshots that reach a few of its players."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

WATCHERS = 12
FEWEST_TICKS, FEWEST_SNAPSHOTS = 118, 29  # a second
LONGEST_GAP = 0.05  # seconds, for 99% of the gaps


class Arrival(NamedTuple):
    time: float
    ticks: int | None  # since the snapshot before, if that can be told


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[len(values) * percent // 100]


def judge(logs: Sequence[Sequence[Arrival]], seconds: float, dropped: int) -> dict[str, float]:
    """There is a log for each watcher."""
    pairs = [pair for log in logs for pair in itertools.pairwise(log)]
    gaps = [(later.time - earlier.time, later.ticks) for earlier, later in pairs]
    counted = [(gap, ticks) for gap, ticks in gaps if ticks is not None] or [(seconds, 0)]
    tick_hz = sum(ticks for _, ticks in counted) / sum(gap for gap, _ in counted)
    snapshot_hz = min(map(len, logs)) / seconds
    long_gap = percentile([gap for gap, _ in gaps] or [seconds], 99)
    steady = tick_hz >= FEWEST_TICKS and snapshot_hz >= FEWEST_SNAPSHOTS and long_gap <= LONGEST_GAP
    return {
        "held": steady and not dropped,
        "tick_hz": round(tick_hz, 1),
        "snapshot_hz": round(snapshot_hz, 1),
        "gap_p99_ms": round(long_gap * 1000, 1),
        "dropped": dropped,
    }
