"""What each event command does, whichever wire it came by."""

from functools import partial

from game.names import tidy_code
from netcode.protocol import commands, notices
from netcode.protocol.plan import Plan
from server.cluster.interface import Cluster, Location
from server.commands.password import Password
from server.refusal import RefusedError
from server.rooms.registry import RoomRegistry
from server.sessions.registry import SessionRegistry
from server.sessions.session import Session, checked_name
from server.tournaments.export import results_csv
from server.tournaments.registry import TournamentRegistry
from server.tournaments.roster import Entrant
from server.tournaments.tournament import Tournament


class TournamentCommands:
    def __init__(
        self,
        tournaments: TournamentRegistry,
        rooms: RoomRegistry,
        sessions: SessionRegistry,
        password: Password,
        cluster: Cluster,
    ) -> None:
        self._tournaments, self._rooms, self._sessions = tournaments, rooms, sessions
        self._password, self._cluster = password, cluster

    def obey(self, session: Session, command: commands.EventCommand) -> notices.Answer | None:
        match command:
            case commands.JoinEvent(code):
                self._tournaments.find(code).join(session, session.name)
            case commands.FollowEvent(code):
                self._follow(session, self._tournaments.find(code))
            case commands.Watch(group) if session.event:
                session.event.watch(session, group)
            case commands.SetNickname(nickname):
                self._name(session, nickname)
            case commands.SetAdmin(password):
                self._password.check(password, session.address)
                session.admin = True
                session.refresh()
                if event := session.event:
                    if event.roster.of(session):
                        event.leave(session)
                    self._follow(session, event)
                return self._listing()
        return None

    def obey_host(self, session: Session, command: commands.HostCommand) -> notices.Answer | None:
        if not session.admin:
            raise RefusedError("ERR_PERMISSION_DENY")
        if isinstance(command, commands.ListEvents):
            return self._listing()
        if isinstance(command, commands.CreateEvent):
            create = partial(self._create, session, command.plan)
            self._cluster.locate(command.plan.code, create, session.refuse)
            return None
        event = (not command.code and session.event) or self._tournaments.find(command.code or None)
        match command:
            case commands.GameStart():
                event.start()
                self._follow(session, event)
            case commands.GameRise():
                event.rise()
            case commands.RedoRound():
                event.redo()
            case commands.EndRound():
                event.end_round()
            case commands.KickEntrant():
                event.kick(_entrant(event, command.id))
            case commands.ReleaseEntrant():
                event.release(_entrant(event, command.id))
            case commands.RenameEntrant():
                event.rename(_entrant(event, command.id), command.nickname)
            case commands.LockEvent():
                event.saved.locked = command.locked
                event.changed()
            case commands.FillEvent():
                event.set_bots(command.players)
            case commands.CloseEvent():
                self._tournaments.remove(event)
                return self._listing()
            case commands.GetResults():
                return notices.Results(event.plan.code, results_csv(event.view()))
        return None

    def _create(self, session: Session, plan: Plan, elsewhere: Location | None) -> None:
        try:
            if elsewhere or self._tournaments.get(plan.code) or self._rooms.get(plan.code):
                raise RefusedError("ERR_CODE_TAKEN", code=tidy_code(plan.code))
            event = self._tournaments.create(plan)
        except RefusedError as error:
            session.refuse(error)
            return
        if session.wire:
            self._follow(session, event)
            session.tell(self._listing())

    def _follow(self, session: Session, event: Tournament) -> None:
        """The projector shows what the host is looking at."""
        event.follow(session)
        if session.admin:
            self._tournaments.feature(event)

    def _name(self, session: Session, nickname: str) -> None:
        if (event := session.event) and (entrant := event.roster.of(session)):
            if event.saved.locked:
                raise RefusedError("ERR_EVENT_LOCKED")
            event.rename(entrant, nickname)
        else:
            # It is not yet known which event they will enter.
            others = (each for each in self._sessions if each.event or not each.room)
            taken = {each.name.casefold() for each in others if each is not session}
            session.name = checked_name(nickname, taken)
            session.refresh()

    def _listing(self) -> notices.Events:
        events = [*self._cluster.events(), *(event.facts() for event in self._tournaments)]
        by_code = {tidy_code(event.code): event for event in events}
        return notices.Events(tuple(by_code.values()), self._rooms.free_code())


def _entrant(event: Tournament, entrant_id: int) -> Entrant:
    if entrant := event.roster.get(entrant_id):
        return entrant
    raise RefusedError("ERR_PLAYER_NOT_FOUND")
