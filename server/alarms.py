"""Keeps the host told, in the console and in the log, of what is wrong with the whole server."""

import logging

from netcode.protocol.notices import Refusal
from server.core import GameServer
from server.storage.database import Database

log = logging.getLogger(__name__)
CHECK_SECONDS, REPEAT_SECONDS = 1, 20


class Alarms:
    def __init__(self, server: GameServer, database: Database) -> None:
        self._server, self._database = server, database
        self._quiet_until: dict[str, float] = {}

    def watch(self) -> None:
        scheduler = self._server.services.scheduler
        if self._database.failing:
            self._tell_admins("ERR_NOT_SAVING")
        if scheduler.is_busy and self._tell_admins("ERR_OVERLOADED"):
            log.warning(
                "The server is busy: ordinary rooms cannot start a round, and run at %d%% speed",
                100 * scheduler.speed,
            )
        self._server.services.timers.after(CHECK_SECONDS, self.watch)

    def _tell_admins(self, reason: str) -> bool:
        """Unless they have just been told."""
        now = self._server.services.timers.seconds
        if due := now >= self._quiet_until.get(reason, 0):
            self._quiet_until[reason] = now + REPEAT_SECONDS
            for session in self._server.sessions:
                if session.admin:
                    session.tell(Refusal(reason))
        return due
