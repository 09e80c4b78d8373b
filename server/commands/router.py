"""What each command does. Every wire that has commands brings them here."""

from msgspec.structs import replace

from netcode.protocol import commands, notices
from netcode.protocol.commands import (
    EventCommand,
    HostCommand,
    OwnerCommand,
    PlayCommand,
    RoomCommand,
)
from netcode.protocol.display import Standing
from server.cluster.interface import Location
from server.commands.tournaments import TournamentCommands
from server.monitoring.counters import drops
from server.refusal import RefusedError
from server.rooms.lobby import LobbyRoom
from server.rooms.modes import Setup
from server.rooms.registry import RoomRegistry
from server.rooms.services import Services
from server.sessions.session import Session, checked_name
from server.tournaments.registry import TournamentRegistry
from server.transport.limits import BUSY_COMMAND, STARTING_COMMAND

UNKNOWN = "ERR_ROOM_NOT_FOUND", "ERR_EVENT_NOT_FOUND"
STARTS = (
    commands.StartRound
    | commands.GameStart
    | commands.GameRise
    | commands.RedoRound
    | commands.CreateEvent
)
COSTS: dict[type, int] = {
    commands.Tap: 1,
    commands.Restart: 1,
    commands.StartRound: STARTING_COMMAND,
}


class Router:
    def __init__(
        self,
        services: Services,
        rooms: RoomRegistry,
        tournaments: TournamentRegistry,
        steward: TournamentCommands,
    ) -> None:
        self._services, self._rooms = services, rooms
        self._tournaments, self._steward = tournaments, steward

    def charge(self, session: Session, cost: int = 1) -> None:
        if not (session.admin or session.allowance.spend(self._services.timers.seconds, cost)):
            drops["too_fast"] += 1
            raise RefusedError("ERR_TOO_FAST")

    def obey(self, session: Session, command: commands.Command) -> notices.Answer | None:
        """Raises RefusedError, having changed nothing."""
        self.charge(session, COSTS.get(type(command), BUSY_COMMAND))
        if isinstance(command, commands.Routed) and (url := self._better_node(session, command)):
            session.tell(notices.Redirect(url, replace(command, here=True)))
            return None
        if self._services.cluster.draining and isinstance(command, STARTS):
            raise RefusedError("ERR_DRAINING")
        try:
            return self._dispatch(session, command)
        except RefusedError as error:
            if not self._look_elsewhere(session, command, error):
                raise
            return None

    def _better_node(self, session: Session, command: commands.Routed) -> str | None:
        match command:
            case commands.CreateRoom(here=False, nickname=nickname):
                checked_name(session.name if nickname is None else nickname)
                return self._services.cluster.less_loaded()
            case commands.FollowEvent(here=False, code=None):
                return self._services.cluster.featured_after(self._tournaments.featured_at)
        return None

    def _look_elsewhere(
        self, session: Session, command: commands.Command, error: RefusedError
    ) -> bool:
        if not (
            isinstance(command, commands.JoinRoom | commands.FollowEvent)
            and error.reason in UNKNOWN
        ):
            return False
        again = replace(command, here=True)

        def answer(found: Location | None) -> None:
            session.tell(notices.Redirect(found.url, again) if found else error.notice())

        if not command.here:
            self._services.cluster.locate(str(error.details["code"]), answer, session.refuse)
        return not command.here

    def _dispatch(self, session: Session, command: commands.Command) -> notices.Answer | None:
        if isinstance(command, RoomCommand):
            return self._move(session, command)
        if isinstance(command, PlayCommand):
            return self._play(session, command)
        if isinstance(command, EventCommand):
            return self._steward.obey(session, command)
        if isinstance(command, HostCommand):
            return self._steward.obey_host(session, command)
        if isinstance(command, OwnerCommand) and isinstance(session.room, LobbyRoom):
            session.room.obey(session, command)
            return None
        raise RefusedError("ERR_PERMISSION_DENY")

    def _move(self, session: Session, command: RoomCommand) -> notices.Answer | None:
        match command:
            case commands.ListRooms():
                return notices.Rooms(self._rooms.listing())
            case commands.CreateRoom(mode, nickname):
                name = checked_name(session.name if nickname is None else nickname)
                self._rooms.create(self._services.modes.set_up(mode)).join(session, name)
                session.leave_event()
            case commands.JoinRoom(code, nickname):
                name = session.name if nickname is None else checked_name(nickname)
                if event := self._tournaments.get(code):
                    event.join(session, name)
                else:
                    self._rooms.find(code).join(session, name)
                    session.leave_event()
            case commands.LeaveRoom():
                session.leave_event()
                session.leave_room()
        return None

    def _play(self, session: Session, command: PlayCommand) -> notices.Answer | None:
        room, seat = session.room, session.seat
        match command:
            case commands.GetRecords():
                return notices.Records(self._records_for(room.setup) if room else ())
            case commands.Restart() if room and room.match and seat:
                room.match.restart(seat)
            case commands.Tap(x, y) if room and room.match and seat:
                room.match.tap(seat, x, y)
        return None

    def _records_for(self, setup: Setup) -> tuple[Standing, ...]:
        boards = [*map(setup.board, setup.choices), *[setup.mode] * setup.endless]
        return next(filter(None, map(self._services.records.standings, boards)), ())
