"""The arithmetic of a knockout: who plays whom, who rises, and the final order."""

import itertools
import math
from collections.abc import Container, Iterable, Mapping, Sequence

from msgspec.structs import replace

from netcode.protocol.display import Standing
from netcode.protocol.plan import Entry, Group, Round
from netcode.protocol.ranking import rank


def count_groups(players: int, wanted: int, smallest: int = 1, largest: int | None = None) -> int:
    """As near to those `wanted` as the game allows. Nobody is alone while another could join them.
    It is 0 if there are too few for one group."""
    count = max(1, min(wanted, players // 2), math.ceil(players / (largest or players)))
    return min(count, players // smallest)


def form_groups(
    seeded: Sequence[int], count: int, absent: Container[int] = ()
) -> tuple[tuple[int, ...], ...]:
    """Groups are even in size. Those who are there fill as few of them as they can, and the
    `absent` get the seats that are left."""
    if not count:
        return ()
    sizes = [len(range(number, len(seeded), count)) for number in range(count)]
    present = [id_ for id_ in seeded if id_ not in absent]
    needed = next(n for n in range(1, count + 1) if sum(sizes[:n]) >= len(present))
    groups: list[list[int]] = [[] for _ in sizes]
    _deal(present, groups[:needed], sizes)
    _deal([id_ for id_ in seeded if id_ in absent], groups, sizes)
    return tuple(map(tuple, groups))


def _deal(seeded: Sequence[int], groups: list[list[int]], sizes: Sequence[int]) -> None:
    """There and back, so that the groups are evenly strong. One that is full is passed over."""
    there = list(range(len(groups)))
    turns = (n for n in itertools.cycle(there + there[::-1]) if len(groups[n]) < sizes[n])
    for entrant in seeded:
        groups[next(turns)].append(entrant)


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
