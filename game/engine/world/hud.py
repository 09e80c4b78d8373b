"""What a world shows on its players' screens, over the map: values, and an announcement."""

import math
import numbers
from collections.abc import Mapping
from typing import Any

import msgspec

from netcode.basics import TICK_RATE
from netcode.protocol.display import (
    Alert,
    Announcement,
    Gauge,
    HudValue,
    Moment,
    Stopwatch,
    WhoseTurn,
)

MOST_VALUES, LONGEST_TEXT = 12, 80
ANNOUNCEMENT_TICKS = MOMENT_TICKS = 3 * TICK_RATE


class Hud:
    def __init__(self) -> None:
        self._values: dict[int | None, dict[str, HudValue]] = {}  # for one entity, or for all
        self._announcement: Announcement | None = None
        self._announced_until = 0
        self._moment: Moment | None = None
        self.highlighted = 0  # the entity that it is about
        self.turn: WhoseTurn | None = None
        self.due: int | None = None  # the tick at which that, or a question, is over
        self.skipped_turn = 0  # the number of the last that the host has ended

    def set(self, key: str, value: HudValue | None, entity: int | None) -> None:
        values = self._values.setdefault(entity, {})
        if value is None:
            values.pop(key, None)
        elif key in values:
            values[key] = _value(value)
        elif len(values) == MOST_VALUES:
            raise ValueError(f"the HUD holds {MOST_VALUES} values, so {key!r} does not fit")
        else:
            values[_text(key)] = _value(value)

    def shown_to(self, entity: int | None) -> dict[str, HudValue]:
        return self._values.get(None, {}) | self._values.get(entity, {})

    def forget(self, entity: int) -> None:
        self._values.pop(entity, None)

    def clear(self) -> None:
        self._values.clear()
        self.turn = self.due = None

    def announce(self, text: str, blanks: Mapping[str, object], tick: int) -> None:
        filled = {key: _text(value) for key, value in blanks.items()}
        self._announcement = Announcement(_text(text), filled)
        self._announced_until = tick + ANNOUNCEMENT_TICKS

    def highlight(self, moment: Moment, player: int) -> None:
        """One that is on show gives way to a greater one, so that each can be read."""
        shown = self.moment_at(moment.tick)
        if not shown or (moment.replay, moment.interest) > (shown.replay, shown.interest):
            self.highlighted = player
            blanks = {_text(key): _text(value) for key, value in moment.blanks.items()}
            self._moment = msgspec.structs.replace(moment, text=_text(moment.text), blanks=blanks)

    def moment_at(self, tick: int) -> Moment | None:
        return self._moment if self._moment and tick < self._moment.tick + MOMENT_TICKS else None

    def announcement_at(self, tick: int) -> Announcement | None:
        return self._announcement if tick < self._announced_until else None


def _text(value: object) -> str:
    return str(value)[:LONGEST_TEXT].encode(errors="replace").decode()


def _value(value: Any) -> HudValue:
    if type(value) is int:
        return value
    if type(value) is str:
        return _text(value)
    if isinstance(value, Gauge):
        return Gauge(round(min(1.0, max(0.0, float(value.share))), 2))
    match value:
        case Stopwatch(since):
            return msgspec.convert({"since": float(since)}, Stopwatch)
        case Alert():
            return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real) and math.isfinite(value):
        return round(float(value), 1)
    return _text(value)
