"""Who plays for which team, and the bots that keep the teams even."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from game.engine.ecs.ruleset import Mode
from netcode.protocol.display import TeamStanding
from server.matches.seat import Seat


def deal(seats: Iterable[Seat], teams: Collection[str]) -> None:
    """Each seat that has none of these teams joins the smallest, people first."""
    seats = sorted(seats, key=lambda seat: seat.bot)
    sizes = Counter(seat.team for seat in seats)
    for seat in seats:
        if seat.team not in teams:
            seat.team = min(teams, key=lambda team: sizes[team], default="")
            sizes[seat.team] += 1


def stand_ins_wanted(seats: Iterable[Seat], mode: Mode) -> Counter[str]:
    """By team, or under "" in a mode that has none."""
    sizes = Counter(seat.team for seat in seats if not seat.stand_in)
    teams = [*mode.teams] or [""]
    size = max(-(-mode.fill // len(teams)), *(sizes[team] for team in teams))
    return Counter({team: size - sizes[team] for team in teams if mode.bots})


def team_standings(
    seats: Collection[Seat], mode: Mode, scores: Mapping[str, int]
) -> tuple[TeamStanding, ...]:
    return tuple(
        TeamStanding(
            name,
            colour,
            scores.get(name, 0),
            tuple(seat.id for seat in seats if seat.team == name),
        )
        for name, colour in mode.teams.items()
    )
