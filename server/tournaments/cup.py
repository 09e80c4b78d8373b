"""The arithmetic of a cup: points for each place, and the table of their sums."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from netcode.protocol.display import Standing
from netcode.protocol.plan import Group, Round
from netcode.protocol.ranking import rank

WINNER, LAST = 100, 10  # points, where the plan gives none


def points_in(played: Round, scale: Sequence[int]) -> dict[int, int]:
    """By entrant. A place past the end of the `scale` gets none."""
    return {
        entry.id: sum(scale[entry.place - 1 : entry.place])
        if scale
        else _even_points(entry.place, group)
        for group in played
        for entry in group
        if entry.place
    }


def table(
    rounds: Iterable[Round], scale: Sequence[int], names: Mapping[int, str]
) -> tuple[Standing, ...]:
    """Of those in `names` who have played."""
    sums: Counter[int] = Counter()
    for played in rounds:
        sums.update(points_in(played, scale))
    rows = sorted(sums.items(), key=lambda row: (-row[1], row[0]))
    return rank((id_, names[id_], total, total) for id_, total in rows if id_ in names)


def _even_points(place: int, group: Group) -> int:
    """Even steps from first to last, and those who tie share their places' points. So a group
    gives out the same for each player, whatever its size and however it ends."""
    if len(group) == 1:
        return WINNER
    ahead = place - 1 + (sum(each.place == place for each in group) - 1) / 2
    return max(LAST, round(WINNER - (WINNER - LAST) * ahead / (len(group) - 1)))
