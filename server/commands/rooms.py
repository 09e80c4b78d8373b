"""What each room command does."""

from game.common.labels import printable
from game.common.names import tidy_code
from netcode.protocol import commands, notices
from netcode.protocol.display import LONGEST_ANSWER
from server.people.admission import Admission
from server.people.census import Census
from server.people.guessing import Guessing
from server.people.moderation import Moderation
from server.people.session import Session
from server.refusal import RefusedError, checked_name
from server.rooms.arena import Arena
from server.rooms.coded_room import CodedRoom, DropInRoom
from server.rooms.lobby import LobbyRoom
from server.rooms.room import Room
from server.rooms.services import Services


class RoomCommands:
    def __init__(
        self,
        services: Services,
        census: Census,
        admission: Admission,
        moderation: Moderation,
        guessing: Guessing,
    ) -> None:
        self._modes, self._scheduler, self._records = (
            services.modes,
            services.scheduler,
            services.records,
        )
        self._rooms, self._tournaments = census.rooms, census.tournaments
        self._placement, self._moderation, self._guessing = census.placement, moderation, guessing
        self._admission, self._controls = admission, admission.controls

    def move(self, session: Session, command: commands.RoomCommand) -> notices.Answer | None:
        match command:
            case commands.ListRooms():
                return notices.Rooms(self._rooms.listing())
            case commands.CreateRoom(mode, nickname):
                name = checked_name(session.name if nickname is None else nickname)
                name = self._admit_maker(session, name)
                setup = self._modes.set_up(mode, language=command.language)
                room: Room = self._rooms.create(LobbyRoom, setup)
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
                self._guessing.give_password(session, password)
            case commands.WatchRoom(code):
                is_projected = tidy_code(code) == self._controls.news.projector
                if not (session.is_host or (is_projected and self._admission.is_welcome(session))):
                    raise RefusedError("ERR_PERMISSION_DENY")
                room = self._rooms.find(code)
                if room.bars(session.person) and not session.admin:
                    raise RefusedError("ERR_KICKED")
                self._placement.watch_room(session, room)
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
        with self._guessing.of_code(session, code):
            room = self._rooms.find(code)
        if room.setup.mode != mode or not isinstance(room, CodedRoom):
            raise RefusedError("ERR_WRONG_MODE")
        self.join(session, room, session.name)
        return room

    def play(self, session: Session, command: commands.PlayCommand) -> notices.Answer | None:
        room, seat = session.room, session.seat
        match command:
            case commands.GetRecords():
                return self._records_for(session)
            case commands.Restart() if room and room.match and seat:
                room.match.restart(seat)
            case commands.Tap(x, y) if room and room.match and seat:
                room.match.tap(seat, x, y)
            case commands.PickAnswer(question, index) if room and room.match and seat:
                room.match.answer(seat, question, index)
            case commands.TypeAnswer(question, typed) if room and room.match and seat:
                if not self._controls.allows_text(text := printable(typed)):
                    raise RefusedError("ERR_ANSWER_REFUSED")
                room.match.answer(seat, question, text[:LONGEST_ANSWER])
            case commands.Draw() if room and room.match and seat:
                if not room.match.draw(seat, command):
                    raise RefusedError("ERR_NO_INK")
            case commands.Skip(sheet, turn) if room and room.match:
                is_owner = isinstance(room, LobbyRoom) and seat and seat is room.owner
                if not (session.is_host or is_owner):
                    raise RefusedError("ERR_PERMISSION_DENY")
                room.match.skip(sheet, turn)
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
                    self._moderation.kick(room, seat)
            case commands.Restore():
                if seat := room.all_seats.get(command.id):
                    self._moderation.unkick(room, seat)
            case commands.StopRound(results=True) if room.match:
                room.cut_short()
            case commands.StopRound():
                room.stop()
            case _ if room.match:
                raise RefusedError("ERR_GAME_HAS_STARTED")
            case commands.SetRoom(mode, choices, public, language):
                room.change(mode, choices, public, language)
            case commands.AddBot():
                room.invite_bot()
            case commands.StartRound():
                self._scheduler.check_time_for_a_round()
                room.start()

    def _records_for(self, session: Session) -> notices.Records:
        if not session.room:
            return notices.Records(())
        board, scores = session.room.board(), self._records.scores
        own = self._records.owner(session.person, session.name)
        return notices.Records(scores.standings(board), scores.row_of(board, own.key))

    def _admit_maker(self, session: Session, name: str) -> str:
        if self._controls.news.no_new_rooms and not session.admin:
            raise RefusedError("ERR_NO_NEW_ROOMS")
        return self._admission.check(session, name)

    def _note_maker(self, session: Session, room: Room) -> None:
        """A person holds one room at a time. Their last one stays only if others are in it."""
        last, session.made = session.made, room
        if last and not last.occupants:
            self._rooms.remove(last)
