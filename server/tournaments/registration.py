"""Who gets a place in an event, and who gives way when it is full."""

import time
from collections.abc import Callable, Sequence

from game.common.names import usable_name
from game.engine.ecs.timers import Timers
from server.person import Person, has_token
from server.refusal import RefusedError, checked_name
from server.tournaments.roster import Roster
from server.tournaments.saved import Entrant, Saved

GONE_SECONDS = 15  # after which someone who has never played gives way


class Registration:
    """Whatever raises RefusedError here has changed nothing."""

    def __init__(
        self, saved: Saved, roster: Roster, clock: Timers, evicted: Callable[[Entrant], None]
    ) -> None:
        self._saved, self._roster, self._clock, self._evicted = saved, roster, clock, evicted
        self._most = saved.plan.max_players

    def may_take(self, person: Person, place: Entrant) -> bool:
        """Of someone who has typed its name. The original protocols have no token to return by."""
        neither_has_a_token = not (person.has_token or place.bot or has_token(place.key))
        return place.offered or (neither_has_a_token and not self._roster.is_there(place))

    def check_open(self, started: bool) -> None:
        if self._saved.locked:
            raise RefusedError("ERR_EVENT_LOCKED")
        opens = self._saved.plan.starts_at
        if opens and not started and time.time() < opens.timestamp():
            raise RefusedError("ERR_EVENT_HAVE_NOT_START_YET", time=f"{opens:%Y-%m-%d %H:%M}")

    def enter(self, person: Person, name: str, exact: bool, started: bool) -> Entrant | None:
        """None if it is full. Unless it must be `exact`, a name that is taken gets a number."""
        name = (checked_name if exact else usable_name)(name, self._roster.names())
        if sum(not each.bot for each in self._roster) >= self._most and not self._evict():
            return None
        entrant = self._roster.add(name, person.key)
        if not started:  # or else a bot gives way as the next round begins
            self.dismiss_bots(self._most)
        return entrant

    def add_bots(self, players: int, names: Sequence[str]) -> None:
        for _ in range(min(players, self._most) - len(self._roster)):
            self._roster.add_bot(names)

    def dismiss_bots(self, players: int) -> None:
        bots = [each for each in self._roster if each.bot]
        for _ in range(min(len(bots), len(self._roster) - players)):
            self._roster.delete(bots.pop())

    def _evict(self) -> bool:
        """Whoever has been gone longest, of those who have never played."""
        latest, absentees = self._clock.seconds - GONE_SECONDS, []
        for each in self._roster:
            since = self._roster.absent_since(each)
            if not each.played and since is not None and since <= latest:
                absentees.append((since, each.id, each))
        if absentees:
            *_, gone = min(absentees)
            self._evicted(gone)
            self._roster.delete(gone)
        return bool(absentees)
