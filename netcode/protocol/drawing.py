"""What players draw on the map: the strokes as they grow, and the limits on them."""

from typing import Annotated

from msgspec import Meta, Struct

from netcode.protocol.display import LONGEST_SIDE

INKS = 0x1B1F2E, 0xFFFFFF, 0xE5383B, 0xFF9420, 0xF7D627, 0x35B34A, 0x2F7FE0, 0x8B5A2B
WIDTHS = 6, 24  # px of the map
POINTS_AT_ONCE, SENDING_SECONDS, LEAST_STEP = 30, 0.08, 3  # the last in px
MOST_POINTS, MOST_POINTS_EACH = 20_000, 10_000  # in a drawing, with those that were undone
PIECE_COST = 2  # points that each piece counts for, beside its own

Coordinate = Annotated[int, Meta(ge=0, le=LONGEST_SIDE)]
StrokeNumber = Annotated[int, Meta(ge=0, lt=2**31)]
Ink = Annotated[int, Meta(ge=0, lt=len(INKS))]
Width = Annotated[int, Meta(ge=0, lt=len(WIDTHS))]
Points = Annotated[list[tuple[Coordinate, Coordinate]], Meta(max_length=POINTS_AT_ONCE)]


class Piece(Struct, frozen=True, array_like=True):
    """More points for one of a player's strokes. With none, that stroke is undone."""

    seat: int
    stroke: StrokeNumber
    ink: Ink
    width: Width
    points: Points


def first_ink(ground: int) -> int:
    """One that shows on a map of that colour."""
    return 0 if sum(ground.to_bytes(3)) > 3 * 128 else 1
