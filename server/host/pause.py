"""Stopping all play, and starting it again with a moment's warning."""

from collections.abc import Callable, Iterable

from game.engine.ecs.timers import Timer
from server.host.controls import HostControls
from server.rooms.room import Room
from server.rooms.services import Services

WARNING_SECONDS = 3  # for thumbs to get back to their places


class Pause:
    def __init__(
        self, services: Services, controls: HostControls, rooms: Callable[[], Iterable[Room]]
    ) -> None:
        self._services, self._controls, self._rooms = services, controls, rooms
        self._ending = Timer()

    def set(self, paused: bool) -> None:
        news = self._controls.news
        if paused:
            self._ending.cancel()
            self._services.scheduler.paused = True
            self._controls.tell(paused=True, resuming=False)
        elif news.paused and not news.resuming:
            self._ending = self._services.timers.after(WARNING_SECONDS, self._end)
            self._controls.tell(resuming=True)

    def _end(self) -> None:
        self._services.scheduler.paused = False
        for room in self._rooms():
            if room.match:
                room.match.renumber()
        self._controls.tell(paused=False, resuming=False)
