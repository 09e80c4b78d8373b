"""All in which a knockout and a cup differ."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from netcode.protocol.display import Standing
from netcode.protocol.plan import CUP, KNOCKOUT, Entry, Group, Plan, Round
from server.tournaments import bracket, cup
from server.tournaments.saved import Attempt

Rounds = Sequence[Round]
NamesById = Mapping[int, str]


@dataclass
class Knockout:
    plan: Plan
    everyone_plays = False

    def outcome(self, attempt: Attempt, ranked: Sequence[Entry], able: Container[int]) -> Group:
        return bracket.promote(ranked, attempt.plan.rise_percent, able, bool(attempt.by_teams))

    def seeds(self, rounds: Rounds, names: NamesById) -> list[int]:
        """Who may play the round after these, best first."""
        return bracket.risers(rounds[-1])

    def standings(self, rounds: Rounds, names: NamesById) -> tuple[Standing, ...]:
        return bracket.final_standings(rounds, names)

    def moves(self, rounds: Rounds, names: NamesById) -> dict[int, tuple[int, int]]:
        return {}


@dataclass
class Cup:
    plan: Plan
    everyone_plays = True

    def outcome(self, attempt: Attempt, ranked: Sequence[Entry], able: Container[int]) -> Group:
        return tuple(replace(each, rises=True) for each in ranked)

    def seeds(self, rounds: Rounds, names: NamesById) -> list[int]:
        return list(dict.fromkeys([*(row.id for row in self.standings(rounds, names)), *names]))

    def standings(self, rounds: Rounds, names: NamesById) -> tuple[Standing, ...]:
        return cup.table(rounds, self.plan.points, names)

    def moves(self, rounds: Rounds, names: NamesById) -> dict[int, tuple[int, int]]:
        gained = cup.points_in(rounds[-1], self.plan.points) if rounds else {}
        before = {row.id: row.place for row in self.standings(rounds[:-1], names)}
        return {
            row.id: (gained.get(row.id, 0), before.get(row.id, row.place) - row.place)
            for row in self.standings(rounds, names)
        }


FORMATS: dict[str, type[Knockout | Cup]] = {KNOCKOUT: Knockout, CUP: Cup}


def format_of(plan: Plan) -> Knockout | Cup:
    return FORMATS[plan.format](plan)
