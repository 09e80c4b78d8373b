"""What each room command does."""

from game.names import tidy_code
from netcode.protocol import commands, notices
from server.refusal import RefusedError, checked_name
from server.rooms.arena import Arena
from server.rooms.coded_room import CodedRoom, DropInRoom
from server.rooms.lobby import LobbyRoom
from server.rooms.registry import RoomRegistry
from server.rooms.room import Room
from server.rooms.services import Services
from server.sessions.admission import Admission
from server.sessions.placement import Placement
from server.sessions.session import Session
from server.tournaments.registry import TournamentRegistry


class RoomCommands:
    def __init__(
        self,
        services: Services,
        rooms: RoomRegistry,
        tournaments: TournamentRegistry,
        placement: Placement,
        admission: Admission,
    ) -> None:
        self._modes, self._scheduler, self._rooms = services.modes, services.scheduler, rooms
        self._tournaments, self._placement = tournaments, placement
        self._admission, self._controls = admission, admission.controls

    def move(self, session: Session, command: commands.RoomCommand) -> notices.Answer | None:
        match command:
            case commands.ListRooms():
                return notices.Rooms(self._rooms.listing())
            case commands.CreateRoom(mode, nickname):
                name = checked_name(session.name if nickname is None else nickname)
                name = self._admit_maker(session, name)
                room = self._rooms.create(LobbyRoom, self._modes.set_up(mode))
                self._placement.join_room(session, room, name)
                self._note_maker(session, room)
            case commands.JoinRoom(code, nickname):
                name = session.name if nickname is None else checked_name(nickname)
                if tournament := self._tournaments.get(code):
                    name = self._admission.check(session, name)
                    self._placement.join_tournament(session, tournament, name)
                else:
                    self.join(session, self._rooms.find(code), name)
            case commands.LeaveRoom():
                self._placement.leave(session)
            case commands.GivePassword(password):
                is_set = bool(self._controls.preferences.join_password)
                session.knows_password |= is_set and self._controls.is_the_password(password)
                session.refresh()
            case commands.WatchRoom(code):
                if not (session.is_host or tidy_code(code) == self._controls.news.projector):
                    raise RefusedError("ERR_PERMISSION_DENY")
                self._placement.watch_room(session, self._rooms.find(code))
        return None

    def join(self, session: Session, room: Room, name: str) -> None:
        if isinstance(room, Arena) and not self._controls.preferences.arena:
            raise RefusedError("ERR_ROOM_CLOSED")
        self._placement.join_room(session, room, self._admission.check(session, name))

    def open_drop_in(self, session: Session, mode: str) -> Room:
        """For a client that has no lobby. Its maker looks on, which keeps the room open."""
        self._admit_maker(session, session.name)
        self._scheduler.check_time_for_a_round()
        room = self._rooms.create(DropInRoom, self._modes.set_up(mode))
        self._placement.watch_room(session, room)
        self._note_maker(session, room)
        return room

    def join_playing(self, session: Session, code: str, mode: str) -> Room:
        """For a client that can play only one mode."""
        room = self._rooms.find(code)
        if room.setup.mode != mode or not isinstance(room, CodedRoom):
            raise RefusedError("ERR_WRONG_MODE")
        self.join(session, room, session.name)
        return room

    def play(self, session: Session, command: commands.PlayCommand) -> notices.Answer | None:
        room, seat = session.room, session.seat
        match command:
            case commands.GetRecords():
                return notices.Records(room.records() if room else ())
            case commands.Restart() if room and room.match and seat:
                room.match.restart(seat)
            case commands.Tap(x, y) if room and room.match and seat:
                room.match.tap(seat, x, y)
            case commands.PickAnswer(question, index) if room and room.match and seat:
                room.match.answer(seat, question, index)
            case commands.SetStyle(style):
                session.style = style
                if room and seat:
                    room.restyle(seat)
            case commands.SetTeam(team):
                if not (isinstance(room, LobbyRoom) and seat):
                    raise RefusedError("ERR_PERMISSION_DENY")
                room.change_team(seat, team)
        return None

    def manage(self, session: Session, command: commands.OwnerCommand) -> None:
        room = session.room
        if not (isinstance(room, LobbyRoom) and session.seat and session.seat is room.owner):
            raise RefusedError("ERR_PERMISSION_DENY")
        match command:
            case commands.Kick():
                if (seat := room.seats.get(command.id)) and seat is not room.owner:
                    self._placement.kick_from_room(room, seat)
            case commands.Restore():
                room.undo_removal(command.id)
            case commands.StopRound(results=True) if room.match:
                room.cut_short()
            case commands.StopRound():
                room.stop()
            case _ if room.match:
                raise RefusedError("ERR_GAME_HAS_STARTED")
            case commands.SetRoom(mode, choices, public):
                room.change(mode, choices, public)
            case commands.AddBot():
                room.invite_bot()
            case commands.StartRound():
                self._scheduler.check_time_for_a_round()
                room.start()

    def _admit_maker(self, session: Session, name: str) -> str:
        if self._controls.news.no_new_rooms and not session.admin:
            raise RefusedError("ERR_NO_NEW_ROOMS")
        return self._admission.check(session, name)

    def _note_maker(self, session: Session, room: Room) -> None:
        """A person holds one room at a time. Their last one stays only if others are in it."""
        last, session.made = session.made, room
        if last and not last.occupants:
            self._rooms.remove(last)
