"""Who plays whom in a round, and who has a bye, because the game has no place for them."""

import math
from collections import Counter
from collections.abc import Container, Sequence

from game.engine.ecs.ruleset import Mode
from netcode.protocol.plan import MOST_GROUPS, Plan, Round
from server.tournaments import bracket
from server.tournaments.formats import format_of

Draw = tuple[tuple[int, ...], ...]


def draw_round(
    plan: Plan,
    number: int,
    mode: Mode,
    seeds: Sequence[int],
    absent: Container[int],
    earlier: Sequence[Round],
) -> Draw:
    """A bye is a group of one. It counts as a win, so it goes to someone who is there and has had
    the fewest: in a cup the last of those, and in a knockout the best."""
    wanted = plan.rounds[number].groups
    if not isinstance(wanted, int):
        wanted = min(math.ceil(len(seeds) / mode.seats), MOST_GROUPS)
    smallest = mode.min_players if mode.players_missing(1) else 1
    count = bracket.count_groups(len(seeds), wanted, smallest, mode.max_players)
    spare = max(0, len(seeds) - count * (mode.max_players or len(seeds)))
    had = Counter(group[0].id for played in earlier for group in played if len(group) == 1)
    in_line = reversed(seeds) if format_of(plan).everyone_plays else seeds
    byes = sorted(in_line, key=lambda id_: (id_ in absent, had[id_]))[:spare]
    playing = [id_ for id_ in seeds if id_ not in byes]
    return *bracket.form_groups(playing, count, absent), *((id_,) for id_ in byes)
