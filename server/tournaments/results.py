"""An event's rounds, worked out from the attempts that are stored.

Nothing here deletes a result. Redo adds an attempt, and the event says which one counts.
"""

import itertools
from collections.abc import Container

from msgspec.structs import replace

from netcode.protocol.notices import AttemptFacts
from netcode.protocol.plan import Entry, Group, Round
from netcode.protocol.ranking import rank
from server.tournaments.formats import format_of
from server.tournaments.roster import Roster
from server.tournaments.saved import Attempt, HeatResult, Saved


class Results:
    def __init__(self, saved: Saved, roster: Roster, running: Container[int]) -> None:
        """The latest attempt's groups that are `running` may have a result, which is stored
        already and is not shown yet."""
        self._saved, self._roster, self._running = saved, roster, running

    @property
    def latest(self) -> Attempt | None:
        chosen = self._saved.chosen
        return self._saved.attempts[chosen[-1]] if chosen else None

    @property
    def is_complete(self) -> bool:
        """Whether every round that has begun has ended."""
        return not self.latest or self._played(self.latest) == len(self.latest.draw)

    @property
    def is_played_out(self) -> bool:
        """There is no round left, or nobody to play it."""
        if not (self.is_complete and (latest := self.latest)):
            return False
        entries = (entry for result in latest.results.values() for entry in result.entries)
        is_last = latest.round + 1 >= len(self._saved.plan.rounds)
        everyone_plays = format_of(self._saved.plan).everyone_plays
        return is_last or not (everyone_plays or any(entry.rises for entry in entries))

    def rounds(self) -> list[Round]:
        """All that have begun, with place 0 in a group that has not played."""
        attempts = [self._saved.attempts[index] for index in self._saved.chosen]
        rounds = [self._round_of(each) for each in attempts]
        if not format_of(self._saved.plan).everyone_plays:
            for played, following in itertools.pairwise(attempts):
                # An Undo that comes after the next draw cannot change who went through.
                if any(result.removed for result in played.results.values()):
                    rounds[played.round] = _rising_into(following, rounds[played.round])
        return rounds

    def counted(self) -> list[Round]:
        """Those from which the standings are worked out."""
        return [self._round_of(self._saved.attempts[index]) for index in self._counting()]

    def attempts(self) -> list[AttemptFacts]:
        """At the last round."""
        return [
            AttemptFacts(number, self._played(attempt), len(attempt.draw))
            for number, attempt in enumerate(self._attempts_at_last_round().values(), 1)
        ]

    @property
    def attempt_number(self) -> int:
        indices = list(self._attempts_at_last_round())
        return indices.index(self._saved.chosen[-1]) + 1 if indices else 0

    def begin(self, attempt: Attempt) -> None:
        self._saved.attempts.append(attempt)
        self._choose(len(self._saved.attempts) - 1)

    def go_back_to(self, number: int) -> None:
        self._choose(list(self._attempts_at_last_round())[number - 1])

    def set_latest_aside(self, skipped: bool = False) -> None:
        """Of one that is not complete. It stays stored, and no longer stands for its round."""
        for attempt in self._attempts_at_last_round().values():
            attempt.skipped = skipped
        self._saved.chosen, self._saved.fallback = self._counting(), None

    def resume(self) -> None:
        """After a restart. An attempt at which no heat had finished is as good as not begun."""
        if self.latest and not self.latest.results:
            earlier = [n for n, each in self._attempts_at_last_round().items() if each.results]
            if earlier and self._saved.fallback is None:
                self._choose(earlier[-1])
            else:
                self.set_latest_aside()

    def _choose(self, index: int) -> None:
        saved, attempt = self._saved, self._saved.attempts[index]
        counting = self._counting()
        saved.fallback = counting[attempt.round] if attempt.round < len(counting) else None
        saved.chosen = [*counting[: attempt.round], index]
        plans = list(saved.plan.rounds)
        plans[attempt.round] = attempt.plan
        saved.plan = replace(saved.plan, rounds=tuple(plans))

    def _counting(self) -> list[int]:
        saved = self._saved
        if self.is_complete:
            return list(saved.chosen)
        return saved.chosen[:-1] + ([] if saved.fallback is None else [saved.fallback])

    def _attempts_at_last_round(self) -> dict[int, Attempt]:
        last = len(self._saved.chosen) - 1
        attempts = enumerate(self._saved.attempts)
        return {n: each for n, each in attempts if each.round == last and not each.skipped}

    def _shows(self, attempt: Attempt, group: int) -> bool:
        return group in attempt.results and not (attempt is self.latest and group in self._running)

    def _played(self, attempt: Attempt) -> int:
        return sum(self._shows(attempt, group) for group in attempt.results)

    def _round_of(self, attempt: Attempt) -> Round:
        return tuple(
            self._group_of(attempt, attempt.results[group])
            if self._shows(attempt, group)
            else tuple(map(Entry, entrants))
            for group, entrants in enumerate(attempt.draw)
        )

    def _group_of(self, attempt: Attempt, result: HeatResult) -> Group:
        """Someone who was removed during a heat takes nobody's place for as long as that lasts.
        A later removal leaves the others' results as they were shown."""
        if not result.removed:
            return result.entries
        out = {each.id for each in self._roster.removed}.intersection(result.removed)
        if not out:
            return result.entries
        entries = {entry.id: entry for entry in result.entries if entry.id not in out}
        rows = rank((entry.id, "", None, entry.place) for entry in entries.values())
        ranked = [replace(entries[row.id], place=row.place) for row in rows]
        able = set(entries).difference(result.unable)
        return format_of(self._saved.plan).outcome(attempt, ranked, able)


def _rising_into(following: Attempt, played: Round) -> Round:
    drawn = set(itertools.chain(*following.draw))
    return tuple(tuple(replace(each, rises=each.id in drawn) for each in group) for group in played)
