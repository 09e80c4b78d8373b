"""Clock sync. A client needs two clocks, and both are its own time plus an offset, in ticks.

Ahead: the tick to predict, so that inputs reach the server before it plays them.
Behind: the tick at which to show other players, so that there is a snapshot on either side.
"""

from collections import deque

from netcode.basics import TICK_RATE

SAMPLES = 60  # two seconds of snapshots
OUTLIERS = 2  # a lone hiccup should not cost seconds of added delay
STEP_SAMPLES = 3
SLEW = 0.05  # a clock runs at most this much fast or slow
JUMP_TICKS = 30  # further off than this, it jumps
DEAD_BAND = 0.5
# A link that has stalled, as Wi-Fi does, will stall again: the lead covers that for a while.
STALL_SECONDS, STALL_MARGIN = 20, 6  # the margin is ticks
# Ticks of stall and round trip together. Further ahead, bullets would strike before they are sent.
LONGEST_STALL = 28


class Offset:
    """Follows the high end of a noisy measurement, changing too gently to be seen."""

    def __init__(self) -> None:
        self._samples: deque[float] = deque(maxlen=SAMPLES)
        self.target = self._value = 0.0
        self._read_at: float | None = None

    @property
    def known(self) -> bool:
        return bool(self._samples)

    def add(self, sample: float, margin: float) -> None:
        self._samples.append(sample)
        latest = list(self._samples)[-STEP_SAMPLES:]
        if max(latest) + margin < self.target - JUMP_TICKS:
            # The other end has stalled and lost time, or the route has changed. The past misleads.
            self._samples = deque(latest, SAMPLES)
        ordered = sorted(self._samples, reverse=True)
        self.target = ordered[OUTLIERS * len(ordered) // SAMPLES] + margin

    def read(self, now: float, extra: float = 0.0) -> float:
        error = self.target + extra - self._value
        if self._read_at is None or abs(error) > JUMP_TICKS:
            self._value += error
        elif abs(error) > DEAD_BAND:
            most = SLEW * (now - self._read_at) * TICK_RATE
            self._value += max(-most, min(most, error))
        self._read_at = now
        return self._value


class AheadClock:
    def __init__(self) -> None:
        self._offset = Offset()
        self._stalls: deque[tuple[float, float]] = deque()  # a time and ticks, longest first

    @property
    def known(self) -> bool:
        return self._offset.known

    def input_arrived(self, made_at: float, server_tick: int, margin: float) -> None:
        """An input made at our time `made_at` reached the server during `server_tick`."""
        self._offset.add(server_tick - made_at * TICK_RATE, margin)

    def input_missing(self, sent_at: float, server_tick: int, round_trip: float) -> None:
        """A packet sent at our time `sent_at` had not reached the server by `server_tick`."""
        late = server_tick - sent_at * TICK_RATE + STALL_MARGIN - self._offset.target
        late = min(late, LONGEST_STALL - round_trip * TICK_RATE)
        if self.known and late > 0:
            while self._stalls and self._stalls[-1][1] <= late:
                self._stalls.pop()
            self._stalls.append((sent_at, late))

    def forget_stalls(self) -> None:
        self._stalls.clear()

    def tick(self, now: float) -> float:
        while self._stalls and self._stalls[0][0] < now - STALL_SECONDS:
            self._stalls.popleft()
        extra = self._stalls[0][1] if self._stalls else 0.0
        return now * TICK_RATE + self._offset.read(now, extra)


class BehindClock:
    def __init__(self) -> None:
        self._offset = Offset()

    def snapshot_arrived(self, now: float, tick: float, margin: float) -> None:
        self._offset.add(now * TICK_RATE - tick, margin)

    def tick(self, now: float) -> float:
        return now * TICK_RATE - self._offset.read(now)
