"""What each of the host's commands for the whole server does."""

from game.common.labels import printable
from netcode.protocol import commands, notices
from server.commands.overview import found_records, overview
from server.host.controls import HostControls
from server.host.network import Network
from server.host.password import Password
from server.host.pause import Pause
from server.people.census import Census
from server.people.moderation import Moderation
from server.people.session import Session
from server.person import Person
from server.refusal import RefusedError
from server.rooms.arena import Arena
from server.rooms.room import Room
from server.rooms.services import Services


class ConsoleCommands:
    def __init__(
        self,
        services: Services,
        census: Census,
        moderation: Moderation,
        controls: HostControls,
        password: Password,
        network: Network,
        folder: str,
    ) -> None:
        self._network, self._folder = network, folder
        self._services, self._census, self._moderation = services, census, moderation
        self._controls, self._password = controls, password
        self._sessions, self._rooms = census.sessions, census.rooms
        self._pause = Pause(services, controls, census.rooms_and_heats)
        self._projected: Room | None = None  # as last seen with a player in it
        services.timers.every(1, self._free_the_projector)

    def check_in(self, session: Session, command: commands.CheckIn) -> None:
        self._network.note_visit(session.address, command.round_trip)

    def handle(self, session: Session, command: commands.ConsoleCommand) -> notices.Answer:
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
                self._moderation.remove(self._player(command.id))
            case commands.RestorePlayer():
                self._moderation.restore(self._player(command.id))
            case commands.RenamePlayer():
                self._moderation.rename(self._player(command.id), command.nickname)
            case commands.FindRecords(name, board):
                return found_records(self._services.records, name, board)
            case commands.DeleteRecord(board, owner):
                self._services.records.delete(board, owner)
        self._password.keep_passes()
        if not session.caller.host_pass:
            session.caller = session.caller._replace(host_pass=self._password.make_pass())
        own = session.caller.host_pass, self._network.report(), self._folder
        return overview(self._services, self._census, self._controls, *own)

    def _set(self, command: commands.SetControls) -> None:
        controls = self._controls
        shown = command.projector and self._rooms.find(command.projector).code
        if command.site is not None:
            self._network.pick(command.site)
        if command.join_password is not None:
            controls.set_password(command.join_password)
        if shown is not None:
            controls.tell(projector=shown)
        if command.pinned is not None:
            controls.tell(pinned=command.pinned)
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
        self._census.close_room(room)
        if isinstance(room, Arena):
            self._controls.open_arena(False)
        if self._controls.news.projector == room.code:
            self._controls.tell(projector="")

    def _free_the_projector(self) -> None:
        """From a room that has gone, or that its last player has left."""
        room = self._rooms.get(code := self._controls.news.projector)
        has_players = room and not all(seat.bot for seat in room.seats.values())
        if code and not has_players and (room is None or room is self._projected):
            self._controls.tell(projector="")
        self._projected = room if has_players else None

    def _player(self, person_id: int) -> Person:
        for person in self._services.people:
            session = self._sessions.of(person)
            if person.id == person_id and not (session and session.admin):
                return person
        raise RefusedError("ERR_PLAYER_NOT_FOUND")
