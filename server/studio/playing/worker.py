"""The server's end of one worker. All that a worker says is a stranger's message."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple, Protocol

import msgspec

from game.engine.ecs.timers import Timers
from netcode.basics import WireError
from netcode.protocol import messages
from netcode.protocol.worker import (
    Close,
    Compiled,
    Declaration,
    JobName,
    Load,
    Order,
    Report,
    Stepped,
)
from server.matches.base import BROKEN
from server.monitoring.counters import drops
from server.studio.playing.compiling import compile_soon
from server.studio.projects.content import Content
from server.transport.limits import Allowance, Rate

log = logging.getLogger(__name__)
MOST_UNANSWERED = 8  # lists of orders, which is enough for a round trip of a quarter of a second
ANSWER_SECONDS, LOADING_SECONDS = 5, 90  # A first load waits for Python to start.
MOST_WANTED = 100
# Characters of rules that have not been compiled before. The longest take seconds.
COMPILING = Rate(1000, 60_000)
OnLoad = Callable[[Declaration | None], None]
_reports = msgspec.json.Decoder(Report)


class Running(Protocol):
    """A match, as its worker needs it."""

    def orders(self) -> list[Order]: ...

    def take(self, stepped: Stepped) -> None:
        """Raises WireError."""

    def lose(self, reason: str) -> None: ...


class _Sent(NamedTuple):
    matches: set[int]  # that may be reported on
    on_load: OnLoad | None = None


class Worker:
    def __init__(
        self, send: Callable[[bytes], None], timers: Timers, away: str, compiling: Allowance
    ) -> None:
        """`away` is the reason that players are given if its tab goes."""
        self.matches: dict[int, Running] = {}
        self.has_ended, self.used_at = False, timers.seconds
        self._send, self._timers, self._away = send, timers, away
        self._unanswered: deque[_Sent] = deque()
        self._waiting_since = 0.0
        self._has_a_game = False
        self._closed: list[Order] = []
        self._wanted: deque[JobName] = deque()
        self._compiling: Future[bytes | None] | None = None  # the first of those
        self._allowance = compiling

    @property
    def is_behind(self) -> bool:
        return len(self._unanswered) >= MOST_UNANSWERED

    @property
    def takes_a_load(self) -> bool:
        """Steps do not count, or a game that is too slow could not be replaced by a better one."""
        return sum(bool(sent.on_load) for sent in self._unanswered) < MOST_UNANSWERED

    def load(self, content: Content, on_load: OnLoad) -> None:
        """`on_load` is given None if the game does not load, or the worker ends first."""
        self._post([Load(content.texts, list(content.media))], _Sent(set(), on_load))

    def release(self, number: int, has_begun: bool) -> None:
        if self.matches.pop(number, None) and has_begun:
            self._closed.append(Close(number))

    def send_orders(self) -> None:
        """Once for each snapshot."""
        if self.matches or self._unanswered:
            self.used_at = self._timers.seconds
        is_loading = bool(self._unanswered and self._unanswered[0].on_load)
        patience = LOADING_SECONDS if is_loading else ANSWER_SECONDS
        if self._unanswered and self._timers.seconds > self._waiting_since + patience:
            self.end()
        elif self._has_a_game and not self.is_behind:
            orders, self._closed = [*self._closed, *self._compiled()], []
            for match in self.matches.values():
                orders += match.orders()
            if orders:
                self._post(orders, _Sent(set(self.matches)))

    def receive(self, data: bytes) -> None:
        try:
            if not self._unanswered:
                raise WireError("a report that nothing has asked for")
            self._take(messages.decode(_reports, data), self._unanswered[0])
        except WireError as error:
            drops["bad_message"] += 1
            log.warning("A game in the Studio was stopped: %r", str(error)[:200])
            self.end(BROKEN)

    def end(self, reason: str | None = None) -> None:
        self.has_ended = True
        matches, self.matches = self.matches, {}
        for match in matches.values():
            match.lose(reason or self._away)
        while self._unanswered:
            if on_load := self._unanswered.popleft().on_load:
                on_load(None)

    def _take(self, report: Report, sent: _Sent) -> None:
        self._waiting_since = self._timers.seconds
        if len(self._wanted) + len(report.wanted) > MOST_WANTED:
            raise WireError("it has too many rules")
        self._wanted += report.wanted
        for stepped in report.steps:
            if stepped.match not in sent.matches:
                raise WireError("a report on a match that was not stepped")
            sent.matches.remove(stepped.match)
            if match := self.matches.get(stepped.match):
                match.take(stepped)
        self._unanswered.popleft()
        if sent.on_load:
            self._has_a_game |= report.declaration is not None
            sent.on_load(report.declaration)

    def _post(self, orders: list[Order], sent: _Sent) -> None:
        if not self._unanswered:
            self._waiting_since = self._timers.seconds
        self._unanswered.append(sent)
        self._send(msgspec.json.encode(orders))

    def _compiled(self) -> list[Order]:
        """One is compiled at a time, so that each worker gets its turn."""
        done: list[Order] = []
        while self._wanted:
            if not (
                self._compiling or self._allowance.seconds_in_debt(now := self._timers.seconds)
            ):
                self._compiling = compile_soon(name := self._wanted[0])
                self._allowance.borrow(now, 0 if self._compiling.done() else len(name[1]) + 500)
            if not (self._compiling and self._compiling.done()):
                break
            done.append(Compiled(self._wanted.popleft(), self._compiling.result()))
            self._compiling = None
        return done
