"""Who gets a place in an event, and who gives way when it is full."""

import time
from collections.abc import Callable

from game.engine.ecs.timers import Timers
from game.names import usable_name
from server.refusal import RefusedError, checked_name
from server.removals import check_not_removed
from server.tournaments.roster import Entrant, Roster, Saved

GONE_SECONDS = 15  # after which an entrant gives way in a full lobby


class Registration:
    """Whatever raises RefusedError here has changed nothing."""

    def __init__(
        self, saved: Saved, roster: Roster, timers: Timers, evicted: Callable[[Entrant], None]
    ) -> None:
        self._saved, self._roster, self._timers, self._evicted = saved, roster, timers, evicted
        self._most = saved.plan.max_players

    def take_up(self, name: str, key: str, has_token: bool) -> Entrant | None:
        """A place that is there already: the one that this token held, or else a vacant one of
        this name."""
        check_not_removed(self._roster.removed, key, name)
        if not (entrant := self._roster.once_held_by(key)):
            entrant = self._roster.named(usable_name(name, ()))
            if not (entrant and entrant.is_vacant):
                return None
        entrant.hand_to(key, has_token)
        return entrant

    def check_open(self, started: bool) -> None:
        if self._saved.locked:
            raise RefusedError("ERR_EVENT_LOCKED")
        if (
            (opens := self._saved.plan.starts_at)
            and not started
            and time.time() < opens.timestamp()
        ):
            raise RefusedError("ERR_EVENT_HAVE_NOT_START_YET", time=f"{opens:%Y-%m-%d %H:%M}")

    def awaits(self, name: str) -> bool:
        """Whether this may be the new phone of someone who is away."""
        namesake = self._roster.named(usable_name(name, ()))
        return bool(namesake and namesake.id in self._roster.away_since)

    def enter_early(self, name: str, exact: bool) -> Entrant:
        """Unless it must be `exact`, a name that is taken gets a number."""
        name = (checked_name if exact else usable_name)(name, self._roster.names())
        self.make_space()
        return self._roster.add(name)

    def enter_late(self, name: str, exact: bool) -> Entrant | None:
        """None if it is full of people. A bot that gives way does so as the next round begins."""
        is_full = sum(not each.bot for each in self._roster) >= self._most
        if is_full or self.awaits(name):
            return None
        return self._roster.add(
            (checked_name if exact else usable_name)(name, self._roster.names())
        )

    def make_space(self) -> None:
        if len(self._roster) >= self._most and not (self._dismiss_a_bot() or self._evict()):
            raise RefusedError("ERR_OVER_CLIENT_AMOUNT")

    def add_bots(self, players: int) -> None:
        while len(self._roster) < min(players, self._most):
            self._roster.add(None)

    def dismiss_bots(self, players: int) -> None:
        while len(self._roster) > players and self._dismiss_a_bot():
            pass

    def _dismiss_a_bot(self) -> bool:
        if bots := [each for each in self._roster if each.bot]:
            self._roster.let_go(bots[-1])
        return bool(bots)

    def _evict(self) -> bool:
        """Whoever has been gone longest."""
        since, latest = self._roster.away_since, self._timers.seconds - GONE_SECONDS
        away = [each for each in self._roster if self._roster.member(each).away]
        gone = min(away, key=lambda each: since.get(each.id, 0), default=None)
        if not gone or since.get(gone.id, 0) > latest:
            return False
        self._roster.let_go(gone)
        self._evicted(gone)
        return True
