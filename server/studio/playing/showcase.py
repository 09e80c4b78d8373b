"""The games that the host has approved. They run in a tab of the host's own browser."""

import functools

from game.common.labels import printable
from netcode.protocol.worker import Declaration
from server.matches.base import BROKEN
from server.people.census import Census
from server.refusal import RefusedError
from server.rooms.services import Services
from server.studio.playing.games import remote_game
from server.studio.playing.tab import Tab
from server.studio.playing.worker import OnLoad, Worker
from server.studio.projects.content import Content

MOST_WORKERS = 4  # Each takes memory and a part of a core. An event can have one more.
IDLE_SECONDS = 120
Version = tuple[str, int]  # a project and a revision


def mode_of(project: str) -> str:
    return f"studio_{project}"


class Showcase:
    def __init__(self, services: Services, census: Census, period: int) -> None:
        self.tabs: list[Tab] = []  # the consoles, the last to have opened last
        self._services, self._census, self._period = services, census, period
        services.timers.every(10, lambda: self._end_idle_workers(IDLE_SECONDS))

    def try_out(self, version: Version, content: Content, on_load: OnLoad) -> None:
        self._check_room_for(version)
        tab = self.tabs[-1]
        (tab.workers.get(version) or tab.add_worker(version)).load(content, on_load)

    def add(self, version: Version, author: str, content: Content, declared: Declaration) -> None:
        mode = mode_of(version[0])
        title = " · ".join(filter(None, [printable(content.title), author]))
        find_worker = functools.partial(self._worker_for, version, content)
        check = functools.partial(self._check_room_for, version)
        game = remote_game(mode, title, content, declared, True, self._period, find_worker, check)
        self._services.modes.set_remote(mode, game)
        self._census.refresh_all()

    def withdraw(self, project: str) -> None:
        """Its rooms go back to their lobbies, and its heats end as they stand."""
        if (mode := mode_of(project)) in self._services.modes:
            for room in self._census.rooms_and_heats():
                if room.setup.mode == mode:
                    room.lose_mode()
            self._services.modes.set_remote(mode, None)
            self._census.refresh_all()

    def _check_room_for(self, version: Version) -> None:
        if not self.tabs:
            raise RefusedError("ERR_CONSOLE_AWAY")
        if version not in self.tabs[-1].workers and len(self.tabs[-1].workers) >= MOST_WORKERS:
            self._end_idle_workers(1)
            if len(self.tabs[-1].workers) >= MOST_WORKERS:
                raise RefusedError("ERR_SERVER_BUSY")

    def _worker_for(self, version: Version, content: Content) -> Worker | None:
        if not self.tabs:
            return None
        if version not in (tab := self.tabs[-1]).workers:
            worker = tab.add_worker(version)
            worker.load(content, lambda declared: None if declared else worker.end(BROKEN))
        return tab.workers[version]

    def _end_idle_workers(self, seconds: float) -> None:
        since = self._services.timers.seconds - seconds
        for tab in self.tabs:
            tab.end_workers(*(each for each in tab.workers.values() if each.used_at < since))
