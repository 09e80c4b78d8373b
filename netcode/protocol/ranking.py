"""How a ranking is numbered, and how much of it a player is shown."""

from collections.abc import Iterable

from netcode.protocol.display import Standing

TOP_ROWS = 10


def rank(entries: Iterable[tuple[int, str, int | str | None, object]]) -> tuple[Standing, ...]:
    """Numbers (id, name, score as shown, merit) entries that are in order. Neighbours of equal
    merit share a place."""
    standings, place, previous = [], 0, None
    for number, (player_id, name, score, merit) in enumerate(entries, 1):
        if merit != previous:
            place, previous = number, merit
        standings.append(Standing(place, player_id, name, score))
    return tuple(standings)


def top_and_own(standings: tuple[Standing, ...], own: Standing | None) -> tuple[Standing, ...]:
    top = standings[:TOP_ROWS]
    return top if own is None or own in top else (*top, own)
