"""What each of the host's commands for the whole server does."""

import functools

from game.lookalikes import Names, look_alike
from game.names import printable
from netcode.protocol import commands, notices
from server.commands.overview import overview
from server.host.password import Password
from server.host.pause import Pause
from server.refusal import RefusedError, checked_name
from server.removals import Removal
from server.rooms.arena import Arena
from server.rooms.modes import ModeRegistry
from server.rooms.room import Room
from server.sessions.census import Census
from server.sessions.returning import Returning
from server.sessions.session import Session


class ConsoleCommands:
    def __init__(
        self,
        returning: Returning,
        census: Census,
        modes: ModeRegistry,
        password: Password,
        pause: Pause,
    ) -> None:
        self._returning, self._census, self._modes = returning, census, modes
        self._password, self._pause = password, pause
        self._sessions, self._placement = returning.sessions, returning.placement
        self._rooms, self._admission = returning.rooms, returning.admission
        self._controls = self._admission.controls

    def handle(self, session: Session, command: commands.ConsoleCommand) -> notices.Overview:
        if not session.admin:
            raise RefusedError("ERR_PERMISSION_DENY")
        match command:
            case commands.SetControls():
                self._set(command)
            case commands.EditWords():
                self._controls.edit_words(command)
            case commands.CloseRoom(code):
                self._close(self._rooms.find(code))
            case commands.RemovePlayer():
                self._remove(self._player(command.id))
            case commands.RestorePlayer():
                self._admission.removed.undo(command.id)
            case commands.RenamePlayer():
                self._rename(self._player(command.id), command.nickname)
        if not session.caller.host_pass:
            session.caller = session.caller._replace(host_pass=self._password.make_pass())
        return overview(self._census, self._admission, self._modes, session.caller.host_pass)

    def _set(self, command: commands.SetControls) -> None:
        controls = self._controls
        shown = command.projector and self._rooms.find(command.projector).code
        if command.join_password is not None:
            controls.set_password(command.join_password)
        if shown is not None:
            controls.tell(projector=shown)
        if command.site in ("", *controls.sites):
            controls.tell(site=command.site)
        if command.paused is not None:
            self._pause.set(command.paused)
        if command.new_rooms is not None:
            controls.allow_new_rooms(command.new_rooms)
        if command.arena is not None:
            controls.open_arena(command.arena)
        if command.announcement is not None:
            controls.tell_for_a_while("announcement", printable(command.announcement))
        if command.filter_names is not None:
            controls.set_filtering(command.filter_names)

    def _close(self, room: Room) -> None:
        """The arena stays, empty, until the host opens it again."""
        for session in self._sessions:
            if session.room is room:
                self._placement.send_out(session, "ERR_ROOM_CLOSED")
        if isinstance(room, Arena):
            self._controls.open_arena(False)
        else:
            self._rooms.remove(room)
        if self._controls.news.projector == room.code:
            self._controls.tell(projector="")

    def _remove(self, session: Session) -> None:
        """From the whole server, or they would only make another room."""
        name, room, tournament = session.name, session.room, session.tournament
        if any(session.key in each.keys for each in self._admission.removed):
            return
        if tournament and (entrant := session.entrant):
            tournament.expel(entrant)
            undo = functools.partial(self._returning.restore_entrant, tournament, entrant.id)
        else:
            if session.seat:
                session.seat.kicked = True
            self._placement.send_out(session, "ERR_KICKED")
            undo = functools.partial(self._put_back, session, room, name)
        others = (s.key for s in self._sessions if s is not session and look_alike(s.name, name))
        self._admission.removed.add(Removal(name, [session.key], undo, list(others)))

    def _put_back(self, session: Session, room: Room | None, name: str) -> None:
        if room and self._rooms.get(room.code) is room:
            self._placement.put_back(session, room, name)

    def _rename(self, session: Session, typed: str) -> None:
        name = checked_name(typed, Names(each.name for each in self._admission.removed))
        if session.tournament and session.entrant:
            session.tournament.rename(session.entrant, name)
        elif session.room and session.seat:
            session.room.rename_seat(session.seat, name)
        session.name = session.given_name = name
        session.refresh()

    def _player(self, session_id: int) -> Session:
        for session in self._sessions:
            if session.id == session_id and not session.admin:
                return session
        raise RefusedError("ERR_PLAYER_NOT_FOUND")
