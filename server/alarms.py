"""Keeps the host told, in the console and in the log, of what is wrong with the whole server."""

import logging
from weakref import WeakKeyDictionary

from game.engine.mods.problems import ModProblems
from netcode.protocol.notices import ModProblem, Refusal
from server.core import GameServer
from server.host.preferences import HostFile
from server.people.session import Session
from server.rooms.lobby import LobbyRoom
from server.storage.database import Database

log = logging.getLogger(__name__)
CHECK_SECONDS, REPEAT_SECONDS = 1, 20


class Alarms:
    def __init__(
        self,
        server: GameServer,
        database: Database,
        host_file: HostFile,
        problems: ModProblems,
        solo: bool,
    ) -> None:
        """On a `solo` server, the player is the host."""
        self._server, self._database, self._problems, self._solo = server, database, problems, solo
        self._host_file = host_file
        self._problems_told: WeakKeyDictionary[Session, set[int]] = WeakKeyDictionary()
        self._quiet_until: dict[str, float] = {}

    def watch(self) -> None:
        scheduler = self._server.services.scheduler
        if self._host_file.failing:
            self._host_file.save_soon()
        if self._database.failing or self._host_file.failing:
            self._tell_admins("ERR_NOT_SAVING")
        if self._host_file.is_lost:
            self._tell_admins("ERR_HOST_FILE_LOST")
        if scheduler.is_busy and self._tell_admins("ERR_OVERLOADED"):
            log.warning(
                "The server is busy: ordinary rooms cannot start a round, and run at %d%% speed",
                100 * scheduler.speed,
            )
        if self._problems.notes:
            self._tell_of_mods()
        self._server.services.timers.after(CHECK_SECONDS, self.watch)

    def _tell_of_mods(self) -> None:
        """The host is told of all, and a room's owner of those about the game in their room.
        Someone who comes later is told too."""
        notes = list(self._problems.notes)
        for session in (each for each in self._server.sessions if each.is_connected):
            is_host = session.admin or self._solo
            if (files := self._files_played_by(session)) or is_host:
                told = self._problems_told.get(session, set())
                for note in notes:
                    if note.number not in told and (is_host or note.file in files):
                        session.tell(ModProblem(note.text))
                        told.add(note.number)
                self._problems_told[session] = {each for each in told if each >= notes[0].number}

    def _files_played_by(self, owner: Session) -> set[str]:
        room, catalog = owner.room, self._server.services.modes.catalog
        if not (isinstance(room, LobbyRoom) and owner.seat and owner.seat is room.owner):
            return set()
        mode = catalog.modes.get(room.setup.mode)
        mods = {mode.mod, *catalog.changers_of(mode.name)} if mode else set()
        return {file for mod in mods for file in catalog.paths.get(mod, ())}

    def _tell_admins(self, reason: str) -> bool:
        """Unless they have just been told."""
        now = self._server.services.timers.seconds
        if due := now >= self._quiet_until.get(reason, 0):
            self._quiet_until[reason] = now + REPEAT_SECONDS
            for session in self._server.sessions:
                if session.admin:
                    session.tell(Refusal(reason))
        return due
