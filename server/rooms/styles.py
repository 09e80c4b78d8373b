"""Gives people the colours that they asked for, as far as that leaves each seat its own."""

from collections.abc import Collection

from game.components.palette import PLAYER_COLOURS, default_style
from server.matches.seat import Seat


def deal(seat: Seat, seats: Collection[Seat], may_swap: bool) -> None:
    """Someone who asked for no colour gives theirs up, if `may_swap`."""
    wish = seat.occupant and seat.occupant.style
    colour, emblem = wish or seat.shown_style
    colour %= len(PLAYER_COLOURS)
    if len(seats) <= len(PLAYER_COLOURS):
        holders = {each.shown_style[0]: each for each in seats if each is not seat}
        if holder := holders.get(colour):
            spare = next(n for n in (seat.shown_style[0], *range(len(seats))) if n not in holders)
            if wish and may_swap and not keeps_colour(holder, seats):
                _set(holder, spare, holder.shown_style[1])
            else:
                colour = spare
    _set(seat, colour, emblem)


def keeps_colour(seat: Seat, seats: Collection[Seat]) -> bool:
    """In a room with more seats than there are colours, anyone can have any."""
    asked = seat.occupant and seat.occupant.style
    return bool(asked and asked[0] == seat.shown_style[0] and len(seats) <= len(PLAYER_COLOURS))


def _set(seat: Seat, colour: int, emblem: int) -> None:
    seat.style = None if (colour, emblem) == default_style(seat.id) else (colour, emblem)
