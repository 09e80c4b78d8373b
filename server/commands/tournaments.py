"""What each tournament command does."""

from functools import partial

from game.lookalikes import Names
from game.names import tidy_code
from netcode.protocol import commands, notices
from netcode.protocol.plan import Plan
from server.cluster.interface import Cluster, Location
from server.host.password import Password
from server.refusal import RefusedError, checked_name
from server.sessions.returning import Returning
from server.sessions.session import Session
from server.tournaments.export import results_csv
from server.tournaments.roster import Entrant
from server.tournaments.tournament import Tournament


class TournamentCommands:
    def __init__(self, returning: Returning, password: Password, cluster: Cluster) -> None:
        self._returning, self._password, self._cluster = returning, password, cluster
        self._tournaments, self._rooms = returning.tournaments, returning.rooms
        self._sessions, self._placement = returning.sessions, returning.placement
        self._admission = returning.admission

    @property
    def featured_at(self) -> float:
        return self._tournaments.featured_at

    def take_part(self, session: Session, command: commands.EventCommand) -> notices.Answer | None:
        match command:
            case commands.JoinEvent(code):
                event = self._tournaments.find(code)
                name = self._admission.check(session, session.name)
                self._placement.join_tournament(session, event, name)
            case commands.FollowEvent(code):
                self._follow(session, self._tournaments.find(code))
            case commands.Watch(group):
                self._placement.watch_heat(session, group)
            case commands.SetNickname(nickname):
                self._name(session, self._admission.checked_name(session, nickname))
            case commands.SetAdmin(password):
                self._password.check(password, session.caller)
                session.admin = session.budget.is_waived = True
                session.refresh()
                if tournament := session.tournament:
                    if session.entrant:
                        self._placement.leave(session)
                    self._follow(session, tournament)
                return self._listing()
        return None

    def manage(self, session: Session, command: commands.HostCommand) -> notices.Answer | None:
        if not session.admin:
            raise RefusedError("ERR_PERMISSION_DENY")
        if isinstance(command, commands.ListEvents):
            return self._listing()
        if isinstance(command, commands.CreateEvent):
            create = partial(self._create, session, command.plan)
            self._cluster.locate(command.plan.code, create, session.refuse)
            return None
        tournament = (not command.code and session.tournament) or self._tournaments.find(
            command.code or None
        )
        match command:
            case _ if isinstance(command, commands.RoundCommand) and _is_stale(command, tournament):
                pass
            case commands.GameStart():
                tournament.start()
                self._take_the_projector()
                self._follow(session, tournament)
            case commands.GameRise():
                tournament.rise()
                self._take_the_projector()
            case commands.RedoRound():
                tournament.redo()
            case commands.FinishEvent():
                tournament.finish()
            case commands.EndRound():
                (tournament.finish if tournament.phase == "results" else tournament.end_round)()
            case commands.Gather():
                self._gather(session, tournament)
            case commands.RestoreEntrant():
                self._returning.restore_entrant(tournament, command.id)
            case commands.KickEntrant():
                tournament.expel(_entrant(tournament, command.id))
            case commands.ReleaseEntrant():
                self._placement.release_entrant(tournament, _entrant(tournament, command.id))
            case commands.RenameEntrant():
                tournament.rename(entrant := _entrant(tournament, command.id), command.nickname)
                if (holder := self._sessions.get(entrant.key)) and (
                    command.fixed or holder.given_name
                ):
                    holder.given_name = entrant.name
            case commands.LockEvent():
                tournament.lock(command.locked)
            case commands.FillEvent():
                tournament.set_bots(command.players)
            case commands.CloseEvent():
                self._tournaments.remove(tournament)
                self._placement.dismiss_followers(tournament)
                return self._listing()
            case commands.GetResults():
                return notices.Results(tournament.plan.code, results_csv(tournament.view()))
        return None

    def _create(self, session: Session, plan: Plan, elsewhere: Location | None) -> None:
        try:
            if elsewhere or self._tournaments.get(plan.code) or self._rooms.get(plan.code):
                raise RefusedError("ERR_CODE_TAKEN", code=tidy_code(plan.code))
            tournament = self._tournaments.create(plan)
        except RefusedError as error:
            session.refuse(error)
            return
        if session.peer:
            self._follow(session, tournament)
            session.tell(self._listing())

    def _gather(self, host: Session, tournament: Tournament) -> None:
        """Nobody is taken out of an event that is under way. A page that has given no name yet
        joins by itself when it hears of the gathering."""
        if tournament.phase == "finished":
            raise RefusedError("ERR_EVENT_IS_OVER")
        left_out = 0
        for session in self._sessions:
            event = session.entrant and session.tournament
            is_busy = event and (event is tournament or event.phase in ("playing", "results"))
            if (
                session.name
                and session.peer
                and session.has_lobby
                and not (session.admin or is_busy)
            ):
                try:
                    name = self._admission.check(session, session.name)
                    self._placement.join_tournament(session, tournament, name, gathered=True)
                except RefusedError as error:
                    left_out += error.reason == "ERR_OVER_CLIENT_AMOUNT"
        self._take_the_projector()
        self._admission.controls.tell_for_a_while("gathering", tournament.plan.code)
        if left_out:
            host.refuse(RefusedError("ERR_SOME_LEFT_OUT", count=left_out))

    def _take_the_projector(self) -> None:
        """From a room that the host put on it."""
        if self._admission.controls.news.projector:
            self._admission.controls.tell(projector="")

    def _follow(self, session: Session, tournament: Tournament) -> None:
        """The projector shows what the host is looking at."""
        self._placement.follow(session, tournament)
        if session.admin:
            self._tournaments.feature(tournament)

    def _name(self, session: Session, nickname: str) -> None:
        if (tournament := session.tournament) and (entrant := session.entrant):
            if tournament.saved.locked:
                raise RefusedError("ERR_EVENT_LOCKED")
            tournament.rename(entrant, nickname)
        else:
            # It is not yet known which event they will enter.
            others = (each for each in self._sessions if each.tournament or not each.room)
            taken = Names(each.name for each in others if each is not session)
            session.name = checked_name(nickname, taken)
            session.refresh()

    def _listing(self) -> notices.Events:
        events = [
            *self._cluster.events(),
            *(tournament.facts() for tournament in self._tournaments),
        ]
        by_code = {tidy_code(tournament.code): tournament for tournament in events}
        return notices.Events(tuple(by_code.values()), self._rooms.free_code())


def _is_stale(command: commands.RoundCommand, tournament: Tournament) -> bool:
    """A host may confirm a question long after it was asked, or press a button twice."""
    if command.round is None:
        return False
    match command:
        case commands.GameStart() | commands.GameRise():
            return command.round != tournament.round + 1
        case commands.EndRound() if tournament.phase != "playing":
            return True
        case commands.FinishEvent() if tournament.phase != "results":
            return True
    return command.round != tournament.round


def _entrant(tournament: Tournament, entrant_id: int) -> Entrant:
    if entrant := tournament.roster.get(entrant_id):
        return entrant
    raise RefusedError("ERR_PLAYER_NOT_FOUND")
