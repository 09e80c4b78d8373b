"""Running totals for /metrics. They are plain numbers, since most are added to for every packet."""

from collections import Counter
from dataclasses import dataclass


@dataclass(slots=True)
class Traffic:
    """Bytes of payload."""

    udp_in: int = 0
    udp_out: int = 0
    tcp_in: int = 0
    tcp_out: int = 0


traffic = Traffic()
drops: Counter[str] = Counter()  # by cause
