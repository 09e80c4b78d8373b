"""How a ranking is numbered, and how much of it a player is shown."""

from collections.abc import Iterable

from netcode.messages import Standing

TOP_ROWS = 10


def rank(entries: Iterable[tuple[int, str, float]]) -> tuple[Standing, ...]:
    """Numbers (id, name, score) entries that are in order. Equal neighbours share a place."""
    standings, place, previous = [], 0, None
    for number, (player_id, name, score) in enumerate(entries, 1):
        if score != previous:
            place, previous = number, score
        standings.append(Standing(place, player_id, name, int(score)))
    return tuple(standings)


def top_and_own(standings: tuple[Standing, ...], own: Standing | None) -> tuple[Standing, ...]:
    top = standings[:TOP_ROWS]
    return top if own is None or own in top else (*top, own)
