"""A native client's half of the conversation: input packets, acknowledgements and the clock."""

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from netcode.basics import TICK_RATE
from netcode.protocol import inputs
from netcode.protocol.snapshot import NO_ECHO, Header
from netcode.replication.clock import AheadClock
from netcode.replication.viewer import ACK_BITS

# Ticks of lead beyond the slowest recent packet: enough to lose two in a row, or three on a link
# that is losing some.
LEAD, LOSSY_LEAD = 5, 7
LOSS_SAMPLES = 150  # five seconds of snapshots
LONGEST_FRAME = 0.1


class _Sent(NamedTuple):
    number: int
    at: float
    oldest_input_at: float
    last_tick: int


class InputSender:
    def __init__(self) -> None:
        self.clock = AheadClock()
        self.round_trip: float | None = None
        self.newest_snapshot = 0
        self._earlier_snapshots = 0
        self._arrived: deque[bool] = deque(maxlen=LOSS_SAMPLES)
        self._sent: deque[_Sent] = deque(maxlen=256)
        self._sent_at: float | None = None
        self._confirmed_tick = 0

    @property
    def loss(self) -> float:
        return self._arrived.count(False) / max(1, len(self._arrived))

    def begin_epoch(self) -> None:
        self.newest_snapshot = self._earlier_snapshots = 0

    def snapshot_applied(self, now: float, header: Header, period: int) -> None:
        if self.newest_snapshot:
            gap = min((header.tick - self.newest_snapshot) // period, LOSS_SAMPLES)
            earlier = (self._earlier_snapshots << 1 | 1) << max(gap - 1, 0)
            self._earlier_snapshots = earlier & (1 << ACK_BITS) - 1
            self._arrived.extend([False] * (gap - 1) + [True])
        self.newest_snapshot = header.tick
        self._take_echo(now, header)
        if self.loss:  # packets are missing for that reason, and LOSSY_LEAD covers it
            self.clock.forget_stalls()
        elif self._sent and header.held != NO_ECHO:
            self.clock.input_missing(self._sent[0].at, header.tick, self.round_trip or 0)

    def _take_echo(self, now: float, header: Header) -> None:
        echoed = (sent for sent in self._sent if sent.number & 0xFFFF == header.echo)
        if header.held == NO_ECHO or (sent := next(echoed, None)) is None:
            return
        while self._sent.popleft() is not sent:
            pass
        self._confirmed_tick = sent.last_tick
        lead = LOSSY_LEAD if self.loss else LEAD
        self.clock.input_arrived(sent.oldest_input_at, header.tick - header.held, lead)
        sample = max(0.0, now - sent.at - header.held / TICK_RATE)
        self.round_trip = sample if self.round_trip is None else 0.9 * self.round_trip + sample / 10

    def packet(self, now: float, epoch: int, number: int, made: Mapping[int, bytes]) -> bytes:
        last = max(made, default=0)
        if last < self._confirmed_tick:  # the clock was set back, and those ticks were made anew
            self._confirmed_tick = 0
        # The newest input always goes, so that the server knows that we are still steering.
        first = min(max(self._confirmed_tick, self.newest_snapshot) + 1, last)
        ticks = range(max(first, last - inputs.MOST_IN_A_PACKET + 1), last + 1) if made else ()
        oldest_input_at = max(now - LONGEST_FRAME, now if self._sent_at is None else self._sent_at)
        self._sent.append(_Sent(number, now, oldest_input_at, last))
        self._sent_at = now
        packed = b"".join(made.get(tick, inputs.NEUTRAL) for tick in ticks)
        acks = self.newest_snapshot, self._earlier_snapshots
        return inputs.Packet(epoch, number, *acks, last, packed).encode()
