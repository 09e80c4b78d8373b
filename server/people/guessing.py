"""Limits guessing at codes and at the join password, without shutting out a hall.

Wrong guesses are counted by address. When an address has used its own up, it still gets into what
someone at that address is in already, unless that very connection has kept guessing wrong.
"""

import contextlib
import functools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from game.common.names import could_be_drawn, tidy_code
from game.engine.ecs.timers import Timers
from server.matches.seat import Occupant
from server.monitoring.counters import drops
from server.people.admission import Admission
from server.people.census import Census
from server.people.session import Session
from server.refusal import RefusedError
from server.transport.limits import WRONG_GUESSES, WRONG_GUESSES_FROM_EVERYWHERE, Allowance
from server.transport.ports import is_loopback

UNKNOWN_CODE = "ERR_ROOM_NOT_FOUND", "ERR_EVENT_NOT_FOUND"
REMEMBERED_ADDRESSES, REMEMBERED_GUESSES = 10_000, 8
SPARED = 20  # of an address's guesses, which a connection that keeps guessing cannot use


@dataclass
class _Guesser:
    allowance: Allowance = field(default_factory=lambda: Allowance(WRONG_GUESSES))
    # Every phone of a hall may try last week's password, which is still only one guess.
    wrong: deque[str] = field(default_factory=lambda: deque(maxlen=REMEMBERED_GUESSES))


class Guesses:
    """At one kind of secret."""

    def __init__(self, timers: Timers, is_no_secret: Callable[[str, str], bool]) -> None:
        """`is_no_secret` is given an address and a guess."""
        self._timers, self._is_no_secret = timers, is_no_secret
        self._everyone = Allowance(WRONG_GUESSES_FROM_EVERYWHERE)
        self._guesser_at = functools.lru_cache(REMEMBERED_ADDRESSES)(lambda _: _Guesser())

    def check(self, address: str, guess: str, session: Session | None = None) -> None:
        """Raises RefusedError, whether the guess is right or wrong."""
        guesser, now = self._guesser_at(address), self._timers.seconds
        is_suspect = session is not None and not session.slips.has(now)
        is_spotless = guesser.allowance.has(now, WRONG_GUESSES.burst)
        has_tries = guesser.allowance.has(now, 1 + SPARED if is_suspect else 1)
        if tidy_code(guess) in guesser.wrong or is_spotless:
            return
        if has_tries and self._everyone.has(now):
            return
        if is_suspect or not self._is_no_secret(address, guess):
            drops["wrong_guesses"] += 1
            if session:
                session.slips.spend(now)
            raise RefusedError("ERR_TOO_FAST")

    def note_wrong(self, address: str, guess: str, session: Session | None = None) -> None:
        guesser, now = self._guesser_at(address), self._timers.seconds
        if (tidy := tidy_code(guess)) not in guesser.wrong:
            guesser.wrong.append(tidy)
            guesser.allowance.spend(now)
            self._everyone.spend(now)
            if session:
                session.slips.spend(now)


def is_a_neighbour(occupant: Occupant, address: str) -> bool:
    """Nobody vouches for loopback, which through a tunnel is the whole internet's address."""
    return (
        isinstance(occupant, Session) and occupant.address == address and not is_loopback(address)
    )


class Guessing:
    def __init__(self, census: Census, admission: Admission, timers: Timers) -> None:
        self.codes = Guesses(timers, self._knows_the_code)
        self._passwords = Guesses(timers, self._knows_the_password)
        self._census, self._admission, self._controls = census, admission, admission.controls

    @contextlib.contextmanager
    def of_code(self, session: Session, code: str | None) -> Iterator[None]:
        """Goes around whatever looks a code up."""
        if code is None or session.is_host:
            yield
            return
        self.codes.check(session.address, code, session)
        try:
            yield
        except RefusedError as error:
            if error.reason in (*UNKNOWN_CODE, "ERR_PERMISSION_DENY"):
                self.codes.note_wrong(session.address, code, session)
            raise

    def give_password(self, session: Session, typed: str) -> None:
        if self._admission.knows_password(session):
            return
        self._passwords.check(session.address, typed, session)
        if self._controls.is_the_password(typed):
            session.password = typed
            session.refresh()
        else:
            self._passwords.note_wrong(session.address, typed, session)

    def _knows_the_code(self, address: str, code: str) -> bool:
        """It was not drawn at random, or someone at this address is in there."""
        census = self._census
        if tournament := census.tournaments.get(code):
            inside: Iterable[Occupant] = census.placement.followers(tournament)
        elif room := census.rooms.get(code):
            inside = room.occupants
        else:
            return False
        is_chosen = not could_be_drawn(tidy_code(code))
        return is_chosen or any(is_a_neighbour(each, address) for each in inside)

    def _knows_the_password(self, address: str, typed: str) -> bool:
        neighbours = (each for each in self._census.sessions if is_a_neighbour(each, address))
        is_right = self._controls.is_the_password(typed)
        return is_right and any(map(self._admission.is_welcome, neighbours))
