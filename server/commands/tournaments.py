"""What each tournament command does."""

from functools import partial

from game.common.lookalikes import Names
from game.common.names import tidy_code
from netcode.protocol import commands, notices
from netcode.protocol.plan import Plan
from server.cluster.interface import Cluster, Location
from server.host.password import Password
from server.people.admission import Admission
from server.people.census import Census
from server.people.gathering import Gathering
from server.people.moderation import Moderation
from server.people.session import Session
from server.refusal import RefusedError, checked_name
from server.tournaments.export import results_csv
from server.tournaments.saved import Entrant
from server.tournaments.tournament import Tournament


class TournamentCommands:
    def __init__(
        self,
        census: Census,
        admission: Admission,
        moderation: Moderation,
        gathering: Gathering,
        password: Password,
        cluster: Cluster,
    ) -> None:
        self._admission, self._moderation, self._gathering = admission, moderation, gathering
        self._password, self._cluster, self._controls = password, cluster, admission.controls
        self._tournaments, self._rooms = census.tournaments, census.rooms
        self._sessions, self._placement = census.sessions, census.placement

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
                self._follow(session, self._event_to_follow(session, code))
            case commands.Watch(group):
                self._placement.watch_heat(session, group)
            case commands.GetHeats():
                heats = session.tournament.heats.items() if session.tournament else ()
                matches = ((group, heat.match) for group, heat in heats if heat.match)
                return notices.Heats(
                    tuple(notices.HeatNews(n, m.leader, m.moment) for n, m in matches)
                )
            case commands.SetNickname(nickname):
                self._name(session, nickname)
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
        match command:
            case commands.ListEvents():
                return self._listing()
            case commands.CreateEvent(plan):
                self._cluster.locate(
                    plan.code, partial(self._create, session, plan), session.refuse
                )
                return None
            case commands.DeleteEvent():
                self._moderation.delete_event(command.id)
                return self._listing()
            case commands.GetResults():
                return self._results(session, command)
        tournament = self._event_named(session, command.code)
        if _is_stale(command, tournament):
            raise RefusedError("ERR_MOVED_ON")
        if isinstance(command, commands.RoundCommand):
            return self._manage_round(session, tournament, command)
        return self._manage_roster(tournament, command)

    def _manage_round(
        self, session: Session, tournament: Tournament, command: commands.RoundCommand
    ) -> notices.Answer | None:
        match command:
            case commands.GameStart():
                tournament.start()
                self._take_the_projector()
                self._follow(session, tournament)
            case commands.GameRise():
                if tournament.reopen():
                    self._gathering.recall(tournament)
                tournament.rise()
                self._take_the_projector()
            case commands.RedoRound():
                tournament.redo()
                self._take_the_projector()
            case commands.ChooseAttempt():
                tournament.choose_attempt(command.attempt)
            case commands.SetRounds():
                tournament.set_rounds(command.rounds)
            case commands.EndRound():
                tournament.end_round()
            case commands.FinishEvent():
                tournament.finish()
            case commands.CloseEvent():
                self._tournaments.close(tournament)
                self._placement.dismiss_followers(tournament)
                self._moderation.review()  # since its marks may have gone with it
                return self._listing()
        return None

    def _manage_roster(
        self, tournament: Tournament, command: commands.RosterCommand
    ) -> notices.Answer | None:
        match command:
            case commands.Gather():
                report = self._gathering.gather(tournament)
                self._take_the_projector()
                if tournament.takes_newcomers:
                    self._controls.tell_for_a_while("gathering", tournament.plan.code)
                return report
            case commands.KickEntrant():
                self._moderation.remove_entrant(tournament, _entrant(tournament, command.id))
            case commands.RestoreEntrant():
                self._moderation.restore_entrant(tournament, _entrant(tournament, command.id))
            case commands.ReleaseEntrant():
                entrant = _entrant(tournament, command.id)
                self._placement.release_entrant(tournament, entrant, command.to)
            case commands.RenameEntrant():
                entrant = _entrant(tournament, command.id)
                tournament.rename(entrant, command.nickname)
                person = tournament.roster.person_of(entrant)
                person.name = entrant.name
                if command.fixed or person.given_name:
                    self._moderation.fix_name(person, entrant.name)
            case commands.LockEvent():
                tournament.lock(command.locked)
            case commands.FillEvent():
                tournament.set_bots(command.players)
        return None

    def _event_named(self, session: Session, code: str | None) -> Tournament:
        return (not code and session.tournament) or self._tournaments.find(code or None)

    def _event_to_follow(self, session: Session, code: str | None) -> Tournament:
        """Its names are only for the host, and for someone who could join it."""
        if code is None and not session.is_host:
            raise RefusedError("ERR_CODE_NEEDED")
        tournament = self._tournaments.find(code)
        if tournament is not session.tournament and not session.admin:
            self._admission.check_welcome(session)
            if tournament.bars(session.person):
                raise RefusedError("ERR_KICKED")
        return tournament

    def _results(self, session: Session, command: commands.GetResults) -> notices.Results:
        """The code of an event that has been closed gives that one's."""
        past, code = self._tournaments.past, command.code
        if command.past is not None:
            found = past.get(command.past)
            if not found:
                raise RefusedError("ERR_EVENT_NOT_FOUND", code=command.past)
        else:
            found = past.latest_with(code) if code and not self._tournaments.get(code) else None
        if found:
            return notices.Results(found.code, past.csv_of(found, command.decimal_comma))
        tournament = self._event_named(session, code)
        csv = results_csv(
            tournament.plan, tournament.roster, tournament.results, command.decimal_comma
        )
        return notices.Results(tournament.plan.code, csv)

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

    def _take_the_projector(self) -> None:
        """From a room that the host put on it, or a heat that they pinned."""
        if self._controls.news.projector or self._controls.news.pinned:
            self._controls.tell(projector="", pinned=0)

    def _follow(self, session: Session, tournament: Tournament) -> None:
        """The projector shows what the host is looking at, unless that is over."""
        self._placement.follow(session, tournament)
        if session.admin and tournament.phase != "finished":
            self._tournaments.feature(tournament)

    def _name(self, session: Session, typed: str) -> None:
        if (tournament := session.tournament) and (entrant := session.entrant):
            name = self._admission.checked_name(session, typed)
            if tournament.phase == "finished":
                raise RefusedError("ERR_EVENT_IS_OVER")
            if tournament.saved.locked:
                raise RefusedError("ERR_EVENT_LOCKED")
            tournament.rename(entrant, name)
            session.person.name = entrant.name
        elif self._admission.is_welcome(session):
            # It is not yet known which event they will enter.
            others = (each for each in self._sessions if each.tournament or not each.room)
            taken = Names(each.name for each in others if each is not session)
            session.name = checked_name(self._admission.checked_name(session, typed), taken)
        else:  # a refusal would tell a stranger which names are here, so it waits until they join
            session.name = checked_name(typed)
        session.refresh()

    def _listing(self) -> notices.Events:
        events = [
            *self._cluster.events(),
            *(tournament.facts() for tournament in self._tournaments),
        ]
        by_code = {tidy_code(tournament.code): tournament for tournament in events}
        past = self._tournaments.past.facts()
        return notices.Events(tuple(by_code.values()), self._rooms.free_code(), past)


def _is_stale(
    command: commands.RoundCommand | commands.RosterCommand, tournament: Tournament
) -> bool:
    """A host may confirm a question long after it was asked, or press a button twice."""
    if command.event not in (None, tournament.saved.id):
        return True
    if not isinstance(command, commands.RoundCommand) or command.round is None:
        return False
    match command:
        case commands.GameStart() | commands.GameRise():
            return command.round != tournament.next_round
        case commands.EndRound() if tournament.phase != "playing":
            return True
        case commands.FinishEvent() if tournament.phase != "results":
            return True
        case commands.RedoRound(attempt) if attempt not in (
            None,
            tournament.results.attempt_number,
        ):
            return True
        case commands.SetRounds(edits=edits) if edits not in (None, tournament.saved.edits):
            return True
    return command.round != tournament.round


def _entrant(tournament: Tournament, entrant_id: int) -> Entrant:
    if entrant := tournament.roster.get(entrant_id):
        return entrant
    raise RefusedError("ERR_PLAYER_NOT_FOUND")
