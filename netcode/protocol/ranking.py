"""How a ranking is numbered, and how much of it a player is shown."""

import itertools
from collections.abc import Container, Iterable, Mapping, Sequence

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


def without(standings: Iterable[Standing], ids: Container[int]) -> tuple[Standing, ...]:
    """The other rows, numbered anew."""
    return rank((row.id, row.name, row.score, row.place) for row in standings if row.id not in ids)


def top_and_own(standings: tuple[Standing, ...], own: Standing | None) -> tuple[Standing, ...]:
    top = standings[:TOP_ROWS]
    return top if own is None or own in top else (*top, own)


def with_own(shown: Sequence[Standing], rows: Sequence[Standing], own: int) -> tuple[Standing, ...]:
    """A page of the rows, and under it the own row if that is on another."""
    return *shown, *(row for row in rows if row.id == own and row not in shown)


def finer_scores(standings: Sequence[Standing], exact: Mapping[int, float]) -> dict[int, str]:
    """By id, for those whose scores read the same though their places differ. Of two whose exact
    scores are the same too, the one who was still going has a plus."""
    finer = {}
    for shown, run in itertools.groupby(standings, lambda row: str(row.score)):
        rows = list(run)
        whole, scores = str(int(exact[rows[0].id])), {exact[row.id] for row in rows}
        if rows[0].place == rows[-1].place or shown.rstrip("%") != whole or min(scores) < 0:
            continue
        apart = (n for n in range(3) if len({int(each * 10**n) for each in scores}) == len(scores))
        decimals = next(apart, 3)
        for row in rows:
            cut = int(exact[row.id] * 10**decimals) / 10**decimals
            went_on = any(r.place > row.place and exact[r.id] >= exact[row.id] for r in rows)
            finer[row.id] = shown.replace(whole, f"{cut:.{decimals}f}") + "+" * went_on
    return finer
