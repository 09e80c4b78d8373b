"""Takes each command to its handler, or to another node. Every gateway brings them here."""

from msgspec.structs import replace

from netcode.protocol import commands, notices
from netcode.protocol.commands import (
    EventCommand,
    HostCommand,
    OwnerCommand,
    PlayCommand,
    RoomCommand,
)
from server.cluster.interface import Location
from server.commands.console import ConsoleCommands
from server.commands.rooms import RoomCommands
from server.commands.tournaments import TournamentCommands
from server.monitoring.counters import drops
from server.people.admission import Admission
from server.people.guessing import UNKNOWN_CODE, Guessing
from server.people.session import Session
from server.refusal import RefusedError, checked_name
from server.rooms.services import Services
from server.transport.limits import (
    BUSY_COMMAND,
    DRAWING_COMMAND,
    FILTERED_COMMAND,
    STARTING_COMMAND,
)

BY_CODE = commands.JoinRoom | commands.JoinEvent | commands.FollowEvent | commands.WatchRoom
STARTS = (
    commands.StartRound
    | commands.GameStart
    | commands.GameRise
    | commands.RedoRound
    | commands.CreateEvent
)
QUESTIONS = commands.ListRooms | commands.GetRecords | commands.GetHeats
COSTS: dict[type, int] = {
    commands.Tap: 1,
    commands.PickAnswer: 1,
    commands.TypeAnswer: FILTERED_COMMAND,
    commands.Draw: DRAWING_COMMAND,
    commands.Restart: 1,
    commands.StartRound: STARTING_COMMAND,
    commands.GivePassword: STARTING_COMMAND,
}


class Router:
    def __init__(
        self,
        services: Services,
        rooms: RoomCommands,
        tournaments: TournamentCommands,
        console: ConsoleCommands,
        admission: Admission,
        guessing: Guessing,
    ) -> None:
        self._services, self._rooms, self._tournaments = services, rooms, tournaments
        self._console, self._admission, self._guessing = console, admission, guessing

    def charge(self, session: Session, cost: int = 1) -> None:
        if not (session.admin or session.allowance.spend(self._services.timers.seconds, cost)):
            drops["too_fast"] += 1
            raise RefusedError("ERR_TOO_FAST")

    def may_answer(self, session: Session) -> bool:
        return session.budget.may_download(self._services.timers.seconds)

    def check_budget(self, session: Session) -> None:
        """For a question, whose answer may be long."""
        if not self.may_answer(session):
            drops["too_fast"] += 1
            raise RefusedError("ERR_TOO_FAST")

    def count_answer(self, session: Session, size: int) -> None:
        session.budget.count_download(self._services.timers.seconds, size)

    def handle(self, session: Session, command: commands.Command) -> notices.Answer | None:
        """Raises RefusedError, having changed nothing."""
        self.charge(session, COSTS.get(type(command), BUSY_COMMAND))
        if isinstance(command, QUESTIONS):
            self.check_budget(session)
        if isinstance(command, commands.Routed) and (url := self._better_node(session, command)):
            session.tell(notices.Redirect(url, replace(command, here=True)))
            return None
        if self._services.cluster.draining and isinstance(command, STARTS):
            raise RefusedError("ERR_DRAINING")
        try:
            with self._guessing.of_code(
                session, command.code if isinstance(command, BY_CODE) else None
            ):
                return self._dispatch(session, command)
        except RefusedError as error:
            if not self._look_elsewhere(session, command, error):
                raise
            return None

    def _better_node(self, session: Session, command: commands.Routed) -> str | None:
        match command:
            case commands.CreateRoom(here=False, nickname=nickname):
                checked_name(session.name if nickname is None else nickname)
                # Someone who may stay only here, or not even here, is not sent on.
                stays = session.person.removed_from or not self._admission.knows_password(session)
                return None if stays else self._services.cluster.less_loaded()
            case commands.FollowEvent(here=False, code=None):
                return self._services.cluster.featured_after(self._tournaments.featured_at)
        return None

    def _look_elsewhere(
        self, session: Session, command: commands.Command, error: RefusedError
    ) -> bool:
        if not (
            isinstance(command, commands.JoinRoom | commands.FollowEvent)
            and error.reason in UNKNOWN_CODE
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
            return self._rooms.move(session, command)
        if isinstance(command, PlayCommand):
            return self._rooms.play(session, command)
        if isinstance(command, OwnerCommand):
            self._rooms.manage(session, command)
            return None
        if isinstance(command, EventCommand):
            return self._tournaments.take_part(session, command)
        if isinstance(command, HostCommand):
            return self._tournaments.manage(session, command)
        if isinstance(command, commands.CheckIn):
            self._console.check_in(session, command)
            return None
        if isinstance(command, commands.ConsoleCommand):
            return self._console.handle(session, command)
        raise RefusedError("ERR_PERMISSION_DENY")
