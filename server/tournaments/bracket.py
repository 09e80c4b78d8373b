"""The arithmetic of a knockout: who plays whom, who rises, and the final order."""

import math
from collections.abc import Container, Iterable, Mapping, Sequence

from msgspec.structs import replace

from netcode.protocol.display import Standing
from netcode.protocol.plan import Entry, Group, Round
from netcode.protocol.ranking import rank


def form_groups(seeded: Sequence[int], most: int) -> Round:
    """Deals the ids out there and back, so that groups are even in size and in strength. Nobody
    is alone while another could join them."""
    count = max(1, min(most, len(seeded) // 2))
    groups: list[list[Entry]] = [[] for _ in range(count)]
    for number, entrant in enumerate(seeded):
        lap, step = divmod(number, count)
        groups[count - 1 - step if lap % 2 else step].append(Entry(entrant))
    return tuple(map(tuple, groups))


def promote(
    ranked: Sequence[Entry], percent: float, present: Container[int], by_teams: bool = False
) -> Group:
    """The share is rounded up. All who tie at the cut rise, and a leaver takes nobody's place.
    A team that has not won rises only if all of it is within the share."""
    able = [entry for entry in ranked if entry.id in present]
    best = able[: math.ceil(len(ranked) * percent / 100)]
    cut = best[-1].place if best else 0
    if by_teams and cut > 1 and any(each.place == cut for each in able[len(best) :]):
        cut = max(cut - 1, able[0].place)
    return tuple(replace(each, rises=each.id in present and each.place <= cut) for each in ranked)


def risers(played: Round) -> list[int]:
    """Best first."""
    entries = (entry for group in played for entry in group if entry.rises)
    return [entry.id for entry in sorted(entries, key=lambda entry: (entry.place, -entry.merit))]


def among(played: Round, entrants: Container[int]) -> Round:
    """Someone who has been removed since does not rise."""
    return tuple(
        tuple(each if each.id in entrants else replace(each, rises=False) for each in group)
        for group in played
    )


def final_standings(rounds: Iterable[Round], names: Mapping[int, str]) -> tuple[Standing, ...]:
    """By the last round played, the place in that group, and then the score. Only `names` count."""
    last = {
        entry.id: (entry, (number, -entry.place, entry.merit))
        for number, played in enumerate(rounds)
        for group in played
        for entry in group
        if entry.id in names
    }
    ordered = sorted(last.values(), key=lambda pair: pair[1], reverse=True)
    return rank((entry.id, names[entry.id], entry.score, merit) for entry, merit in ordered)
