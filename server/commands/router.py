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
from server.cluster.interface import Whereabouts
from server.commands.tournaments import Steward
from server.monitoring.counters import drops
from server.refusal import RefusedError
from server.rooms.lobby import Party
from server.rooms.modes import Setup
from server.rooms.registry import Rooms
from server.rooms.services import House
from server.sessions.session import Guest, checked_name
from server.tournaments.registry import Programme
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


class Desk:
    def __init__(self, house: House, rooms: Rooms, programme: Programme, steward: Steward) -> None:
        self._house, self._rooms = house, rooms
        self._programme, self._steward = programme, steward

    def charge(self, guest: Guest, cost: int = 1) -> None:
        if not (guest.admin or guest.allowance.spend(self._house.timers.seconds, cost)):
            drops["too_fast"] += 1
            raise RefusedError("ERR_TOO_FAST")

    def obey(self, guest: Guest, command: commands.Command) -> notices.Answer | None:
        """Raises RefusedError, having changed nothing."""
        self.charge(guest, COSTS.get(type(command), BUSY_COMMAND))
        if isinstance(command, commands.Routed) and (url := self._better_node(guest, command)):
            guest.tell(notices.Redirect(url, replace(command, here=True)))
            return None
        if self._house.neighbours.draining and isinstance(command, STARTS):
            raise RefusedError("ERR_DRAINING")
        try:
            return self._dispatch(guest, command)
        except RefusedError as error:
            if not self._look_elsewhere(guest, command, error):
                raise
            return None

    def _better_node(self, guest: Guest, command: commands.Routed) -> str | None:
        match command:
            case commands.CreateRoom(here=False, nickname=nickname):
                checked_name(guest.name if nickname is None else nickname)
                return self._house.neighbours.less_loaded()
            case commands.FollowEvent(here=False, code=None):
                return self._house.neighbours.featured_after(self._programme.featured_at)
        return None

    def _look_elsewhere(self, guest: Guest, command: commands.Command, error: RefusedError) -> bool:
        if not (
            isinstance(command, commands.JoinRoom | commands.FollowEvent)
            and error.reason in UNKNOWN
        ):
            return False
        again = replace(command, here=True)

        def answer(found: Whereabouts | None) -> None:
            guest.tell(notices.Redirect(found.url, again) if found else error.notice())

        if not command.here:
            self._house.neighbours.locate(str(error.details["code"]), answer, guest.refuse)
        return not command.here

    def _dispatch(self, guest: Guest, command: commands.Command) -> notices.Answer | None:
        if isinstance(command, RoomCommand):
            return self._move(guest, command)
        if isinstance(command, PlayCommand):
            return self._play(guest, command)
        if isinstance(command, EventCommand):
            return self._steward.obey(guest, command)
        if isinstance(command, HostCommand):
            return self._steward.obey_host(guest, command)
        if isinstance(command, OwnerCommand) and isinstance(guest.room, Party):
            guest.room.obey(guest, command)
            return None
        raise RefusedError("ERR_PERMISSION_DENY")

    def _move(self, guest: Guest, command: RoomCommand) -> notices.Answer | None:
        match command:
            case commands.ListRooms():
                return notices.Rooms(self._rooms.listing())
            case commands.CreateRoom(mode, nickname):
                name = checked_name(guest.name if nickname is None else nickname)
                self._rooms.create(self._house.playbook.set_up(mode)).join(guest, name)
                guest.leave_event()
            case commands.JoinRoom(code, nickname):
                name = guest.name if nickname is None else checked_name(nickname)
                if event := self._programme.get(code):
                    event.join(guest, name)
                else:
                    self._rooms.find(code).join(guest, name)
                    guest.leave_event()
            case commands.LeaveRoom():
                guest.leave_event()
                guest.leave_room()
        return None

    def _play(self, guest: Guest, command: PlayCommand) -> notices.Answer | None:
        room, seat = guest.room, guest.seat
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
        return next(filter(None, map(self._house.records.standings, boards)), ())
