"""A client's copy of the drawing. Its own player's strokes show before the server has them."""

import random
from dataclasses import dataclass, field

from netcode.protocol.commands import Draw
from netcode.protocol.drawing import LEAST_STEP, POINTS_AT_ONCE, SENDING_SECONDS
from netcode.protocol.notices import Drawn

PATIENCE_SECONDS = 3  # after which a stroke that the server has not told of is taken for refused


@dataclass
class Stroke:
    ink: int
    width: int
    points: list[tuple[int, int]] = field(default_factory=list)
    sent: int = 0  # of the points, for one's own
    sent_at: float = 0.0


class Sketch:
    def __init__(self) -> None:
        self.sheet, self.version = 0, 0
        self._told: dict[tuple[int, int], Stroke] = {}  # by seat and number
        self._own: dict[tuple[int, int], Stroke] = {}
        self._undone: set[tuple[int, int]] = set()
        self._growing: Stroke | None = None
        self._sent_at = 0.0

    @property
    def strokes(self) -> list[Stroke]:
        return [each for key, each in (self._told | self._own).items() if key not in self._undone]

    def apply(self, drawn: Drawn) -> None:
        if drawn.anew:
            self._told = {}
        if drawn.sheet != self.sheet:
            self.sheet, self._own, self._undone, self._growing = drawn.sheet, {}, set(), None
        for piece in drawn.pieces:
            key = piece.seat, piece.stroke
            if piece.points:
                self._told.setdefault(key, Stroke(piece.ink, piece.width)).points += piece.points
            else:
                self._told.pop(key, None)
        self.version += 1

    def press(self, seat: int, ink: int, width: int) -> None:
        self._growing = self._own[seat, random.getrandbits(31)] = Stroke(ink, width)

    def move(self, point: tuple[int, int]) -> None:
        if stroke := self._growing:
            last = stroke.points[-1] if stroke.points else None
            if last is None or abs(complex(*point) - complex(*last)) >= LEAST_STEP:
                stroke.points.append(point)
                self.version += 1

    def lift(self) -> None:
        self._growing = None

    def undo(self, seat: int) -> Draw | None:
        own = [key for key in self._told | self._own if key[0] == seat and key not in self._undone]
        if not own:
            return None
        self._undone.add(own[-1])
        self._own.pop(own[-1], None)
        self._growing, self.version = None, self.version + 1
        return Draw(self.sheet, own[-1][1])

    def due(self, now: float) -> Draw | None:
        """The next piece of one's own, if it is time to send one."""
        if now < self._sent_at + SENDING_SECONDS:
            return None
        for key, stroke in list(self._own.items()):
            if points := stroke.points[stroke.sent : stroke.sent + POINTS_AT_ONCE]:
                stroke.sent += len(points)
                self._sent_at = stroke.sent_at = now
                return Draw(self.sheet, key[1], stroke.ink, stroke.width, points)
            if stroke is not self._growing and now > stroke.sent_at + PATIENCE_SECONDS:
                del self._own[key]
                self.version += 1
        return None
