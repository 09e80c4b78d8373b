"""A drawing, as the server keeps it: its pieces, in the order in which they came."""

from collections import Counter

from netcode.protocol.drawing import MOST_POINTS, MOST_POINTS_EACH, PIECE_COST, Piece
from netcode.protocol.notices import Drawn


class Drawing:
    def __init__(self, sheet: int = 0) -> None:
        self.sheet = sheet
        self._pieces: list[Piece] = []
        self._strokes: set[tuple[int, int]] = set()  # a seat and a number, for those that show
        self._spent: Counter[int] = Counter()  # points, by seat

    @property
    def version(self) -> int:
        return len(self._pieces)

    def add(self, piece: Piece) -> bool:
        """False if that would pass a limit. A stroke can always be undone."""
        stroke, cost = (piece.seat, piece.stroke), len(piece.points) + PIECE_COST
        if not piece.points:
            if stroke in self._strokes:
                self._strokes.remove(stroke)
                self._pieces.append(piece)
            return True
        spent = self._spent
        if spent[piece.seat] + cost > MOST_POINTS_EACH or spent.total() + cost > MOST_POINTS:
            return False
        spent[piece.seat] += cost
        self._strokes.add(stroke)
        self._pieces.append(piece)
        return True

    def wiped(self) -> "Drawing":
        return Drawing(self.sheet + 1)

    def news_since(self, version: int | None) -> Drawn:
        """For a client that has that version, or with None has none."""
        return Drawn(self.sheet, version is None, self._pieces[version:])
