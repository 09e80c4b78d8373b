"""A browser's tab that runs workers: a pupil's Studio, or the host's console."""

import itertools
import struct
from collections.abc import Hashable

import msgspec

from netcode.basics import WireError
from netcode.protocol.commands import Message, Text
from server.matches.base import BROKEN
from server.people.session import Session
from server.rooms.services import Services
from server.studio.playing.worker import Worker
from server.studio.projects.authors import Author
from server.studio.projects.content import Content
from server.transport.limits import Allowance
from server.transport.ports import MessagePipe

# A binary message begins with its worker's number. The page puts it there, and no worker can.
NUMBER = struct.Struct("<I")
# Of this server's time, for checking what a tab sends. Past it, that tab's games slow down.
AUTHORS_SHARE, HOSTS_SHARE, BURST_SECONDS = 0.15, 0.6, 1


class Hello(Message, tag="hello"):
    """With the token of a session on /play."""

    token: Text


class Run(Message, tag="run"):
    project: Text
    content: Content


class Invite(Message, tag="invite"):
    pass


class Stop(Message, tag="stop"):
    """The author has closed their project."""


class Ended(Message, tag="ended"):
    """Either end has stopped this worker."""

    worker: int


class Ready(Message, tag="ready"):
    pass


class Ran(Message, tag="ran"):
    """Answers each `run`."""

    works: bool


class Tab:
    def __init__(
        self,
        pipe: MessagePipe,
        session: Session,
        author: Author | None,
        services: Services,
        compiling: Allowance,
    ) -> None:
        """The host's has no author."""
        self.pipe, self.session, self.author = pipe, session, author
        self.workers: dict[Hashable, Worker] = {}  # by the game that each has
        self._by_number: dict[int, Worker] = {}
        self._numbers, self._services = itertools.count(1), services
        self._away = "ERR_AUTHOR_AWAY" if author else "ERR_CONSOLE_AWAY"
        self._rests_until, self._compiling = 0.0, compiling

    def tell(self, message: Message) -> None:
        self.pipe.send(msgspec.json.encode(message).decode())

    def add_worker(self, game: Hashable) -> Worker:
        head = NUMBER.pack(number := next(self._numbers))
        worker = Worker(
            lambda data: self.pipe.send(head + data),
            self._services.timers,
            self._away,
            self._compiling,
        )
        self.workers[game] = self._by_number[number] = worker
        return worker

    def receive(self, data: bytes) -> None:
        if len(data) < NUMBER.size:
            raise WireError("a report needs its worker's number")
        if worker := self._by_number.get(NUMBER.unpack_from(data)[0]):
            clock = self._services.scheduler.clock
            began = clock()
            worker.receive(data[NUMBER.size :])
            rest = (clock() - began) / (AUTHORS_SHARE if self.author else HOSTS_SHARE)
            self._rests_until = max(self._rests_until, began - BURST_SECONDS) + rest
            self._forget_the_ended()

    def send_orders(self) -> None:
        if self._services.scheduler.clock() >= self._rests_until:
            for worker in self.workers.values():
                worker.send_orders()
        self._forget_the_ended()

    def note_end(self, number: int) -> None:
        if worker := self._by_number.get(number):
            worker.end(BROKEN)
            self._forget_the_ended()

    def end_workers(self, *workers: Worker) -> None:
        for worker in workers:
            worker.end()
        self._forget_the_ended()

    def _forget_the_ended(self) -> None:
        for number in [number for number, each in self._by_number.items() if each.has_ended]:
            del self._by_number[number]
            self.workers = {game: each for game, each in self.workers.items() if not each.has_ended}
            self.tell(Ended(number))
